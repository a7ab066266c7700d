"""The scores that each player brought to a match with handicaps."""

import json
from collections.abc import Container, Iterable, Sequence

from kabal_protocol.wire.matches import MOST_RACES
from kabal_protocol.wire.shapes import Rules
from kabal_server.contests.matches import handicaps
from kabal_server.play.races.match import Match
from kabal_server.results.ledger import Ledger
from kabal_server.results.log.entries import RaceEnded
from kabal_server.store import Store

_LOOKED_AT = handicaps.REMEMBERED + MOST_RACES  # The latest may be of this match.


class EarlierScores:
    def __init__(self, store: Store, ledger: Ledger) -> None:
        self._store = store
        self._ledger = ledger

    async def of(self, players: Sequence[str], match: Match, rules: Rules) -> dict[str, list[int]]:
        """Kept when first asked for, so that no later game or deletion changes the table."""
        key = self._store.shards.handicaps(match.id)
        found = {}
        for player, kept in zip(
            players, await self._store.call("HMGET", key, *players), strict=True
        ):
            if kept is None:
                scores = await self._look_up(player, match, rules)
                await self._store.call("HSETNX", key, player, json.dumps(scores))
            found[player] = json.loads(kept or await self._store.call("HGET", key, player))
        return found

    async def merge(self, keep: str, ids: Container[str], races: Iterable[RaceEnded]) -> None:
        """A merged player has brought what the first of their `ids` in each match did."""
        first: dict[str, str] = {}
        for race in sorted(races, key=lambda race: race.started_at):
            for player in race.ids:
                if race.match and player in ids:
                    first.setdefault(race.match, player)
        for match, player in first.items():
            key = self._store.shards.handicaps(match)
            if player != keep and (scores := await self._store.call("HGET", key, player)):
                await self._store.call("HSET", key, keep, scores)

    async def _look_up(self, player: str, match: Match, rules: Rules) -> list[int]:
        latest = await (await self._ledger.reader()).latest_races(player, _LOOKED_AT)
        return [
            handicaps.score_of(racer.score)
            for race in reversed(latest)
            if race.ended_at <= match.started_at and handicaps.is_comparable(race.rules, rules)
            for racer in race.racers
            if racer.player == player
        ]
