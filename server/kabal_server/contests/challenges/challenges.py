"""Making a challenge, letting players try it, and ending it once."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Rules
from kabal_server.contests.challenges.challenge import MOST_TRIES, Challenge, State
from kabal_server.contests.challenges.stored import StoredChallenges
from kabal_server.contests.tries.tries import Contest, Tries, too_full
from kabal_server.play.deals.deal import Deal
from kabal_server.play.deals.pool import Pool
from kabal_server.play.kinds import ChallengeTry
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.players.ground import Ground
from kabal_server.results.ledger import Ledger
from kabal_server.store import failing_alone

SWEEP_SECONDS = 2
_NEVER = 2**53


class Challenges:
    members_of: Callable[[str], Awaitable[Sequence[str]]]
    """Set by the floor that knows groups. A group that is gone has none."""

    def __init__(self, ground: Ground, pool: Pool, tries: Tries, ledger: Ledger) -> None:
        self._clock = ground.clock
        self._players = ground.players
        self._quota = ground.quotas.rooms
        self._pool = pool
        self._tries = tries
        self._ledger = ledger
        self.stored = StoredChallenges(ground.store)

    async def make(self, maker: str, group: str | None, hours: int, rules: Rules) -> str:
        return await self.stored.add(await self._new(maker, group, hours, rules), None, None)

    async def send_back(self, maker: str, id: str) -> str:
        """Whoever asks while the one that was sent back is open gets that one."""
        state = await self.state(id)
        if not state.has_played(maker):
            raise Refused(Reason.NO_SEAT, "only those who have played it can send one back")
        if (sent := await self.stored.next_after(id)) and not (await self.state(sent)).is_closed:
            return sent
        old = state.challenge
        new = await self._new(maker, old.group, old.hours, old.rules)
        if old.group is None:
            players = (old.maker, *state.running, *(one.player for one in state.tries))
            new = replace(new, sent_to=tuple(await self._still_here([*dict.fromkeys(players)])))
        return await self.stored.add(new, id, sent)

    async def close(self, id: str, by: str) -> None:
        challenge, _ = await self.stored.get(id)
        if by != challenge.maker:
            raise Refused(Reason.NOT_OWNER, "only its maker can close a challenge")
        await self.stored.close(id, by)

    async def state(self, id: str) -> State:
        """Brought up to the present, which may close or end it."""
        challenge, ended_at = await self.stored.get(id)
        running_time, away_ms = await self._clock.running_time()
        closes_at = 0 if running_time >= challenge.closes else _NEVER
        is_closed = bool(ended_at) or await self._tries.is_over(challenge.kind, closes_at)
        running = [] if ended_at else await self._tries.running(challenge.kind)
        tries = await (await self._ledger.reader()).tries(id)
        played = {one.player for one in tries}
        state = State(
            challenge=challenge,
            closes_at=min(ended_at or _NEVER, challenge.closes + away_ms),
            is_closed=is_closed,
            ended_at=ended_at,
            tries=tries,
            running=[player for player in running if player not in played],
            made_for=[] if ended_at else await self._made_for(challenge),
        )
        if not is_closed and state.have_all_begun and not state.running:
            await self.stored.close(id, tries[-1].player)
            return await self.state(id)
        if is_closed and not ended_at and not state.running:
            ended_at = await self.stored.end(challenge, running_time)
            return replace(state, closes_at=min(ended_at, state.closes_at), ended_at=ended_at)
        return state

    async def contest(self, id: str, player: str) -> Contest:
        state = await self._with_lost_try_given_back(await self.state(id), player)
        challenge, may_practise = state.challenge, state.shows_cards_to(player)
        too_late = partial(Refused, Reason.CHALLENGE_CLOSED)
        if may_try := state.lets_try(player):
            await self._players.keep([player])
            await self.stored.list_for(player, challenge)
        elif not may_practise:
            if state.is_closed:
                raise too_late()
            raise too_full(MOST_TRIES) if state.is_for(player) else Refused(Reason.NOT_IN_GROUP)
        return Contest(
            kind=challenge.kind,
            deal=challenge.deal,
            rules=challenge.rules,
            closes_at=state.closes_at,
            most_tries=MOST_TRIES,
            may_try=may_try and not state.is_closed,
            may_practise=may_practise,
            too_late=too_late,
        )

    async def shows_cards(self, race: ArchivedRace, player: str) -> bool:
        assert isinstance(race.kind, ChallengeTry)
        return (await self.state(race.kind.id)).shows_cards_to(player)

    async def check_not_secret(self, deal: Deal | None, player: str) -> None:
        """Whoever has played knows the deal, but a game on it would show its cards to others.

        A deck is refused only to them, or one in mid-try could test guesses at their last cards.
        """
        if not deal or not (id := await self.stored.with_secret(deal)):
            return
        if deal.seed is not None or (await self.state(id)).has_played(player):
            raise Refused(Reason.DEAL_STILL_SECRET, "practise it with play_challenge")

    async def follow_race(self, race: ArchivedRace) -> None:
        if isinstance(race.kind, ChallengeTry) and race.kind.is_first:
            await self.stored.note_change(race.kind.id, (await self._clock.running_time())[0])

    async def sweep(self) -> None:
        """Those whose time is up, and those whose last player may just have finished."""
        running_time, _ = await self._clock.running_time()
        recent = await self.stored.changed_since(running_time - 3000 * SWEEP_SECONDS)
        for id in {*recent, *await self.stored.due(running_time)}:
            with failing_alone("A challenge cannot be closed"):
                await self.state(id)

    async def unended_of(self, player: str) -> list[ChallengeTry]:
        found = [await self.stored.get(id) for id in await self.stored.of_player(player)]
        return [challenge.kind for challenge, ended_at in found if not ended_at]

    async def _with_lost_try_given_back(self, state: State, player: str) -> State:
        kind = state.challenge.kind
        if state.has_played(player) or not (code := await self._tries.closed_room(kind, player)):
            return state
        state = await self.state(kind.id)
        # Until a merge has rebuilt the table, a try has the id under which it was played.
        if not any(map(state.has_played, await self._players.merges.ids_of(player))):
            await self._tries.give_back(kind, player, code)
        return state

    async def _new(self, maker: str, group: str | None, hours: int, rules: Rules) -> Challenge:
        if group and maker not in await self.members_of(group):
            raise Refused(Reason.NOT_IN_GROUP)
        await self.stored.check_room_for(maker, group)
        await self._quota.spend(maker)
        await self._players.keep([maker])
        return Challenge(
            id=secrets.token_hex(10),
            maker=maker,
            group=group,
            sent_to=(),
            deal=await self._pool.deal(rules),
            rules=rules,
            hours=hours,
            opened=(await self._clock.running_time())[0],
        )

    async def _made_for(self, challenge: Challenge) -> list[str]:
        group = challenge.group
        return await self._still_here(await self.members_of(group) if group else challenge.sent_to)

    async def _still_here(self, players: Sequence[str]) -> list[str]:
        """Nobody waits for one who is banned or deleted."""
        names, banned = (
            await self._players.names(players),
            await self._players.banned_among(players),
        )
        return [id for id in players if names[id] and id not in banned]
