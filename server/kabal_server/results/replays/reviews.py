"""Reviews on request: each worked out once, one at a time, and only so many for a player."""

import asyncio
from contextlib import suppress

from kabal_protocol.api.review import Review
from kabal_protocol.reasons import Reason, Refused
from kabal_server.play.deals.losing_move import review
from kabal_server.play.deals.workers import Worker
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.results import keys
from kabal_server.results.replays.secrecy import Secrecy
from kabal_server.settings import DAY, Settings
from kabal_server.store import Store
from kabal_server.store.quotas import Quota


class Reviews:
    def __init__(
        self, store: Store, settings: Settings, archive: Archive, secrecy: Secrecy, quota: Quota
    ) -> None:
        self._store = store
        self._settings = settings
        self._archive = archive
        self._secrecy = secrecy
        self._quota = quota
        self._under_way: dict[str, asyncio.Task[Review]] = {}
        self.worker = Worker(niceness=15)

    async def of(self, id: str, seat: int, player: str, address: str) -> Review:
        race, asked_by = await self._archive.race(id), player or address
        await self._secrecy.check(race, player)
        if seat >= len(race.racers):
            raise Refused(Reason.NO_SEAT)
        key = keys.review(race.id, seat)
        if stored := await self._store.call("GET", key):
            return Review.model_validate_json(stored)
        if key not in self._under_way:
            await self._quota.check(asked_by)
        if key not in self._under_way:
            if len(self._under_way) >= self._settings.reviews_waiting:
                raise Refused(Reason.BUSY, "too many reviews are waiting")
            self._under_way[key] = asyncio.create_task(self._work_out(key, race, seat, asked_by))
        return await asyncio.shield(self._under_way[key])

    async def _work_out(self, key: str, race: ArchivedRace, seat: int, asked_by: str) -> Review:
        try:
            record, seconds = race.runs[seat].moves, self._settings.review_seconds
            found = await self.worker.run(
                review, race.deal.deck, record, rules=race.rules, seconds=seconds
            )
            await self._store.call("SET", key, found.model_dump_json(), "EX", 7 * DAY)
            with suppress(Refused):  # The work is done, so it is not held back.
                await self._quota.spend(asked_by)
            return found
        finally:
            del self._under_way[key]
