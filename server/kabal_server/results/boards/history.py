"""Who beat whom on past days, for a group's weeks and seasons.

Unlike the boards it still has those who have deleted their data, since they were beaten.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from pydantic import TypeAdapter

from kabal_server.players.players import Players
from kabal_server.results import keys
from kabal_server.results.barred import Barred
from kabal_server.results.boards.boards import Board, monday_of
from kabal_server.results.boards.counting import contest_places, week_figures
from kabal_server.results.keys import Edition
from kabal_server.results.log.entries import MatchEnded, RaceEnded
from kabal_server.results.log.reading import log_length, read_matches, read_races
from kabal_server.store import Store

_KEPT_SECONDS = 40 * 24 * 60 * 60
_RACES_AT_A_TIME = 100
_DAYS_AT_A_TIME = 10
_WEEK = TypeAdapter(dict[str, Counter[str]])


class MatchRanks(NamedTuple):
    id: str
    day: date
    ranks: dict[str, int]
    """Of the people who made a move and are not barred."""
    with_a_card_up: set[str]
    """The barred too, so that one who cheats does not cost the others their points."""


def last_settled_day(today: date) -> date:
    """Yesterday's results may still be coming in. An earlier day's are late: see `cached`."""
    return today - timedelta(2)


class History:
    """For one request."""

    def __init__(self, store: Store, players: Players, edition: Edition) -> None:
        self._store = store
        self._players = players
        self._keys = edition
        self._revision: bytes | None = None

    async def daily_scores(
        self, days: Sequence[date], players: Sequence[str]
    ) -> list[dict[str, int]]:
        """For each day, the scores of those of the players who have one. The lowest is best."""
        scores: list[dict[str, int]] = []
        if not days or not players:
            return [{} for _ in days]
        for start in range(0, len(days), _DAYS_AT_A_TIME):
            boards = [Board.daily(day).id for day in days[start : start + _DAYS_AT_A_TIME]]
            sets = [key for id in boards for key in (self._keys.board(id), self._keys.left(id))]
            found = await self._store.for_each("ZMSCORE", sets, *players)
            scores += [
                {
                    player: int(float(score or left))
                    for player, score, left in zip(players, *both, strict=True)
                    if score or left
                }
                for both in zip(found[::2], found[1::2], strict=True)
            ]
        return scores

    async def scheduled_matches(self, group: str, first: date, last: date) -> list[MatchRanks]:
        """Those that began on these days and have ended, day by day."""
        key = self._keys.scheduled_matches(group)
        ids = await self._store.call("ZRANGEBYSCORE", key, first.toordinal(), last.toordinal())
        entries = sorted(await read_matches(self._store, ids), key=lambda it: it.match.started_at)
        return [await self._ranks_in(entry) for entry in entries]

    async def group_week(self, group: str, monday: date, today: date) -> dict[str, Counter[str]]:
        """By player, the `points`, `races` and `wins` from the group's room."""
        counts = defaultdict[str, Counter[str]](Counter)
        if monday == monday_of(today):
            counted = await self._store.call("HGETALL", self._keys.group_week(group, str(monday)))
            for field, count in counted.items():
                player, figure = field.decode().split(":")
                counts[player][figure] = int(count)
            for player in await self._players.banned_among(counts):  # Until the rebuild.
                del counts[player]
            return counts
        # What was counted expires with its week, so a past one is worked out from the log.
        name, sunday = f"week:{group}:{monday}", monday + timedelta(6)
        if kept := await self.cached(name):
            return _WEEK.validate_json(kept)
        races = await self._races_of_group(group, monday, sunday)
        barred = await Barred.among(races, self._store, self._players)
        for ranked in map(barred.ranked, races):
            if places := contest_places(ranked):
                for racer, place in zip(ranked, places, strict=True):
                    counts[racer.player].update(week_figures(place, places))
        if counts and sunday <= last_settled_day(today):
            await self.cache(name, _WEEK.dump_json(counts))
        return counts

    async def cached(self, name: str) -> bytes | None:
        """What `cache` was given, unless a settled day has changed since.

        A strike, a ban and a late result each make a new revision, and a merge a new edition.
        """
        return (await self.each_cached([name]))[0]

    async def each_cached(self, names: Sequence[str]) -> list[bytes | None]:
        revision, *kept = await self._store.call(
            "MGET", keys.REVISION, *map(self._keys.kept, names)
        )
        self._revision = self._revision or revision or b"0"
        stamped = ((one or b"").partition(b":") for one in kept)
        return [value if kept_at == self._revision else None for kept_at, _, value in stamped]

    async def length(self) -> int:
        """It grows with every result, also one of a day that is not settled."""
        return await log_length(self._store)

    async def cache(self, name: str, value: bytes) -> None:
        """Something that follows from settled days alone, and was worked out after `cached`."""
        assert self._revision
        stamped = b"%b:%b" % (self._revision, value)
        await self._store.call("SET", self._keys.kept(name), stamped, "EX", _KEPT_SECONDS)

    async def _ranks_in(self, entry: MatchEnded) -> MatchRanks:
        races = await read_races(self._store, entry.match.races)
        barred = await Barred.among(races, self._store, self._players)
        seats = [(race, racer) for race in races for racer in race.players]
        # A page that is left open in the room gets a seat, and has not played.
        scoring = {racer.player for _, racer in seats if racer.moves}
        scoring -= {racer.player for race, racer in seats if barred.bars(race, racer)}
        people = (line for line in entry.standings if line.kind == "person")
        ranks = {line.player: line.rank for line in people if line.player in scoring}
        with_a_card_up = {it.player for _, it in seats if it.cards and it.kind == "person"}
        return MatchRanks(entry.id, entry.day, ranks, with_a_card_up)

    async def _races_of_group(self, group: str, first: date, last: date) -> list[RaceEnded]:
        """The list is in the order of counting, which a late result upsets only a little."""
        key = self._keys.group_races(group)

        async def from_oldest(start: int, count: int) -> list[RaceEnded]:
            ids = await self._store.call("LRANGE", key, -start - count, -start - 1)
            return await read_races(self._store, ids)

        low, high = 0, await self._store.call("LLEN", key)
        while high - low > _RACES_AT_A_TIME:
            middle = (low + high) // 2
            is_before = (await from_oldest(middle, 1))[0].day + timedelta(1) < first
            low, high = (middle, high) if is_before else (low, middle)
        races: list[RaceEnded] = []
        while part := await from_oldest(low, _RACES_AT_A_TIME):
            races += [race for race in part if first <= race.day <= last]
            if min(race.day for race in part) > last:
                break
            low += _RACES_AT_A_TIME
        return races
