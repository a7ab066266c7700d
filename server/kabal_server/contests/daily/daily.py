"""The day's deal: drawn once, tried once for rank, and secret until nobody can."""

from datetime import date, timedelta
from functools import partial

from kabal_protocol.causes import Cause
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis, Rules
from kabal_server.contests import keys
from kabal_server.contests.daily.drawing import draw_deal, stored_deal
from kabal_server.contests.tries.tries import Contest, Tries
from kabal_server.play.deals.deal import Deal
from kabal_server.play.deals.pool import Pool
from kabal_server.play.kinds import DailyTry, Practice
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.rooms.racing import as_kind
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.play.rooms.stored import every_room, unpack_room
from kabal_server.results.days import ONE_DAY, check_begun, day_at, end_of
from kabal_server.settings import Settings
from kabal_server.store import Script, Store
from kabal_server.store.clock import Jump

RULES = Rules(time_limit=30 * 60, undo=True)

_REOPEN = Script(__file__, "reopen")
_OLDEST_UNPLAYED_DAY = timedelta(days=366)


def try_at(day: date) -> DailyTry:
    return DailyTry(day=day, is_first=True)


class Daily:
    def __init__(
        self, store: Store, settings: Settings, pool: Pool, rooms: Rooms, tries: Tries
    ) -> None:
        self._store = store
        self.zone = settings.timezone
        self._pool = pool
        self._rooms = rooms
        self._earliest_day = date.min
        self._tries = tries

    def now(self) -> Millis:
        return self._store.now()

    def today(self) -> date:
        return max(day_at(self.now(), self.zone), self._earliest_day)

    async def skip_days_that_are_over(self) -> None:
        """A zone further west, or a clock that was set back, brings no day back."""
        first = day = day_at(self._store.now(), self.zone)
        # Even if it is not marked, a day has been over once the next has a deal.
        while await self._store.call("EXISTS", keys.of_day(day, "over")) or await self.has_deal(
            day + ONE_DAY
        ):
            day += ONE_DAY
        self._earliest_day = day if day > first else date.min

    async def undo(self, jump: Jump) -> None:
        """Days that came too early are forgotten, and today gets another deal if its was shown."""
        store, today = self._store, day_at(jump.now, self.zone)
        async for code, stored in every_room(store):
            if isinstance(kind := unpack_room(stored).kind, DailyTry) and kind.day > today:
                await self._rooms.change_if_open(code, lambda room, now: as_kind(room, Practice()))
        async for found in store.scan(keys.EVERY_DAY):
            await store.for_each("DEL", [key for key in found if keys.day_in(key) > today])
        await store.run(_REOPEN, [keys.of_day(today, "over"), keys.of_day(today, "deal")])
        await self.skip_days_that_are_over()

    async def has_deal(self, day: date) -> bool:
        return bool(await self._store.call("EXISTS", keys.of_day(day, "deal")))

    async def deal(self, day: date) -> Deal:
        if day <= self._earliest_day:  # Another node may just have undone a jump.
            await self.skip_days_that_are_over()
        check_begun(day, self.today())
        if (deal := await stored_deal(self._store, day)) is None:
            if day < self.today() - _OLDEST_UNPLAYED_DAY:
                raise Refused(
                    Reason.NO_SUCH_DAY, "nobody played that day", [Cause("day_not_played")]
                )
            deal = await draw_deal(self._store, self._pool, day)
        if day < self.today():
            await self.is_open(day)  # Which marks it as over, before anyone practises it.
        return deal

    async def contest(self, day: date) -> Contest:
        """The server's own challenge. Anyone may practise a day that they cannot try."""
        deal = await self.deal(day)
        return Contest(
            kind=try_at(day),
            deal=deal,
            rules=RULES,
            closes_at=end_of(day, self.zone),
            may_try=day == self.today(),
            may_practise=True,
            too_late=partial(Refused, Reason.NO_SUCH_DAY, "the day has just turned: ask again"),
        )

    async def is_open(self, day: date) -> bool:
        """Whether the day's seed, records and reviews may be shown. If once, then for good."""
        ends_at = 0 if await self._is_skipped(day) else end_of(day, self.zone)
        is_over = await self._tries.is_over(try_at(day), ends_at)
        return is_over and not await self._tries.running(try_at(day))

    async def _is_skipped(self, day: date) -> bool:
        """It looks again before it says so, since another node may just have undone a jump."""
        if day < self._earliest_day:
            await self.skip_days_that_are_over()
        return day < self._earliest_day

    async def shows_cards(self, race: ArchivedRace, player: str) -> bool:
        """Not even to whoever has had their try, since strangers share the day's board."""
        assert isinstance(race.kind, DailyTry)
        return await self.is_open(race.kind.day)
