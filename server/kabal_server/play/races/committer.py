"""Group commit: all the moves that are waiting, stored by one script call."""

import asyncio
import logging
import os
import time
from collections.abc import Iterator
from itertools import islice, starmap
from typing import Protocol

import msgpack

from kabal_protocol.wire.shapes import Millis
from kabal_server.play.races.verdict import Verdict
from kabal_server.runtime import metrics
from kabal_server.runtime.tasks import RETRY_SECONDS
from kabal_server.store import STORE_FAULTS, CommandFailed, Script, Store

log = logging.getLogger(__name__)

_COMMIT = Script(__file__, "commit")


class Committable(Protocol):
    def add_to_batch(self, keys: list[str | bytes], values: list[object]) -> int:
        """Add the waiting moves to commit.lua's keys and values, and say how many there are."""

    def committed(self, verdict: int, now: Millis) -> None: ...


class Committer:
    """Serves the shards that one script call can reach."""

    def __init__(self, store: Store, beat: str, linger_ms: float) -> None:
        self._store = store
        self._beat = beat
        self._linger = linger_ms / 1000
        self._waiting: list[Committable] = []
        self._woken = asyncio.Event()

    def add(self, game: Committable) -> None:
        if not self._waiting:
            self._woken.set()
        self._waiting.append(game)

    async def commit(self) -> None:
        await self._woken.wait()
        self._woken.clear()
        waiting, self._waiting = self._waiting, []
        keys: list[str | bytes] = []
        values: list[object] = []
        counts = [game.add_to_batch(keys, values) for game in waiting]
        games = [game for game, count in zip(waiting, counts, strict=True) if count]
        if not games:
            return

        started = time.monotonic()
        try:
            now, *verdicts = await self._run_until_answered(keys, values)
        except CommandFailed:
            verdicts = await asyncio.gather(*starmap(self._run_alone, _seats_in(keys, values)))
            now = self._store.now()
        for game, verdict in zip(games, verdicts, strict=True):
            try:
                game.committed(verdict, now)
            except Exception:  # The other seats wait for their verdicts.
                log.exception("A seat's moves could not be acknowledged")
        took = time.monotonic() - started
        metrics.MOVES.inc(sum(counts))
        metrics.COMMIT_SECONDS.observe(took)
        # Waiting pays only when there are others to share the call with.
        if len(games) > 1 and took < self._linger:
            await asyncio.sleep(self._linger - took)

    async def _run_alone(self, keys: list[str | bytes], values: list[object]) -> int:
        """To find the seat that stopped a batch. Moves that were stored are not stored again."""
        try:
            return (await self._run_until_answered(keys, values))[1]
        except CommandFailed as fault:
            record = os.fsdecode(keys[1])
            log.error("A seat's moves cannot be stored", extra={"key": record, "cause": str(fault)})
            return Verdict.SERVER_FAULT

    async def _run_until_answered(self, keys: list[str | bytes], values: list[object]) -> list[int]:
        batch = msgpack.packb(values)
        while True:
            try:
                answer: list[int] = await self._store.run(_COMMIT, [*keys, self._beat], batch)
            except STORE_FAULTS:
                metrics.COMMIT_RETRIES.inc()
                await asyncio.sleep(RETRY_SECONDS)
            else:
                return answer


def _seats_in(
    keys: list[str | bytes], values: list[object]
) -> Iterator[tuple[list[str | bytes], list[object]]]:
    """A batch taken apart as commit.lua does it: four values a seat, and a third key with a win."""
    left = iter(keys)
    for at in range(0, len(values), 4):
        yield [*islice(left, 3 if values[at + 3] else 2)], values[at : at + 4]
