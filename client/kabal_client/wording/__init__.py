"""The catalogues that the page and the terminal share, for Python."""

import json
import os
import re
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Literal

from kabal_protocol.causes import Cause

Language = Literal["en", "nb"]

_spoken: Language = "en"


def speak(language: Language | None = None) -> None:
    """Choose the language of `t`. Without one, it is the locale's."""
    global _spoken
    _spoken = language or _language_of_locale()


def spoken() -> Language:
    return _spoken


def t(key: str, **values: object) -> str:
    """The text for `catalogue.key`, with its placeholders filled. A count of 1 takes `key_one`."""
    words = _words(_spoken)
    text = (values.get("count") == 1 and words.get(f"{key}_one")) or words[key]
    return text.format_map(values)


def t_or(key: str, fallback: str, **values: object) -> str:
    """For a key that holds a value from the server, which may be newer than our words."""
    return t(key, **values) if key in _words(_spoken) else fallback


def word_for(pattern: str, value: str) -> str:
    """A closed list's value in words, by a key such as `room.kind_{}`, or else as it came."""
    return t_or(pattern.format(value), value.replace("_", " "))


def reason_text(reason: str) -> str:
    return t_or(f"reasons.{reason}", t("room.unknown_reason", reason=reason))


def cause_text(cause: Cause) -> str:
    """Empty for one that only a newer server knows."""
    text = _words(_spoken).get(f"causes.{cause.code}", "")
    return text.format_map(defaultdict(str, cause.values))


def texts_of(catalogue: str) -> list[str]:
    return [text for key, text in _words(_spoken).items() if key.startswith(f"{catalogue}.")]


@cache
def _words(language: Language) -> dict[str, str]:
    return {
        f"{file.name.removesuffix('.json')}.{key}": text
        for file in (files(__name__) / language).iterdir()
        if file.name.endswith(".json")
        for key, text in json.loads(file.read_bytes()).items()
    }


def _language_of_locale() -> Language:
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    locale = next(filter(None, settings), "")
    return "nb" if re.match(r"(nb|nn|no)(?![a-z])", locale) else "en"
