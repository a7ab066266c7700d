"""Who was in a group on which days."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

_MOST_STAYS = 5000


@dataclass(frozen=True, slots=True, kw_only=True)
class Stay:
    """One player's unbroken time as a member."""

    player: str
    first_day: date = date.min
    """The earliest of all, where it is not known."""
    last_day: date = date.max
    last_daily: date = date.max
    """The day before `last_day`, for one who left before they had played that day's deal."""

    def has_daily(self, day: date) -> bool:
        return self.first_day <= day <= self.last_daily


def following(
    stays: tuple[Stay, ...], members: Sequence[str], today: date, *, has_played: bool = True
) -> tuple[Stay, ...]:
    """With a stay open for each of these, and no other. `has_played` is said of who left."""
    wanted, staying = set(members), {stay.player for stay in stays if stay.last_day == date.max}
    last_daily = today if has_played else today - timedelta(1)
    after = [
        replace(stay, last_day=today, last_daily=last_daily)
        if stay.last_day == date.max and stay.player not in wanted
        else stay
        for stay in stays
    ]
    after += [Stay(player=id, first_day=today) for id in members if id not in staying]
    after = list(dict.fromkeys(after))
    if len(after) > _MOST_STAYS:
        after.remove(min(after, key=lambda stay: stay.last_day - stay.first_day))
    return tuple(after)


def by_now(stays: tuple[Stay, ...], today: date) -> tuple[Stay, ...]:
    """Nobody has joined or left on a day that has not come."""

    def day(noted: date) -> date:
        return today if today < noted < date.max else noted

    return tuple(
        replace(
            it,
            first_day=day(it.first_day),
            last_day=day(it.last_day),
            last_daily=day(it.last_daily),
        )
        for it in stays
    )
