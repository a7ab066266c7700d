"""Why a command cannot go on, in one line for the player."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from kabal_client import Refused
from kabal_client.terminal.look import printable
from kabal_client.terminal.phrases import fault_in_words


class Trouble(Exception):
    """Its text is in the player's language, and says what to do."""


@contextmanager
def trouble_in_one_line() -> Iterator[None]:
    try:
        yield
    except (Trouble, Refused) as fault:
        print(
            printable(fault_in_words(fault) if isinstance(fault, Refused) else str(fault)),
            file=sys.stderr,
        )
        raise SystemExit(1) from None
