"""Races in the store: the records of a live one, and all of an ended one."""

import re
from collections.abc import Callable, Iterator, Sequence

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.play.races.archived import ArchivedRace, pack_race, unpack_race
from kabal_server.play.races.match import Match, unpack_match
from kabal_server.play.races.runs import Run
from kabal_server.runtime.cooperative import run_cooperatively
from kabal_server.store import Batches, Script, Store, failing_alone, is_match_id

_READ_RUNS = Script(__file__, "read_runs")
_RACE_ID = re.compile(r"[0-9a-f]{16}")


class Archive:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._readings = Batches[str, Sequence[int], tuple[list[Run], Millis]](self._read_runs)

    async def race(self, race: str) -> ArchivedRace:
        """An ended race. It holds the deal: ask `Secrecy` before showing any card."""
        # Not by `races`, since one that is damaged must not pass for one that has expired.
        key = self._store.shards.race(race) if _RACE_ID.fullmatch(race) else None
        stored = key and await self._store.call("GET", key)
        if not stored:
            raise Refused(Reason.NO_SUCH_RACE)
        return unpack_race(stored)

    async def races(self, ids: Sequence[str]) -> list[ArchivedRace]:
        """Those of these ended races that are still kept and can be read, in one round trip."""
        stored = await self._store.read_each("GET", [*map(self._store.shards.race, ids)])
        return await run_cooperatively(_readable(ids, stored))

    async def rewrite(
        self, ids: Sequence[str], change: Callable[[ArchivedRace], ArchivedRace]
    ) -> None:
        """Only a merge or a wrong clock changes an ended race."""
        for race in await self.races(ids):
            key = self._store.shards.race(race.id)
            await self._store.call("SET", key, pack_race(change(race)), "XX", "KEEPTTL")

    async def match(self, match: str) -> Match:
        """Running or ended."""
        stored = is_match_id(match) and await self._store.call(
            "GET", self._store.shards.match(match)
        )
        if not stored:
            raise Refused(Reason.NO_SUCH_MATCH)
        return unpack_match(stored)

    async def runs(self, race: str, seats: Sequence[int]) -> tuple[list[Run], Millis]:
        """What is stored for these seats, and Redis's time."""
        return await self._readings.submit(race, seats)

    async def _read_runs(
        self, race: str, asked: list[Sequence[int]]
    ) -> list[tuple[list[Run], Millis]]:
        """For several callers together, since all of a race's sockets ask at its start."""
        shards, seats = self._store.shards, sorted({seat for seats in asked for seat in seats})
        records = [shards.record(race, seat) for seat in seats]
        named = [shards.race(race), self._store.beat_of(shards.of_race(race)), *records]
        now, archived, *stored = await self._store.run(_READ_RUNS, named)
        if archived:
            runs = dict(enumerate(unpack_race(archived).runs))
        else:
            runs = dict(zip(seats, map(Run.unpack, stored), strict=True))
        return [([runs[seat] for seat in seats], now) for seats in asked]


def _readable(ids: Sequence[str], stored: Sequence[bytes | None]) -> Iterator[ArchivedRace]:
    for id, race in zip(ids, stored, strict=True):
        if race:
            with failing_alone("An ended race cannot be read", race=id):
                yield unpack_race(race)
