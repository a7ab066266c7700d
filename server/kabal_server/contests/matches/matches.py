"""Starting a match, reading its table, and taking its end to the boards' log."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from kabal_protocol.api.matches import MatchPage, MatchStanding
from kabal_protocol.places import Score
from kabal_protocol.wire.matches import MatchChoice
from kabal_protocol.wire.shapes import Millis, Rules
from kabal_server.contests.matches.earlier import EarlierScores
from kabal_server.contests.matches.standings import Line, Results, table_of
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.match import Match
from kabal_server.play.races.outcomes import Racer
from kabal_server.play.rooms import match_play
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.starting import Starter
from kabal_server.players.players import Players
from kabal_server.results.ledger import Ledger
from kabal_server.results.log.entries import FinalStanding
from kabal_server.results.replays.replays import seat_names
from kabal_server.store import Locks
from kabal_server.store.shards import new_match_id

_MOST_TABLES_KEPT = 200


@dataclass(frozen=True, slots=True)
class _Table:
    races: tuple[Results, ...] = ()
    racers: dict[str, Racer] = field(default_factory=dict)
    """By player, how each did first."""
    lines: tuple[Line, ...] = ()
    rules: Rules | None = None
    """Of the first race."""


@dataclass(frozen=True, slots=True)
class Matches:
    archive: Archive
    players: Players
    ledger: Ledger
    earlier: EarlierScores
    starter: Starter
    _tables: dict[tuple[str, ...], _Table] = field(default_factory=dict)
    """By the ids of their races, oldest first. A whole room asks for its table at once."""
    _locks: Locks = field(default_factory=Locks)

    async def start(
        self, code: str, choice: MatchChoice, is_wanted: Callable[[Room], bool]
    ) -> None:
        """Start a match with its first race, if `is_wanted` holds at the moment of storing it."""
        id = new_match_id(code)

        def begin(room: Room, now: Millis) -> Room:
            return match_play.begin(room, id, choice, now)

        await self.starter.start(code, partial(_may_begin, is_wanted), first=begin)

    async def page(self, id: str) -> MatchPage:
        match = await self.archive.match(id)
        table = await self._table(match)
        racers = table.racers
        seats = [(player, racer.bot_name) for player, racer in racers.items()]
        shown = dict(zip(racers, await seat_names(self.players, seats), strict=True))
        return MatchPage(
            id=match.id,
            of=match.of,
            races=list(match.races),
            ended=match.ended_at is not None,
            handicaps=match.handicaps,
            started_at=match.started_at,
            standings=[
                MatchStanding(
                    player=line.player,
                    **shown[line.player]._asdict(),
                    kind=racers[line.player].kind,
                    rank=line.rank,
                    plain_points=line.plain_points,
                    gained=line.scores[-1].points if line.scores[-1] else 0,
                    rose=line.rose,
                    tie_break=line.tie_break,
                    scores=list(line.scores),
                    **line.totals._asdict(),
                )
                for line in table.lines
            ],
        )

    async def count(self, id: str) -> None:
        """Log an ended match, after all its races. Safe to call again, and on several nodes."""
        match = await self.archive.match(id)
        if match.ended_at is None or not match.races:
            return
        for race in match.races:
            await self.ledger.count(await self.archive.race(race))
        await self.ledger.count_match(match, await self._final_standings(match))

    async def count_again(self, id: str) -> None:
        """For a match that has ended, once a merge has reached its races."""
        standings = await self._final_standings(await self.archive.match(id))
        await self.ledger.replace_standings(id, standings)

    async def _final_standings(self, match: Match) -> tuple[FinalStanding, ...]:
        table = await self._table(match)
        return tuple(
            FinalStanding(
                player=line.player,
                bot_name=table.racers[line.player].bot_name,
                kind=table.racers[line.player].kind,
                rank=line.rank,
                points=line.totals.points,
            )
            for line in table.lines
        )

    async def _table(self, match: Match) -> _Table:
        async with self._locks.at(match.id):
            for races in (match.races, match.races[:-1]):
                if await self.players.merges.among(self._tables.get(races, _Table()).racers):
                    self._tables.pop(races, None)
            if match.races not in self._tables:
                self._tables[match.races] = await self._work_out(match)
                if len(self._tables) > _MOST_TABLES_KEPT:
                    del self._tables[next(iter(self._tables))]
            return self._tables[match.races]

    async def _work_out(self, match: Match) -> _Table:
        before = self._tables.pop(match.races[:-1], _Table())
        races, racers, rules = list(before.races), dict(before.racers), before.rules
        for id in match.races[len(races) :]:
            race = await self.archive.race(id)
            rules = rules or race.rules
            scores: dict[str, Score] = {}
            for racer in race.racers:  # Of a merged player's seats, the earliest counts.
                scores.setdefault(racer.player, racer.score)
                racers.setdefault(racer.player, racer)
            races.append(scores)
        earlier = None
        if match.handicaps and rules:
            earlier = await self.earlier.of([*racers], match, rules)
        return _Table(tuple(races), racers, tuple(table_of(races, earlier)), rules)


def _may_begin(is_wanted: Callable[[Room], bool], room: Room) -> bool:
    if wanted := is_wanted(room):
        match_play.check_may_begin(room)
    return wanted
