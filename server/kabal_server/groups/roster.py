"""Who was in a group on which days, and who may come in.

It is stored beside the group and not in it, since a 1.0.0 node would drop it from there.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, Self

MOST_LINKS = 100
_MOST_STAYS = 5000


@dataclass(frozen=True, slots=True, kw_only=True)
class Stay:
    """One player's unbroken time as a member."""

    player: str
    first_day: date = date.min
    """The earliest of all for those who joined under 1.0.0, which did not note it."""
    last_day: date = date.max
    last_daily: date = date.max
    """The day before `last_day`, for one who left before they had played that day's deal."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Roster:
    format: Literal[1] = 1
    stays: tuple[Stay, ...] = ()
    links: tuple[str, ...] = ()
    """Each replaced the one before, and the first replaced the group's id."""
    asks_approval: bool = False
    waiting: tuple[str, ...] = ()

    def following(self, members: Sequence[str], today: date, *, has_played: bool = True) -> Self:
        """With a stay open for each of these, and no other. `has_played` is said of who left."""
        wanted = set(members)
        staying = {stay.player for stay in self.stays if stay.last_day == date.max}
        if staying == wanted:
            return self
        last_daily = today if has_played else today - timedelta(1)
        stays = [
            replace(stay, last_day=today, last_daily=last_daily)
            if stay.last_day == date.max and stay.player not in wanted
            else stay
            for stay in self.stays
        ]
        stays += [Stay(player=id, first_day=today) for id in members if id not in staying]
        stays = list(dict.fromkeys(stays))
        if len(stays) > _MOST_STAYS:
            stays.remove(min(stays, key=lambda stay: stay.last_day - stay.first_day))
        return replace(self, stays=tuple(stays))

    def merged(self, keep: str, other: str) -> Self:
        stays = (replace(one, player=keep) if one.player == other else one for one in self.stays)
        waiting = dict.fromkeys(keep if id == other else id for id in self.waiting)
        return replace(self, stays=tuple(stays), waiting=tuple(waiting))

    def without_waiting(self, *players: str) -> Self:
        return replace(self, waiting=tuple(id for id in self.waiting if id not in players))
