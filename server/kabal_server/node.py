"""A running node: its services, its sockets and the loops that keep them going."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from kabal_server.accounts.upkeep import Upkeep
from kabal_server.leaderboards.owed_rebuilds import SECONDS_BETWEEN_LOOKS, OwedRebuilds
from kabal_server.nodes import metrics
from kabal_server.races.archived import ArchivedRace
from kabal_server.rooms.sweeper import Sweeper
from kabal_server.services import Services
from kabal_server.settings import Settings
from kabal_server.sockets.connections import Connections
from kabal_server.store.steady_clock import SteadyClock
from kabal_server.store.store import STORE_FAULTS, Store, cause_of

log = logging.getLogger(__name__)

_SWEEP_SECONDS = 0.25
_PUBLISH_SECONDS = 0.05
_RIVALS_SECONDS = 1
_CHAT_SECONDS = 1
_CHAT_CLOCK_SECONDS = 20


class Node(Services):
    def __init__(self, store: Store, settings: Settings) -> None:
        super().__init__(store, settings)
        self.connections = Connections(self)
        self.is_store_away = False
        self._clock = SteadyClock(store, settings.lease_seconds / 10)
        self.rooms.on_settled.append(_note_settled)
        metrics.STORE_UP.set_function(lambda: not self.is_store_away)

    @property
    def is_ready(self) -> bool:
        """Whether a race could start here."""
        return self.pool.is_ready and not self.is_store_away and not self.presence.is_leaving

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            await self._start()
            yield
        finally:
            await self.tasks.stop()
            for worker in (self.pool.worker, self.starter.worker, self.reviews.worker):
                worker.stop()

    async def _start(self) -> None:
        tasks, connections, settings = self.tasks, self.connections, self.settings
        tasks.repeat(self.pool.refill)
        await self._clock.start()
        # The lease and the subscription come before any socket, so that no other node doubts them.
        await self.presence.renew()
        tasks.repeat(partial(self.pubsub.listen, connections.feeds.deliver, connections.after_gap))
        await self.pubsub.is_subscribed.wait()
        await self.daily.skip_days_that_are_over()

        tasks.repeat(self.pubsub.flush, every=_PUBLISH_SECONDS)
        tasks.repeat(self._renew_lease, every=settings.lease_seconds / 10)
        tasks.repeat(self.daily.skip_days_that_are_over, every=settings.lease_seconds)
        tasks.repeat(connections.heartbeat)
        tasks.repeat(connections.feeds.refresh_for_tvs, every=settings.heartbeat_seconds)
        tasks.repeat(partial(self.scheduler.sweep, tasks), every=_SWEEP_SECONDS)
        tasks.repeat(self.run_index.catch_up, every=_RIVALS_SECONDS)
        tasks.repeat(self.news.follow_log, every=_CHAT_SECONDS)
        tasks.repeat(self.news.follow_clock, every=_CHAT_CLOCK_SECONDS)
        tasks.repeat(self.post_sender.send_due, every=_CHAT_SECONDS)
        upkeep = Upkeep(self.store, settings)
        tasks.repeat(upkeep.run, every=upkeep.seconds)
        owed = OwedRebuilds(self.store, self.ledger)
        tasks.repeat(owed.finish_if_stalled, every=SECONDS_BETWEEN_LOOKS)
        sweeper = Sweeper(
            self.store,
            self.rooms,
            self.starter,
            self.archive,
            tasks,
            self.count_result,
            self.matches.count,
            lambda: self.is_crowded,
        )
        for group in self.store.shard_groups():
            tasks.repeat(partial(sweeper.sweep, group), every=_SWEEP_SECONDS)
            tasks.repeat(self.committers[group[0]].commit)

    async def _renew_lease(self) -> None:
        try:
            await self._clock.tick()
            await self.presence.renew()
            await self.store.reach_every_shard()
        except STORE_FAULTS as fault:
            if not self.is_store_away:
                log.warning("Redis is away, so moves wait", extra={"cause": cause_of(fault)})
                self._set_store_away(True)
            return
        if self.is_store_away:
            log.info("Redis is back")
            self._set_store_away(False)
            self.connections.after_gap()
        self.connections.feeds.refresh_where_presence_is_wrong()

    def _set_store_away(self, away: bool) -> None:
        self.is_store_away = away
        self.connections.broadcast_store_state(away=away)


def _note_settled(race: ArchivedRace) -> None:
    metrics.RACES.labels(race.kind).inc()
    facts = {"kind": race.kind, "racers": len(race.seats), "ranked": race.unranked is None}
    log.info("Race settled", extra=facts | {"seconds": race.duration_ms // 1000})
