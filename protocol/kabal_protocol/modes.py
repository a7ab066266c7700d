"""What each kind of room allows, so that no other code has to ask which kind it is."""

from typing import NamedTuple


class Mode(NamedTuple):
    is_solo: bool = False
    """For one player: nobody can join, and there is no lobby."""
    is_configurable: bool = True
    """The host chooses the rules and the deal."""
    is_against_the_clock: bool = True
    """It opens with a countdown, and its time limit is shown."""
    is_daily: bool = False
    """One attempt at a day's deal, with no rematch."""


MODES = {
    "race": Mode(),
    "practice": Mode(is_solo=True, is_against_the_clock=False),
    "daily": Mode(is_solo=True, is_configurable=False, is_daily=True),
    "challenge": Mode(is_solo=True, is_configurable=False),
    "ghost": Mode(is_solo=True, is_configurable=False),
}


def mode_of(kind: str) -> Mode:
    """A kind that only a newer server knows is played as a race."""
    return MODES.get(kind, MODES["race"])
