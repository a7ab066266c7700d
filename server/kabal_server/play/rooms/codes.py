"""Room codes: short, easy to say, and without look-alikes."""

import secrets

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.typed import room_code

# No 0, O, 1, I, L, 5, S, 2, Z, 8 or B; and no vowels, so that a code spells no word.
_ALPHABET = "34679CDFGHJKMNPQRTVWX"
_LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def read_code(typed: str) -> str:
    code = room_code(typed)
    if len(code) != _LENGTH or not set(code) <= set(_ALPHABET):
        raise Refused(Reason.NO_SUCH_ROOM)
    return code
