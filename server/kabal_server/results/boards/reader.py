"""Reading one edition of the boards, with the players' names as they are now."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import chain
from typing import Any, NamedTuple

from kabal_protocol.api.boards import BoardEntry, BoardPage
from kabal_protocol.api.matches import PastMatch
from kabal_protocol.api.players import Outcome, PastRace, PastRaces, RatingPoint
from kabal_protocol.places import Score, ranks_of
from kabal_server.play.kinds import public_kind
from kabal_server.play.races.outcomes import GHOST_OF
from kabal_server.players.names import Shown, called
from kabal_server.players.players import Players
from kabal_server.results.barred import Barred, banned_among, barred_tries, result_id, struck_among
from kabal_server.results.boards.boards import Board
from kabal_server.results.boards.counting import SIDES
from kabal_server.results.boards.summary import Summary, pack_summary, unpack_summary
from kabal_server.results.keys import REVISION, Edition
from kabal_server.results.log.entries import MatchEnded, RaceEnded, players_in
from kabal_server.results.log.reading import read_matches, read_races
from kabal_server.results.tries import EndedTry, unpack_tries
from kabal_server.store import Script, Store

_PAGE = Script(__file__, "page")
_KEEP_SUMMARY = Script(__file__, "keep_summary")
_SUMMED_AT_A_TIME = 100
_RACES_A_PAGE = 20
_MATCHES_SHOWN = 20
_RUN_FIELDS = ("race", "seat", "rules", "time_ms", "credit_ms", "moves", "undos", "restarts")


class _Row(NamedTuple):
    player: str
    score: int
    rank: int
    run: bytes | None


class HeadToHead(NamedTuple):
    """How often a player was placed ahead of, behind and level with one rival."""

    player: str
    ahead: int
    behind: int
    level: int


class BoardReader:
    def __init__(self, store: Store, players: Players, edition: Edition) -> None:
        self._store = store
        self._players = players
        self._keys = edition

    async def page(
        self, board: Board, offset: int, limit: int, player: str = "", *, centred: bool = False
    ) -> BoardPage:
        total, offset, found, own = await self._store.run(
            _PAGE,
            [self._keys.board(board.id), self._keys.runs(board.id)],
            *(offset, limit, player, int(centred)),
        )
        rows = [_row(*row) for row in found]
        # The player's own row is labelled with the page's, so that two Kims stay apart.
        beyond = [_row(*own)] if own and own not in found else []
        entries = await self._entries(board, rows + beyond)
        return BoardPage(
            board=board.name,
            period=board.period,
            day=str(board.first_day) if board.first_day else None,
            draw=board.draw if board.name == "fastest" else None,
            total=total,
            offset=offset,
            entries=entries[: len(rows)],
            own=next((entry for entry in entries if entry.player == player), None),
        )

    async def scores(self, board: Board, players: Sequence[str]) -> dict[str, int]:
        """For those of the players who are on the board."""
        found = await self._store.call("ZMSCORE", self._keys.board(board.id), *players)
        return {p: int(score) for p, score in zip(players, found, strict=True) if score is not None}

    async def rank(self, board: Board, player: str) -> int | None:
        own = (await self.page(board, 0, 1, player, centred=True)).own
        return own.rank if own else None

    async def among(self, board: Board, players: Sequence[str]) -> list[BoardEntry]:
        """The board as if nobody else were on it."""
        scores = await self.scores(board, players)
        runs = await self._store.call("HMGET", self._keys.runs(board.id), *players)
        ranks = ranks_of(scores)
        rows = [
            _Row(player, scores[player], ranks[player], run)
            for player, run in zip(players, runs, strict=True)
            if player in scores
        ]
        return await self._entries(board, sorted(rows, key=lambda row: row.rank))

    async def runs(self, boards: Sequence[Board], player: str) -> list[Outcome | None]:
        reads = [("HGET", self._keys.runs(board.id), player) for board in boards]
        found = await self._store.call_each(reads)
        return [Outcome.model_validate_json(run) if run else None for run in found]

    async def tries(self, challenge: str) -> list[EndedTry]:
        return unpack_tries(
            await self._store.call("HGET", self._keys.challenge(challenge), "tries")
        )

    async def challenge_scores(self, group: str, first: date, last: date) -> list[dict[str, Score]]:
        """For each of a group's challenges that was first tried on these days, who counts in it."""
        listed, days = self._keys.group_challenges(group), (first.toordinal(), last.toordinal())
        ids = await self._store.call("ZRANGE", listed, *days, "BYSCORE")
        tables = [await self.tries(id.decode()) for id in ids]
        struck = await barred_tries(self._store, self._players, [*chain(*tables)])
        return [
            {it.player: it.score for it in table if it.is_ranked and it.race not in struck}
            for table in tables
        ]

    async def size(self, board: Board) -> int:
        return int(await self._store.call("ZCARD", self._keys.board(board.id)))

    async def games(self, player: str) -> int:
        return int(await self._store.call("LLEN", self._keys.races(player)))

    async def ranked_races(self, player: str) -> int:
        return int(await self._store.call("HGET", self._keys.totals(player), "races") or 0)

    async def ratings(self, player: str, latest: int | None) -> list[RatingPoint]:
        """Oldest first."""
        stored = await self._store.call("LRANGE", self._keys.ratings(player), -(latest or 0), -1)
        points = (map(int, point.split(b":")) for point in stored)
        return [RatingPoint(at=at, rating=rating) for at, rating in points]

    async def head_to_head(self, player: str) -> list[HeadToHead]:
        """Those met most often come first."""
        counts, rivals = await self._store.call("HGETALL", self._keys.rivals(player)), []
        sides = [side.encode() for side in SIDES]
        for id in sorted({field.partition(b":")[0] for field in counts}):
            own = (int(counts.pop(b"%b:%b" % (id, side), 0)) for side in sides)
            rivals.append(HeadToHead(id.decode(), *own))
        return sorted(rivals, key=lambda met: -met.ahead - met.behind - met.level)

    async def days_played(self, player: str) -> set[date]:
        """The days on which the first attempt at the daily got a card up."""
        days = await self._store.call("HGETALL", self._keys.days(player))
        return {date.fromisoformat(day.decode()) for day, cards in days.items() if int(cards)}

    async def race_ids(self, player: str) -> list[str]:
        """All of a player's, newest first."""
        return await self._ids(self._keys.races(player))

    async def latest_races(self, player: str, most: int | None) -> list[RaceEnded]:
        """Newest first."""
        return await read_races(self._store, await self._ids(self._keys.races(player), most or 0))

    async def summary(self, player: str) -> Summary:
        """With any races that have been counted since it was last read."""
        totals, listed = self._keys.totals(player), self._keys.races(player)
        reads = [("GET", REVISION), ("HGET", totals, "summary")]
        revision, kept = await self._store.call_each(reads)
        summary = unpack_summary(kept)
        # The list grows at its head, so a place that is counted from its tail stays the same.
        while ids := await self._store.call(
            "LRANGE", listed, -summary.covers - _SUMMED_AT_A_TIME, -summary.covers - 1
        ):
            await self._sum_up(summary, player, ids[::-1])
            stored = summary.covers, pack_summary(summary), revision or 0
            await self._store.run(_KEEP_SUMMARY, [totals, listed, REVISION], *stored)
        return summary

    async def _sum_up(self, summary: Summary, player: str, ids: Sequence[bytes]) -> None:
        races = await read_races(self._store, ids)
        own = [(race, racer) for race in races for racer in race.racers if racer.player == player]
        struck = await struck_among(self._store, races)
        for race, racer in own:
            summary.add(race, racer, is_struck=result_id(race.id, racer.seat) in struck)
        summary.covers += len(ids)

    async def races_of_player(self, player: str, offset: int = 0) -> PastRaces:
        return await self._past_races(self._keys.races(player), offset, player)

    async def races_of_group(self, group: str, player: str, offset: int = 0) -> PastRaces:
        return await self._past_races(self._keys.group_races(group), offset, player)

    async def ghost_race_ids(self, race: str, seat: int) -> list[str]:
        """The latest races against one game's ghost."""
        return await self._ids(self._keys.ghost_races(race, seat), _RACES_A_PAGE)

    async def match_ids(self, player: str) -> list[str]:
        """All of a player's that have ended, newest first."""
        return await self._ids(self._keys.matches(player))

    async def matches_of_player(self, player: str) -> list[PastMatch]:
        ids = await self._ids(self._keys.matches(player), _MATCHES_SHOWN)
        return await self.past_matches(ids, player)

    async def matches_of_group(self, group: str, player: str) -> list[PastMatch]:
        ids = await self._ids(self._keys.group_matches(group), _MATCHES_SHOWN)
        return await self.past_matches(ids, player)

    async def past_matches(self, ids: Sequence[str], player: str) -> list[PastMatch]:
        ends = await read_matches(self._store, ids)
        # One whose node died before counting it reaches the log after later ones.
        ends.sort(key=lambda end: end.match.ended_at or 0, reverse=True)
        banned = await banned_among(self._store, self._players, players_in(ends))
        ranks = [
            ranks_of({it.player: it.rank for it in end.standings if it.player not in banned})
            for end in ends
        ]
        names = await self._players.names(id for one in ranks for id in one if one[id] == 1)
        return [_past_match(*it, names, player) for it in zip(ends, ranks, strict=True)]

    async def _ids(self, key: str, most: int = 0) -> list[str]:
        return [id.decode() for id in await self._store.call("LRANGE", key, 0, most - 1)]

    async def _past_races(self, key: str, offset: int, player: str) -> PastRaces:
        """A page of a player's or a group's list of races, with this player's outcomes."""
        total, ids = await self._store.call_each(
            [("LLEN", key), ("LRANGE", key, offset, offset + _RACES_A_PAGE - 1)]
        )
        races = await read_races(self._store, ids)
        barred = await Barred.among(races, self._store, self._players)
        struck = {race.id for race in races if any(barred.bars(race, it) for it in race.racers)}
        races = [replace(it, racers=barred.placed(it)) if it.id in struck else it for it in races]
        shown = await self._players.shown(
            racer.player.removeprefix(GHOST_OF)
            for race in races
            for racer in race.racers
            if racer.place == 1
        )
        listed = [_past_race(race, shown, player, struck=race.id in struck) for race in races]
        return PastRaces(total=total, offset=offset, races=listed)

    async def _entries(self, board: Board, rows: list[_Row]) -> list[BoardEntry]:
        shown = await self._players.shown(row.player for row in rows)
        days = [None] * len(rows)
        if board.name == "daily":
            reads = [("HGET", self._keys.totals(row.player), "days") for row in rows]
            days = await self._store.call_each(reads)
        return [
            BoardEntry(
                rank=row.rank,
                player=row.player,
                **shown[row.player]._asdict(),
                value=board.value_of(row.score),
                days_played=played and int(played),
                **_run_fields(row.run),
            )
            for row, played in zip(rows, days, strict=True)
        ]


