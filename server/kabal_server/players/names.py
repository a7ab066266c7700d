"""What a player or a group may be called: any script, so long as it shows as itself."""

import unicodedata
from collections.abc import Container, Iterable
from typing import NamedTuple

import regex

from kabal_protocol.causes import Cause
from kabal_protocol.name_key import name_key
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.typed import trimmed

LONGEST_NAME = 24
_MOST_CODE_POINTS_A_LETTER = 12  # The longest emoji has ten; more is a tower of accents.

_CHANGES_DIRECTION = regex.compile(r"\p{Bidi_Control}")
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]")
_VISIBLE = regex.compile(r"[^\p{Default_Ignorable_Code_Point}\p{M}\p{Cf}\s\u2800]")
_LETTER = regex.compile(r"\X")
_NUMBER = regex.compile(r" ?(\([0-9]+\))\Z")


class Shown(NamedTuple):
    """Both are empty for a player who has deleted their data."""

    name: str
    label: str
    """The name, with any number that tells namesakes apart."""


def check_name(typed: str, longest: int = LONGEST_NAME) -> str:
    """The name as it is kept, or a refusal that names the cause."""
    if not typed.strip():
        raise Refused(Reason.NAME_EMPTY)
    name = trimmed(unicodedata.normalize("NFC", typed))
    if _CHANGES_DIRECTION.search(name):
        raise Refused(Reason.NAME_CHANGES_DIRECTION)
    if _CONTROL.search(name):
        raise Refused(Reason.NAME_HAS_CONTROL_CHARACTER)
    if not _VISIBLE.search(name):
        raise Refused(Reason.NAME_INVISIBLE)
    name = " ".join(name.split())
    letters = _LETTER.findall(name)
    if len(letters) > longest or max(map(len, letters)) > _MOST_CODE_POINTS_A_LETTER:
        cause = Cause("name_length", {"most": longest})
        raise Refused(Reason.NAME_TOO_LONG, f"at most {longest} letters", [cause])
    return name


def labels_for(names: Iterable[str], *, last: Container[int] = ()) -> list[str]:
    """Names that can be told apart: Kim, Kim (2). Those at the places in `last` give way."""
    labels = list(names)
    taken: set[str] = set()
    for place in sorted(range(len(labels)), key=lambda place: place in last):
        if name_key(labels[place]) in taken:  # A second "Kim (2)" is "Kim (3)".
            name = split_number(labels[place])[0] or labels[place]
            labels[place] = free_label(name, taken | {name_key(name)})
        taken.add(name_key(labels[place]))
    return labels


def split_number(label: str) -> tuple[str, str]:
    """The name and its number, such as "(2)", which may be empty."""
    found = _NUMBER.search(label)
    return (label[: found.start()], found[1]) if found else (label, "")


def free_label(name: str, taken: Container[str]) -> str:
    """The name, or else the name with the lowest number whose `name_key` is not taken."""
    label, number = name, 1
    while name and name_key(label) in taken:
        number += 1
        label = f"{name} ({number})"
    return label


def called(own: Shown, bot_name: str | None, made_up_name: str | None) -> Shown:
    """In a result. A deleted player has no name, not even a made-up one."""
    name = (made_up_name if own.name or bot_name else None) or bot_name
    return Shown(name, name) if name else own
