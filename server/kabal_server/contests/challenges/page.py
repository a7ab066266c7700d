"""A challenge as one player or a stranger sees it."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from kabal_protocol.api.challenges import (
    ChallengePage,
    ChallengeStanding,
    ChallengeSummary,
    Person,
    RunningScore,
)
from kabal_protocol.cards import CARDS
from kabal_server.contests.challenges.challenge import MOST_TRIES, State
from kabal_server.contests.challenges.challenges import Challenges
from kabal_server.players.names import Shown
from kabal_server.players.players import Players
from kabal_server.results.barred import barred_tries
from kabal_server.results.ledger import Ledger
from kabal_server.results.tries import EndedTry, ranked
from kabal_server.store import Store


@dataclass(frozen=True, slots=True)
class ChallengePages:
    store: Store
    challenges: Challenges
    players: Players
    ledger: Ledger

    async def page(self, state: State, player: str, link: str) -> ChallengePage:
        """Without its group, which is for the floor that knows groups to add."""
        challenge, has_played = state.challenge, state.has_played(player)
        awaited = state.awaited if state.is_for(player) else []
        ids = (challenge.maker, *(one.player for one in state.tries), *state.running, *awaited)
        shown = await self.players.shown(ids)
        met = await (await self.ledger.reader()).head_to_head(player) if player else []
        return ChallengePage(
            **dict(_summary(state, player, shown)),
            link=link,
            now=self.store.now(),
            rules=challenge.rules,
            commitment=challenge.deal.commitment,
            group=None,
            group_name=None,
            may_try=state.lets_try(player),
            full=state.is_full,
            may_see=state.shows_cards_to(player),
            is_open=state.ended_at is not None,
            standings=await self.standings(state.tries, shown),
            running=_people(state.running, shown),
            awaited=_people(awaited, shown),
            scores=[
                RunningScore(player=it.player, ahead=it.ahead, behind=it.behind)
                for it in met
                if it.player in shown
            ],
            next=await self.challenges.stored.next_after(challenge.id) if has_played else None,
        )

    async def standings(
        self, tries: Sequence[EndedTry], shown: Mapping[str, Shown] | None = None
    ) -> list[ChallengeStanding]:
        """Best first. Every try has a row, so that a scout shows."""
        shown = shown or await self.players.shown(one.player for one in tries)
        struck = await barred_tries(self.store, self.players, tries)
        ranks = ranked(one for one in tries if one.race not in struck)
        rows = [_row(it, shown[it.player], ranks.get(it), it.race in struck) for it in tries]
        return sorted(rows, key=lambda row: (row.struck, row.rank is None, row.rank))

    async def open_in(self, group: str, player: str) -> list[ChallengeSummary]:
        """The soonest to close first."""
        ids = await self.challenges.stored.open_in(group)
        states = await asyncio.gather(*map(self.challenges.state, ids))
        shown = await self.players.shown(it.challenge.maker for it in states)
        listed = (_summary(it, player, shown) for it in states if not it.ended_at)
        return sorted(listed, key=lambda it: it.closes_at)


@lru_cache(20 * MOST_TRIES)
def _row(one: EndedTry, shown: Shown, rank: int | None, struck: bool) -> ChallengeStanding:
    """Kept, since all who look see the same rows, and making them costs more than reading."""
    return ChallengeStanding(
        player=one.player,
        name=shown.name,
        label=shown.label,
        kind=one.kind,
        rank=rank,
        won=one.cards == len(CARDS),
        cards=one.cards,
        time_ms=one.time_ms,
        credit_ms=one.credit_ms,
        race=one.race,
        struck=struck,
    )


def _summary(state: State, player: str, shown: Mapping[str, Shown]) -> ChallengeSummary:
    own: Literal["none", "running", "ended"] = "running" if player in state.running else "none"
    return ChallengeSummary(
        id=state.challenge.id,
        maker=_people([state.challenge.maker], shown)[0],
        closes_at=state.closes_at,
        closed=state.is_closed,
        tries=len(state.tries),
        own="ended" if state.has_played(player) else own,
    )


def _people(ids: Iterable[str], shown: Mapping[str, Shown]) -> list[Person]:
    return [Person(player=id, **shown[id]._asdict()) for id in ids]