def _row(player: bytes, score: bytes, better: int, run: bytes | None) -> _Row:
    return _Row(player.decode(), int(float(score)), better + 1, run)


def _run_fields(stored: bytes | None) -> dict[str, Any]:
    run = stored and Outcome.model_validate_json(stored)
    return {field: getattr(run, field) for field in _RUN_FIELDS} if run else {}


def _past_race(race: RaceEnded, shown: dict[str, Shown], player: str, *, struck: bool) -> PastRace:
    first = [racer for racer in race.racers if racer.place == 1]
    winners = [
        called(shown[it.player.removeprefix(GHOST_OF)], it.bot_name, it.made_up_name)
        for it in first
    ]
    return PastRace(
        id=race.id,
        kind=race.kind.on_the_wire,
        **public_kind(race.kind),
        rules=race.rules,
        started_at=race.started_at,
        racers=len(race.racers),
        winners=[winner.name for winner in winners],
        winner_labels=[winner.label for winner in winners],
        struck=struck,
        best=next(map(race.outcome, first), None),
        own=next((race.outcome(racer) for racer in race.racers if racer.player == player), None),
    )


def _past_match(
    end: MatchEnded, ranks: dict[str, int], names: dict[str, str], player: str
) -> PastMatch:
    champions = (line for line in end.standings if ranks.get(line.player) == 1 and line.points)
    return PastMatch(
        id=end.match.id,
        started_at=end.match.started_at,
        races=len(end.match.races),
        racers=len(end.standings),
        champions=[
            called(Shown(names.get(it.player, ""), ""), it.bot_name, it.made_up_name).name
            for it in champions
        ],
        own_rank=None if end.match.party else ranks.get(player),
    )
