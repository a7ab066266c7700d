"""Tidying what people type or paste, wherever they do it. The page's port is `typed.ts`."""

import re
from urllib.parse import quote

# Marks that a copy from a chat or an address book brings along. Joiners and variation
# selectors are not among them, since they shape the letter before them.
_UNSEEN = r"\s\u00ad\u061c\u200b\u200e\u200f\u202c\u2060\u2069\ufeff"
_UNSEEN_START = re.compile(rf"[{_UNSEEN}]*")
_ISOLATED = re.compile(r"[\u202a\u202b\u202d\u2066-\u2068]+(.*)[\u202c\u2069]", re.S)
_AROUND_A_LINK = ".,;:!?…*\"'“”‘’«»<>(){}"  # noqa: RUF001
_ESCAPED = [quote(mark, safe="") for mark in _AROUND_A_LINK]
_URL = re.compile(r"https?://[^\s<>\"]+", re.I)
_INVITE = re.compile(r"(?:^|#)([A-Za-z0-9]{16})$")
_ROOM_IN_LINK = re.compile(r"/(?:r|tv)/([A-Za-z0-9-]*)", re.I)


def trimmed(text: str) -> str:
    """Without the spaces and invisible marks at its ends."""
    if isolated := _ISOLATED.fullmatch(text.strip()):
        text = isolated[1]
    return _without_unseen_start(_without_unseen_start(text)[::-1])[::-1]


def link_in(text: str) -> str:
    """The link in a pasted message, without the sentence's punctuation."""
    url = _URL.search(text)
    link = trimmed(url[0] if url else text).strip(_AROUND_A_LINK)
    while escaped := next((end for end in _ESCAPED if link.endswith(end)), ""):
        link = link.removesuffix(escaped).strip(_AROUND_A_LINK)
    return trimmed(link)


def room_code(text: str) -> str:
    """Of a room's link, or of a code in any case and with any spacing."""
    link = _ROOM_IN_LINK.search(text)
    return re.sub(r"[\W_]", "", link[1] if link else text).upper()


def _without_unseen_start(text: str) -> str:
    return _UNSEEN_START.sub("", text, count=1)


def shared_link(link: str, invite: str | None) -> str:
    """The invitation goes after the `#`, which a browser sends to no server and so to no log."""
    return f"{link}#{invite}" if invite else link


def invite_in(text: str) -> str | None:
    """The invitation after a link's `#`, or by itself. None if it has not the form of one."""
    found = _INVITE.search(link_in(text))
    return found[1].lower() if found else None
