"""Starting a match, reading its table, and taking its end to the boards' log."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from kabal_protocol.api.matches import MatchPage, MatchStanding
from kabal_protocol.wire.matches import MatchChoice
from kabal_protocol.wire.shapes import Millis
from kabal_server.contests.matches.earlier import EarlierScores
from kabal_server.contests.matches.standings import Line, table_of, teams_in
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.races.match import Match
from kabal_server.play.races.outcomes import Racer
from kabal_server.play.rooms import match_play
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.starting import Starter
from kabal_server.players.players import Players
from kabal_server.results.barred import Barred
from kabal_server.results.ledger import Ledger
from kabal_server.results.log.entries import FinalStanding
from kabal_server.results.replays.racer_names import RacerNames
from kabal_server.store import Locks, Store
from kabal_server.store.shards import new_match_id

_MOST_TABLES_KEPT = 200


@dataclass(frozen=True, slots=True)
class _Table:
    races: tuple[ArchivedRace, ...] = ()
    """Without their runs."""
    racers: dict[str, Racer] = field(default_factory=dict)
    """By player, how each did first."""
    barred: Barred | None = None
    """Whom the lines leave out."""
    lines: tuple[Line, ...] = ()


@dataclass(frozen=True, slots=True)
class Matches:
    store: Store
    archive: Archive
    players: Players
    ledger: Ledger
    earlier: EarlierScores
    starter: Starter
    names: RacerNames
    _tables: dict[str, _Table] = field(default_factory=dict)
    """By match, the least lately read first. A whole room asks for its table at once."""
    _locks: Locks = field(default_factory=Locks)

    async def start(
        self, code: str, choice: MatchChoice, is_wanted: Callable[[Room], bool]
    ) -> None:
        """Start a match with its first race, if `is_wanted` holds at the moment of storing it."""
        id = new_match_id(code)

        def begin(room: Room, now: Millis) -> Room:
            return match_play.begin(room, id, choice, self.starter.pause_ms, now)

        await self.starter.start(code, partial(_may_begin, is_wanted), begin, choice)

    async def page(self, id: str) -> MatchPage:
        match = await self.archive.match(id)
        table = await self._table(match)
        racers = table.racers
        shown, made_up = await self.names.of(table.races)
        team_of = await self._teams(match)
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
                    gained=line.gained,
                    team=team_of.get(line.player),
                    filled_in=line.filled_in,
                    rose=line.rose,
                    tie_break=line.tie_break,
                    scores=list(line.scores),
                    **line.totals._asdict(),
                )
                for line in table.lines
            ],
            teams=teams_in(table.lines, team_of),
            party=match.party,
            made_up=made_up,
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
        """After a merge, a ban or a strike has reached its races."""
        match = await self.archive.match(id)
        if match.ended_at is not None:
            await self.ledger.replace_standings(id, await self._final_standings(match))

    async def _final_standings(self, match: Match) -> tuple[FinalStanding, ...]:
        """Those who are left out come last, since it is still one of their matches."""
        table = await self._table(match)
        figures = {line.player: (line.rank, line.totals.points) for line in table.lines}
        last = len(figures) + 1
        shown, made_up = await self.names.of(table.races)
        figures |= {player: (last, 0) for player in table.racers if player not in figures}
        return tuple(
            FinalStanding(
                player=player,
                bot_name=table.racers[player].bot_name,
                kind=table.racers[player].kind,
                rank=rank,
                points=points,
                made_up_name=shown[player].name if player in made_up else None,
            )
            for player, (rank, points) in figures.items()
        )

    async def _teams(self, match: Match) -> dict[str, int]:
        """By present id."""
        team_of = match.teams.of if match.teams else {}
        merged = await self.players.merges.among(team_of)
        return {keep: team_of[id] for id, keep in merged.items()} | team_of

    async def _table(self, match: Match) -> _Table:
        async with self._locks.at(match.id):
            table = self._tables.pop(match.id, _Table())
            known = tuple(race.id for race in table.races)
            if known != match.races[: len(known)] or await self.players.merges.among(table.racers):
                table = _Table()
            for id in match.races[len(table.races) :]:
                table = _with_race(table, await self.archive.race(id))
            barred = await Barred.among(table.races, self.store, self.players)
            removed = {await self.players.merges.present_id(id) for id in match.removed}
            barred = replace(barred, banned={*barred.banned, *removed})
            if barred != table.barred:
                table = replace(table, barred=barred, lines=await self._lines(match, table, barred))
            self._tables[match.id] = table
            if len(self._tables) > _MOST_TABLES_KEPT:
                del self._tables[next(iter(self._tables))]
            return table

    async def _lines(self, match: Match, table: _Table, barred: Barred) -> tuple[Line, ...]:
        races = [_counting_in(race, barred) for race in table.races]
        earlier = None
        if match.handicaps and races:
            earlier = await self.earlier.of([*table.racers], match, table.races[0].rules)
        scores = [{player: racer.score for player, racer in race.items()} for race in races]
        sat_out = {(n, id) for n, race in enumerate(races) for id in race if race[id].sat_out}
        on_time = [{id for id in race if not race[id].late} for race in races]
        return tuple(table_of(scores, earlier, sat_out, on_time if match.party else None))


def _with_race(table: _Table, race: ArchivedRace) -> _Table:
    racers = dict(table.racers)
    for racer in race.racers:
        racers.setdefault(racer.player, racer)
    return _Table((*table.races, replace(race, runs=())), racers)


def _counting_in(race: ArchivedRace, barred: Barred) -> dict[str, Racer]:
    """By player. Of a merged player's seats, the earliest counts."""
    first: dict[str, Racer] = {}
    for racer in race.racers:
        first.setdefault(racer.player, racer)
    return {player: racer for player, racer in first.items() if not barred.bars(race, racer)}


def _may_begin(is_wanted: Callable[[Room], bool], room: Room) -> bool:
    if wanted := is_wanted(room):
        match_play.check_may_begin(room)
    return wanted
