"""What Kabal makes of a clock that does not run evenly.

Every node notes the time each second in a heartbeat, which lies with the rooms. A gap in it is a
step of the clock: the server was stopped or asleep, its store was down, or the clock was set. All
steps add up to the time away, and the clock less that is the running time, which never jumps.
Rooms go by the running time, so no step is in anybody's game.

Days go by the clock. A step ahead cannot be told from a laptop that slept, so it is believed at
once, but is on trial for a day of running, and nothing is deleted on its word. If the clock comes
back to a time after the step began, each floor undoes what it did too early.
"""

import logging
import math
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from kabal_protocol.wire.shapes import Millis
from kabal_server.settings import DAY
from kabal_server.store import keys
from kabal_server.store.scripts import Script
from kabal_server.store.store import STORE_FAULTS, Store

log = logging.getLogger(__name__)

_BEAT = Script(__file__, "beat")
_RUNNING_TIME = Script(__file__, "running_time")
_TRIAL_MS = 1000 * DAY
_OVERDUE_SECONDS = 3
_ALL_HAVE_SEEN_MS = 2000
"""Until every node has read the clock again, one could do something more too early."""


class _Step(NamedTuple):
    start: Millis
    end: Millis
    running_time: Millis

    @property
    def field(self) -> str:
        return f"step {self.start} {self.end}"


class Jump(NamedTuple):
    """One that has turned out to be false."""

    began: Millis
    set_back_ms: int
    now: Millis
    """Whatever is dated later than this was dated by the wrong clock."""

    def true_time(self, moment: Millis) -> Millis:
        return max(moment - self.set_back_ms, self.began) if moment > self.now else moment


class Clock:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._away: dict[str, int] = {}
        self._answered_at: dict[str, float] = {}
        self.on_step: list[Callable[[], None]] = []
        self.on_false_jump: list[Callable[[Jump], Awaitable[object]]] = []
        """Called in order. After a crash, or on another node, they may be called again."""

    async def beat(self, key: str) -> None:
        try:
            now, away = await self._store.run(_BEAT, [key])
        except STORE_FAULTS:
            self._answered_at[key] = -math.inf
            raise
        self._answered_at[key] = time.monotonic()
        self._store.set_clock(now)
        before, self._away[key] = self._away.get(key, away), away
        if away != before:
            for listener in self.on_step:
                listener()

    def missed_beats(self) -> set[str]:
        """Those that this node cannot note, so that no move in their rooms can be stored."""
        since = time.monotonic() - _OVERDUE_SECONDS
        return {key for key, at in self._answered_at.items() if at < since}

    async def running_time(self) -> tuple[Millis, int]:
        """With how far the clock is ahead of it."""
        running_time, away_ms = await self._store.run(_RUNNING_TIME, [self._store.beat_of(0)])
        return running_time, away_ms

    async def proved_now(self) -> Millis:
        """The time without the steps that are on trial. Delete by this."""
        _, steps = await self._steps(self._store.beat_of(0))
        return self._store.now() - sum(max(0, step.end - step.start) for step in steps)

    async def follow_steps(self) -> None:
        """The first heartbeat speaks for the days. A cluster has more, for its rooms alone."""
        for key in self._store.beats():
            running_time, steps = await self._steps(key)
            for step in steps:
                age_ms = running_time - step.running_time
                if step.end < step.start and age_ms >= _ALL_HAVE_SEEN_MS:
                    if key == self._store.beat_of(0):
                        await self._follow_set_back(key, step, steps)
                    await self._store.call("HDEL", key, step.field)
                    break  # It has changed the others.
                if age_ms > _TRIAL_MS:
                    await self._store.call("HDEL", key, step.field)

    async def _follow_set_back(self, key: str, back: _Step, steps: list[_Step]) -> None:
        store, by_ms = self._store, back.start - back.end
        ahead = [it for it in steps if it.end > it.start and it.running_time <= back.running_time]
        began = max((it.start for it in ahead if it.start <= back.end), default=None)
        facts = {"seconds": by_ms // 1000, "undoes_a_jump": began is not None}
        log.info("The clock was set back", extra=facts)
        # A dead node's lease must not last until the clock has caught up.
        await store.call("ZREMRANGEBYSCORE", keys.NODES, store.now() + 60_000, "+inf")
        async for found in store.scan(f"{keys.PREFIX}[^{{]*"):  # Quotas, codes and the like.
            left = zip(found, await store.for_each("PTTL", found), strict=True)
            await store.call_each([("PEXPIRE", it, ms - by_ms) for it, ms in left if ms > by_ms])
        if began is not None:
            for listener in self.on_false_jump:
                await listener(Jump(began, by_ms, store.now()))
            for step in (it for it in ahead if it.end > back.end):
                if step.start < back.end:  # The laptop may have slept for this much of it.
                    await store.call(
                        "HSET", key, step._replace(end=back.end).field, step.running_time
                    )
                await store.call("HDEL", key, step.field)

    async def _steps(self, key: str) -> tuple[Millis, list[_Step]]:
        """The running time, and the steps that are not dealt with, the earliest first."""
        stored = await self._store.call("HGETALL", key)
        running_time = int(stored.pop(b"at", 0)) - int(stored.pop(b"away", 0))
        stored.pop(b"stopped", None)
        steps = (_Step(*map(int, (*name.split()[1:], at))) for name, at in stored.items())
        return running_time, sorted(steps, key=lambda step: step.running_time)
