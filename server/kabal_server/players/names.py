"""What a player or a group may be called: any script, so long as it shows as itself."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

import regex

from kabal_protocol.reasons import Reason, Refused

LONGEST_NAME = 24
_MOST_CODE_POINTS_A_LETTER = 12  # The longest emoji has ten; more is a tower of accents.

_CHANGES_DIRECTION = regex.compile(r"\p{Bidi_Control}")
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]")
_VISIBLE = regex.compile(r"[^\p{Default_Ignorable_Code_Point}\p{M}\p{Cf}\s\u2800]")
_LETTER = regex.compile(r"\X")


def check_name(typed: str, longest: int = LONGEST_NAME) -> str:
    """The name as it is kept, or a refusal that names the cause."""
    name = unicodedata.normalize("NFC", typed).strip()
    if not name:
        raise Refused(Reason.NAME_EMPTY)
    if _CHANGES_DIRECTION.search(name):
        raise Refused(Reason.NAME_CHANGES_DIRECTION)
    if _CONTROL.search(name):
        raise Refused(Reason.NAME_HAS_CONTROL_CHARACTER)
    if not _VISIBLE.search(name):
        raise Refused(Reason.NAME_INVISIBLE)
    name = " ".join(name.split())
    letters = _LETTER.findall(name)
    if len(letters) > longest or max(map(len, letters)) > _MOST_CODE_POINTS_A_LETTER:
        raise Refused(Reason.NAME_TOO_LONG, f"at most {longest} letters")
    return name


def labels_for(names: Iterable[str]) -> list[str]:
    """Names that can be told apart on one screen: Kim, Kim (2), Kim (3)."""
    labels = []
    taken = set()
    count = Counter[str]()
    for name in names:
        label = name
        while name and label.casefold() in taken:
            count[name.casefold()] += 1
            label = f"{name} ({count[name.casefold()] + 1})"
        taken.add(label.casefold())
        labels.append(label)
    return labels
