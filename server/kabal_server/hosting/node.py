"""A running node: its floors, its sockets and the loops that keep them going."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from kabal_server.play.races.archived import ArchivedRace
from kabal_server.runtime import metrics
from kabal_server.settings import Settings
from kabal_server.store import STORE_FAULTS, Store
from kabal_server.store.store import cause_of
from kabal_server.web.floors import Floors
from kabal_server.web.sockets.connections import Connections

log = logging.getLogger(__name__)


class Node(Floors):
    def __init__(self, store: Store, settings: Settings) -> None:
        super().__init__(store, settings)
        self.connections = Connections(self)
        self.clock.on_step.append(self.connections.after_step)
        self.play.rooms.on_settled.append(_note_settled)
        metrics.STORE_UP.set_function(lambda: not self.is_store_away)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            await self._start()
            yield
        finally:
            await self.tasks.stop()
            for part in (self.play.pool, self.play.starter, self.results.reviews):
                part.worker.stop()

    async def _start(self) -> None:
        tasks, play, connections = self.tasks, self.play, self.connections
        tasks.repeat(play.pool.refill)
        for beat in self.store.beats():
            await self.clock.beat(beat)
            tasks.repeat(partial(self.clock.beat, beat), every=1)
        # The lease and the subscription come before any socket, so that no other node doubts them.
        await play.presence.renew()
        tasks.repeat(partial(play.pubsub.listen, connections.feeds.deliver, connections.after_gap))
        await play.pubsub.is_subscribed.wait()
        await self.contests.daily.skip_days_that_are_over()

        tasks.repeat(self._renew_lease, every=self.settings.lease_seconds / 10)
        tasks.repeat(self.clock.follow_steps, every=1)
        tasks.repeat(connections.heartbeat)
        tasks.repeat(connections.tell_of_store, every=0.1)
        tasks.repeat(connections.feeds.refresh_for_tvs, every=self.settings.heartbeat_seconds)
        for floor in (play, self.results, self.contests, self.groups, self.profiles, self.news):
            floor.start(tasks)

    async def _renew_lease(self) -> None:
        try:
            await self.play.presence.renew()
            await self.store.reach_every_shard()
            await self._follow_privacy()
        except STORE_FAULTS as fault:
            if not self.is_store_away:
                log.warning("Redis is away, so moves wait", extra={"cause": cause_of(fault)})
                self.is_store_away = True
            return
        if self.is_store_away:
            log.info("Redis is back")
            self.is_store_away = False
            self.connections.after_gap()
        self.connections.feeds.refresh_where_presence_is_wrong()

    async def _follow_privacy(self) -> None:
        if (is_private := await self.last_start.is_private()) != self.settings.private:
            self.settings = self.settings.model_copy(update={"private": is_private})


def _note_settled(race: ArchivedRace) -> None:
    kind = race.kind.on_the_wire
    metrics.RACES.labels(kind).inc()
    facts = {"kind": kind, "racers": len(race.racers), "ranked": race.kind.unranked is None}
    log.info("Race settled", extra=facts | {"seconds": race.duration_ms // 1000})
