"""The day's deal: drawn once, tried once for rank, and secret until nobody can."""

from contextlib import suppress
from datetime import date, timedelta

from kabal_protocol.causes import Cause
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis, Rules
from kabal_server.contests import keys
from kabal_server.contests.daily.drawing import draw_deal, stored_deal
from kabal_server.play.deals.deal import Deal
from kabal_server.play.deals.pool import Pool
from kabal_server.play.kinds import DailyTry, Practice
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.rooms.racing import as_kind
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.play.rooms.stored import every_room, unpack_room
from kabal_server.results.days import ONE_DAY, check_begun, day_at, end_of
from kabal_server.settings import Settings
from kabal_server.store import Script, Store
from kabal_server.store.clock import Jump

RULES = Rules(time_limit=30 * 60, undo=True)

_CLAIM = Script(__file__, "claim")
_IS_OVER = Script(__file__, "is_over")
_REOPEN = Script(__file__, "reopen")
_OLDEST_UNPLAYED_DAY = timedelta(days=366)
_SLACK_SECONDS = 60


class Daily:
    def __init__(self, store: Store, settings: Settings, pool: Pool, rooms: Rooms) -> None:
        self._store = store
        self.zone = settings.timezone
        self._pool = pool
        self._rooms = rooms
        self._earliest_day = date.min
        self._longest_attempt_ms = round(
            1000 * (RULES.time_limit + settings.countdown_seconds + _SLACK_SECONDS)
        )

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

    async def first_attempt(self, day: date, player: str) -> str | None:
        """The code of the room in which the player's first attempt is or was."""
        code = await self._store.call("HGET", keys.of_day(day, "attempts"), player)
        return code.decode() if code else None

    async def first_room(self, day: date, player: str) -> Room | None:
        """Whoever it is now, after a merge. None before the attempt, and once it has closed."""
        if code := await self.first_attempt(day, player):
            with suppress(Refused):
                room = await self._rooms.refresh(code)
                # A closed room's code can be given out again.
                return room if isinstance(room.kind, DailyTry) and room.kind.day == day else None
        return None

    async def claim(self, day: date, player: str, code: str) -> bool:
        """Make this room the first attempt's unless one is. False if the day has just ended."""
        is_today = await self._store.run(
            _CLAIM,
            [
                keys.of_day(day, "attempts"),
                keys.of_day(day, "running"),
                keys.of_day(day, "over"),
            ],
            *(player, code, end_of(day, self.zone), self._longest_attempt_ms),
        )
        if not is_today:
            await self.skip_days_that_are_over()
        return bool(is_today)

    async def pass_claim(self, day: date, player: str, *, to: str, first: str | None) -> None:
        """In a merge. `first` is the room of the earlier attempt of the two, if it is open.

        The day stays secret for as long as the merged id's attempt could have run.
        """
        attempts = keys.of_day(day, "attempts")
        if first:
            await self._store.call("HSET", attempts, to, first)
        elif code := await self.first_attempt(day, player):
            await self._store.call("HSETNX", attempts, to, code)

    async def keep_secret(self, day: date, player: str) -> None:
        """Keep the day secret for a whole attempt from now, since the claim may be old."""
        until = self._store.now() + self._longest_attempt_ms
        await self._store.call("ZADD", keys.of_day(day, "running"), "GT", until, player)

    async def attempt_ended(self, race: ArchivedRace) -> None:
        if isinstance(kind := race.kind, DailyTry) and kind.is_first:
            await self._store.call("ZREM", keys.of_day(kind.day, "running"), race.racers[0].player)

    async def is_open(self, day: date) -> bool:
        """Whether the day's seed, records and reviews may be shown. If once, then for good."""
        store, named = self._store, [keys.of_day(day, "over"), keys.of_day(day, "deal")]
        ends_at = 0 if await self._is_skipped(day) else end_of(day, self.zone)
        if not await store.run(_IS_OVER, named, ends_at):
            return False
        running = keys.of_day(day, "running")
        for player in map(bytes.decode, await store.call("ZRANGE", running, 0, -1)):
            # A game may go on for longer than it could when it began, if the server was away.
            room = await self.first_room(day, player)
            until = await store.call("ZSCORE", running, player) or 0
            if (room and room.is_racing) or until >= store.now():
                return False
            await store.call("ZREM", running, player)
        return True

    async def _is_skipped(self, day: date) -> bool:
        """It looks again before it says so, since another node may just have undone a jump."""
        if day < self._earliest_day:
            await self.skip_days_that_are_over()
        return day < self._earliest_day

    async def shows_cards(self, race: ArchivedRace, player: str) -> bool:
        """Not even to whoever has had their try, since strangers share the day's board."""
        assert isinstance(race.kind, DailyTry)
        return await self.is_open(race.kind.day)
