"""A group's seasons in the store, and what its owner does with them."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from operator import attrgetter

from pydantic import TypeAdapter

from kabal_protocol.api.seasons import NewSeason, SeasonChange
from kabal_protocol.reasons import Reason, Refused
from kabal_server.contests.daily.daily import Daily
from kabal_server.groups import keys
from kabal_server.groups.group import Group, as_one
from kabal_server.groups.groups import LONGEST_NAME, Groups
from kabal_server.groups.seasons.season import SCALE, Season, Series, check_days
from kabal_server.players.names import check_name
from kabal_server.results.days import ONE_DAY, day_at
from kabal_server.results.log.reading import read_matches
from kabal_server.store import Script, Store

_SAVE = Script(__file__, "save_series")
_JSON = TypeAdapter(Series)
_MOST_SERIES = 100
_MOST_REPEATING = 4
_BY_END = attrgetter("last_day", "first_day", "id")


class Seasons:
    def __init__(self, store: Store, daily: Daily, groups: Groups) -> None:
        self._store = store
        self._daily = daily
        self._groups = groups

    async def of(self, group: Group) -> list[Season]:
        """The latest to end comes first."""
        return (await self._of_each([group]))[0]

    async def get(self, group: Group, id: str) -> Season:
        stored = await self._store.call("HGET", keys.seasons(group.id), id.partition("-")[0])
        for season in _seasons_in(stored, self._daily.today()) if stored else ():
            if season.id == id:
                return season
        raise Refused(Reason.NO_SUCH_SEASON)

    async def ended_in(self, groups: Sequence[Group]) -> list[list[Season]]:
        """For each group, the latest to end first.

        A season ends with its last day, unless a try at the daily deal or a match runs on.
        """
        every, today = await self._of_each(groups), self._daily.today()
        if not any(every):
            return every
        day = today if await self._daily.is_open(today - ONE_DAY) else today - ONE_DAY
        ended = []
        for group, seasons in zip(groups, every, strict=True):
            unfinished = min(day, await self._day_of_awaited_match(group)) if seasons else day
            ended.append([season for season in seasons if season.last_day < unfinished])
        return ended

    async def ended(self, group: Group) -> list[Season]:
        return (await self.ended_in([group]))[0]

    async def counted_on(self, group: Group, day: date) -> set[str] | None:
        """Those whose daily deal of that day counts in a season. None if it is in no season."""
        running = [it.series for it in await self.of(group) if it.first_day <= day <= it.last_day]
        stays = (stay for series in running for stay in series.counted(group.stays))
        return {stay.player for stay in stays if stay.has_daily(day)} if running else None

    def can_delete(self, season: Season) -> bool:
        """A champion stays one, unless the season was made in the past by mistake."""
        today = self._daily.today()
        return season.last_day >= today or season.series.made_on >= today - ONE_DAY

    async def start(self, group: Group, by: str, asked: NewSeason) -> Season:
        group.check_owner(by)
        today = self._daily.today()
        check_days(asked.first_day, asked.last_day, today, repeats=asked.repeats)
        if asked.repeats:
            await self._check_may_repeat(group)
        series = Series(
            id=secrets.token_hex(6),
            name=check_name(asked.name, LONGEST_NAME),
            first_day=asked.first_day,
            last_day=asked.last_day,
            seasons=None if asked.repeats else 1,
            scale=SCALE,
            best_dailies=asked.best_dailies,
            made_on=today,
            founders=group.members,
        )
        await self._save(group, series)
        return next(series.seasons_by(today))

    async def change(self, group: Group, by: str, id: str, change: SeasonChange) -> Season:
        """A new name goes to every season of the series."""
        group.check_owner(by)
        season, today = await self.get(group, id), self._daily.today()
        series = season.series
        if change.name is not None:
            series = replace(series, name=check_name(change.name, LONGEST_NAME))
        if change.repeats not in (None, season.repeats):
            if season.last_day < today:
                raise Refused(Reason.SEASON_OVER, "only one that has not ended can change that")
            if change.repeats:
                check_days(season.first_day, season.last_day, today, repeats=True)
                await self._check_may_repeat(group)
            series = replace(series, seasons=None if change.repeats else season.number)
        await self._save(group, series)
        return replace(season, series=series)

    async def delete(self, group: Group, by: str, id: str) -> None:
        """With those that follow it. Those before it stay."""
        group.check_owner(by)
        season = await self.get(group, id)
        if not self.can_delete(season):
            raise Refused(Reason.SEASON_OVER, "it stays in the roll of honour")
        if season.number > 1:
            await self._save(group, replace(season.series, seasons=season.number - 1))
        else:
            await self._store.call("HDEL", keys.seasons(group.id), season.series.id)

    async def merge(self, group: Group, keep: str, other: str) -> None:
        for series in {season.series for season in await self.of(group)}:
            if other in series.founders:
                await self._save(
                    group, replace(series, founders=as_one(series.founders, keep, other))
                )

    async def _of_each(self, groups: Sequence[Group]) -> list[list[Season]]:
        found = await self._store.for_each("HVALS", [keys.seasons(group.id) for group in groups])
        today = self._daily.today()
        every = ([it for series in stored for it in _seasons_in(series, today)] for stored in found)
        return [sorted(seasons, key=_BY_END, reverse=True) for seasons in every]

    async def _day_of_awaited_match(self, group: Group) -> date:
        """Of one that is being played, or whose end is on its way to the log."""
        room = await self._groups.room_of(group)
        match = room.match if room else None
        if not match or not match.is_for_season:
            return date.max
        if match.ended_at and (not match.races or await read_matches(self._store, [match.id])):
            return date.max
        return day_at(match.started_at, self._daily.zone)

    async def _check_may_repeat(self, group: Group) -> None:
        repeating = {one.series.id for one in await self.of(group) if one.series.seasons is None}
        if len(repeating) >= _MOST_REPEATING:
            raise Refused(Reason.TOO_MANY_SEASONS, f"at most {_MOST_REPEATING} that repeat")

    async def _save(self, group: Group, series: Series) -> None:
        key, stored = keys.seasons(group.id), _JSON.dump_json(series)
        if not await self._store.run(_SAVE, [key], series.id, stored, _MOST_SERIES):
            raise Refused(Reason.TOO_MANY_SEASONS, f"at most {_MOST_SERIES}")


@lru_cache(maxsize=1024)
def _seasons_in(series: bytes, today: date) -> tuple[Season, ...]:
    """Years of weekly seasons are worked out once a day, and not for every page."""
    return tuple(_JSON.validate_json(series).seasons_by(today))
