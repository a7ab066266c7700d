"""Who has begun their one try at a contest, and whether anyone still could be playing it.

A try is an ordinary race of one, in a room of its own. Any of its kinds names the contest.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis, Rules
from kabal_server.contests.keys import of_contest
from kabal_server.play.deals.deal import Deal
from kabal_server.play.floor import PlayFloor
from kabal_server.play.kinds import Try
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.rooms.room import Room
from kabal_server.settings import Settings
from kabal_server.store import Script, Store

_CLAIM = Script(__file__, "claim")
_FORGET = Script(__file__, "forget")
_IS_OVER = Script(__file__, "is_over")
SLACK_MS = 60_000
"""The longest that may pass between a claim and its start."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Contest:
    """As one player finds it."""

    kind: Try
    """Of a first try."""
    deal: Deal
    rules: Rules
    closes_at: Millis
    most_tries: int = 0
    """0 for no limit."""
    may_try: bool
    may_practise: bool
    too_late: Callable[[], Refused]


def too_full(most_tries: int) -> Refused:
    return Refused(Reason.CHALLENGE_FULL, f"at most {most_tries} tries")


class Tries:
    def __init__(self, store: Store, settings: Settings, play: PlayFloor) -> None:
        self._store = store
        self._play = play
        self._countdown_ms = round(1000 * settings.countdown_seconds)

    async def claim(self, contest: Contest, player: str, code: str) -> None:
        """Make this room the player's try, unless another is."""
        kind = contest.kind
        named = [of_contest(kind, part) for part in ("attempts", "running", "over")]
        longest_ms = 1000 * contest.rules.time_limit + self._countdown_ms + SLACK_MS
        given = player, code, contest.closes_at, longest_ms, contest.most_tries
        outcome = await self._store.run(_CLAIM, named, *given)
        if outcome == b"closed":
            raise contest.too_late()
        if outcome == b"full":
            raise too_full(contest.most_tries)

    async def code(self, kind: Try, player: str) -> str | None:
        """Of the room in which the player's try is or was."""
        code = await self._store.call("HGET", of_contest(kind, "attempts"), player)
        return code.decode() if code else None

    async def own_room(self, kind: Try, player: str) -> Room | None:
        """None before the try, and once its room has closed."""
        room = await self._room(kind, player)
        return room if room and room.host == player else None

    async def closed_room(self, kind: Try, player: str) -> str | None:
        """The code of a try whose room is gone. If it had a result, that is counted on return."""
        if not (code := await self.code(kind, player)) or await self._room(kind, player):
            return None
        await self._play.outbox.deliver_waiting(code)
        return code

    async def give_back(self, kind: Try, player: str, code: str) -> None:
        """For a try that closed with no result: it dealt no card, or a restore has lost it."""
        await self._store.run(_FORGET, [of_contest(kind, "attempts")], player, code)

    async def pass_claim(self, kind: Try, player: str, *, to: str, first: str | None) -> None:
        """In a merge. `first` is the room of the earlier try of the two, if it is open."""
        attempts = of_contest(kind, "attempts")
        if first:
            await self._store.call("HSET", attempts, to, first)
        elif code := await self.code(kind, player):
            await self._store.call("HSETNX", attempts, to, code)
        running = of_contest(kind, "running")
        if until := await self._store.call("ZSCORE", running, player):
            await self._store.call("ZADD", running, "GT", until, to)
            await self._store.call("ZREM", running, player)

    async def note_end(self, race: ArchivedRace) -> None:
        """After the log has it, so that a try is always running or counted."""
        if isinstance(race.kind, Try) and race.kind.is_first:
            await self._store.call("ZREM", of_contest(race.kind, "running"), race.racers[0].player)

    async def is_over(self, kind: Try, closes_at: Millis) -> bool:
        """If once, then for good. Ask this before `running`, since a try may begin until then."""
        named = [of_contest(kind, "over"), of_contest(kind, "deal")]
        return bool(await self._store.run(_IS_OVER, named, closes_at))

    async def running(self, kind: Try) -> list[str]:
        """Those who are playing. Any try that has ended is counted by the time this returns."""
        listed = await self._store.call("ZRANGE", of_contest(kind, "running"), 0, -1)
        players = [player.decode() for player in listed]
        return [
            *compress(players, await asyncio.gather(*(self._is_on(kind, id) for id in players)))
        ]

    async def _is_on(self, kind: Try, player: str) -> bool:
        running, room = of_contest(kind, "running"), await self._room(kind, player)
        if room and room.race:
            if room.is_racing:
                return True
            await self._play.outbox.deliver_stored(room.race.id)
        elif (await self._store.call("ZSCORE", running, player) or 0) >= self._store.now():
            return True  # It is about to start.
        await self._store.call("ZREM", running, player)
        return False

    async def _room(self, kind: Try, player: str) -> Room | None:
        """Whoever it is now, after a merge."""
        if code := await self.code(kind, player):
            with suppress(Refused):
                room = await self._play.rooms.refresh(code)
                # A closed room's code can be given out again.
                is_ours = isinstance(room.kind, Try) and room.kind.first == kind.first
                return room if is_ours else None
        return None
