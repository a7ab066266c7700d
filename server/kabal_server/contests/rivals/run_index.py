"""The runs that can be raced, by their time, and the deals that have been played.

Both follow the log with a cursor of their own. Nothing that the operator or a player can change is
kept here: it is checked when choosing.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from random import Random
from typing import NamedTuple

from kabal_protocol.rules import Draw
from kabal_protocol.wire.shapes import Grade
from kabal_server.contests import keys
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.races.played import PlayedDeals, fingerprint
from kabal_server.results.log.entries import Deletion, Entry, RaceEnded, players_in
from kabal_server.results.log.reading import deleted_among, entries_from, log_length
from kabal_server.store import Script, Store

GRADE: Grade = "easy"
"""Of every rival's deal, so that one game's time says something about the next."""

_ADVANCE = Script(__file__, "advance")
_KEYS = [keys.RIVALS_CURSOR, *keys.RIVALS_RUNS.values()]
_ENTRIES_AT_A_TIME = 100
_RUNS_A_PAGE = 16
_MOST_PAGES = 16


class IndexedRun(NamedTuple):
    race: str
    seat: int
    runner: str
    deal: str

    def pack(self) -> str:
        return " ".join(map(str, self))


def _unpack(stored: bytes) -> IndexedRun:
    race, seat, runner, deal = stored.decode().split()
    return IndexedRun(race, int(seat), runner, deal)


class RunIndex:
    def __init__(self, store: Store, archive: Archive, played: PlayedDeals) -> None:
        self._store = store
        self._archive = archive
        self._played = played
        self._lock = asyncio.Lock()

    async def catch_up(self) -> None:
        while not await self.follow_log():
            pass

    async def follow_log(self) -> bool:
        """Take in the next entries. True if they were the last."""
        async with self._lock:
            position = int(await self._store.call("GET", keys.RIVALS_CURSOR) or 0)
            length = await log_length(self._store)
            if position > length:  # A failover has lost the end of the log.
                await self.start_again()
            elif position < length:
                position = await self._take_in(position)
                return position >= length
            return position == length

    async def start_again(self) -> None:
        await self._store.call("UNLINK", *_KEYS)

    async def between(
        self, fastest_ms: int, slowest_ms: int, rng: Random, draw: Draw = 3
    ) -> AsyncIterator[list[IndexedRun]]:
        """A few pages of the runs with such a time, at random. It costs the same however many."""
        index = keys.RIVALS_RUNS[draw]
        first, end = await self._store.call_each(
            [("ZCOUNT", index, "-inf", most) for most in (fastest_ms - 1, slowest_ms)]
        )
        starts = range(first, end, _RUNS_A_PAGE)
        for start in rng.sample(starts, min(len(starts), _MOST_PAGES)):
            last = min(start + _RUNS_A_PAGE, end) - 1
            if page := await self._store.call("ZRANGE", index, start, last):
                yield [*map(_unpack, rng.sample(page, len(page)))]

    async def _take_in(self, position: int) -> int:
        entries = await entries_from(self._store, position, _ENTRIES_AT_A_TIME)
        # A contest's deal is never a rival's: it may be secret.
        logged = {
            entry.id: entry
            for entry in entries
            if isinstance(entry, RaceEnded) and not entry.kind.is_contest
        }
        races = [(logged[race.id], race) for race in await self._archive.races([*logged])]
        await self._played.add(
            (racer.player, fingerprint(race.deal))
            for entry, race in races
            for racer in entry.players
        )
        await self._forget_deleted(entries)
        scored = (part for pair in races for run in _runs_in(*pair) for part in run)
        after = position + len(entries)
        await self._store.run(_ADVANCE, _KEYS, position, after, *scored)
        return after

    async def _forget_deleted(self, entries: list[Entry]) -> None:
        """The race that a player was in when they deleted their data is logged after that."""
        named = players_in(entries) | {it.player for it in entries if isinstance(it, Deletion)}
        await self._played.forget(await deleted_among(self._store, named))


def _runs_in(entry: RaceEnded, race: ArchivedRace) -> Iterator[tuple[int, int, str]]:
    """People's wins on a deal that was new to them, with no hint.

    A rival is shown to strangers by their own name, so none comes from a party or a made-up name.
    """
    if race.deal.difficulty != GRADE or not race.has_ghosts or race.kind.unranked == "party":
        return
    index = _KEYS.index(keys.RIVALS_RUNS[race.rules.draw]) + 1
    for racer in entry.players:
        time_ms = (racer.time_ms or 0) - racer.opens_ms
        is_a_persons = racer.kind == "person" and time_ms >= race.shortest_ms
        if racer.won and racer.unaided and is_a_persons and not (racer.late or racer.made_up_name):
            run = IndexedRun(race.id, racer.seat, racer.player, fingerprint(race.deal))
            yield index, time_ms, run.pack()
