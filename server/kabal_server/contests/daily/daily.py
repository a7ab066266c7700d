"""The day's deal: drawn once, tried once for rank, and secret until nobody can."""

from datetime import date, timedelta

from kabal_protocol.causes import Cause
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis, Rules
from kabal_server.contests import keys
from kabal_server.contests.daily.drawing import draw_deal, stored_deal
from kabal_server.play.deals.deal import Deal
from kabal_server.play.deals.pool import Pool
from kabal_server.play.kinds import DailyTry
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.results.days import ONE_DAY, check_begun, day_at, end_of
from kabal_server.settings import Settings
from kabal_server.store import Script, Store

RULES = Rules(time_limit=30 * 60, undo=True)

_CLAIM = Script(__file__, "claim")
_IS_OPEN = Script(__file__, "is_open")
_OLDEST_UNPLAYED_DAY = timedelta(days=366)
_SLACK_SECONDS = 60


class Daily:
    def __init__(self, store: Store, settings: Settings, pool: Pool) -> None:
        self._store = store
        self.zone = settings.timezone
        self._pool = pool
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
        while True:
            day = self.today()
            over = keys.of_day(day, "over")
            # Even if it is not marked, a day has been over once the next has a deal.
            if await self.has_deal(day + ONE_DAY):
                await self._store.call("SET", over, 1)
            if not await self._store.call("EXISTS", over):
                return
            self._earliest_day = day + ONE_DAY

    async def has_deal(self, day: date) -> bool:
        return bool(await self._store.call("EXISTS", keys.of_day(day, "deal")))

    async def deal(self, day: date) -> Deal:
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
        of_day = [keys.of_day(day, "running"), keys.of_day(day, "over"), keys.of_day(day, "deal")]
        return bool(await self._store.run(_IS_OPEN, of_day, end_of(day, self.zone)))

    async def shows_cards(self, race: ArchivedRace, player: str) -> bool:
        """Not even to whoever has had their try, since strangers share the day's board."""
        assert isinstance(race.kind, DailyTry)
        return await self.is_open(race.kind.day)
