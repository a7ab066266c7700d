"""What one entry does to the boards, as Redis commands for apply.lua to run.

The commands follow from the entry and from what is read here, and never from
the clock or the settings. That is why a rebuild gives the same boards.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import permutations

from kabal_protocol.places import Score, places_of, points_for
from kabal_server.leaderboards import boards, keys
from kabal_server.leaderboards.boards import RATING, Board
from kabal_server.leaderboards.entries import Deletion, Entry, RaceEntry, Racer
from kabal_server.leaderboards.keys import Edition
from kabal_server.leaderboards.ratings import Skill, skills_after
from kabal_server.store.keys import player as player_key
from kabal_server.store.store import Store

Write = tuple[str, str, *tuple[str | int | float, ...]]
"""A command, its key, and its arguments."""

SIDES = ("ahead", "behind", "level")
# A race makes a pair of every two players, and a hundred strangers are not each other's rivals.
_MOST_RIVALS_A_RACE = 32


async def writes_for(entry: Entry, store: Store, edition: Edition) -> list[Write]:
    if isinstance(entry, Deletion):
        return await _take_off(entry, store, edition)
    return list(_Counting(entry, edition, await _look_up(entry, store, edition)).writes())


@dataclass(frozen=True, slots=True)
class _Known:
    """What is stored about one of a race's players."""

    racer: Racer
    is_left_out: bool
    is_gone: bool
    skill: Skill
    has_tried_the_day: bool
    best_times: dict[Board, float | None]
    """For a winner: their time so far on each board that this win may reach."""


async def _look_up(race: RaceEntry, store: Store, edition: Edition) -> list[_Known]:
    winners = [racer.player for racer in race.players if racer.won]
    fastest = boards.fastest_boards(race.day, race.rules) if winners else []
    reads: list[tuple[str, ...]] = [("ZMSCORE", edition.board(b.id), *winners) for b in fastest]
    for racer in race.players:
        reads += [
            ("HGET", player_key(racer.player), "banned"),
            ("SISMEMBER", keys.STRUCK, f"{race.id}:{racer.seat}"),
            ("SISMEMBER", edition.gone(), racer.player),
            ("HMGET", edition.totals(racer.player), "mu", "sigma"),
            ("HEXISTS", edition.days(racer.player), str(race.day)),
        ]
    replies = iter(await store.call_each(reads))
    times = {board: dict(zip(winners, next(replies), strict=True)) for board in fastest}
    known = []
    for racer in race.players:
        banned, struck, gone, skill, has_tried = (next(replies) for _ in range(5))
        known.append(
            _Known(
                racer,
                is_left_out=bool(banned or struck or not racer.eligible),
                is_gone=bool(gone),
                skill=Skill(*map(float, filter(None, skill))),
                has_tried_the_day=bool(has_tried),
                best_times={board: times[board][racer.player] for board in fastest if racer.won},
            )
        )
    return known


class _Counting:
    def __init__(self, race: RaceEntry, edition: Edition, known: list[_Known]) -> None:
        self._race = race
        self._keys = edition
        self._known = known
        self._ranked = [one for one in known if not one.is_left_out]
        places = places_of([Score(one.racer.cards, one.racer.time_ms) for one in self._ranked])
        self._is_contest = len(places) > 1 and any(places)
        self._places = [place or len(places) for place in places]
        """Among the ranked alone. Those with no card up share the last."""
        self._expiring: dict[str, int | None] = {}

    def writes(self) -> Iterator[Write]:
        race = self._race
        if race.group:
            yield "LPUSH", self._keys.group_races(race.group), race.id
        for one in self._known:
            if one.is_gone:
                continue
            yield "LPUSH", self._keys.races(one.racer.player), race.id
            if race.is_first_attempt:
                if one.has_tried_the_day:
                    continue
                yield from self._attempt(one)
            if one.racer.won and not one.is_left_out:
                yield from self._best_times(one)
        if self._is_contest:
            yield from self._contest()
        yield from (("EXPIREAT", key, at) for key, at in self._expiring.items() if at)

    def _attempt(self, one: _Known) -> Iterator[Write]:
        racer, board = one.racer, Board.daily(self._race.day)
        yield "HSET", self._keys.days(racer.player), str(self._race.day), racer.cards
        yield "HSET", self._keys.runs(board.id), racer.player, self._run_of(racer)
        if racer.time_ms is not None:
            yield "HINCRBY", self._keys.totals(racer.player), "days", 1
            if not one.is_left_out:
                score = boards.daily_score(racer.cards, racer.time_ms)
                yield "ZADD", self._keys.board(board.id), score, racer.player

    def _best_times(self, one: _Known) -> Iterator[Write]:
        player, time_ms, run = one.racer.player, one.racer.time_ms, self._run_of(one.racer)
        for board, best in one.best_times.items():
            if time_ms is not None and (best is None or time_ms < best):
                scores, runs = self._keys.board(board.id), self._keys.runs(board.id)
                yield "ZADD", scores, time_ms, player
                yield "HSET", runs, player, run
                self._expiring[scores] = self._expiring[runs] = board.expires_at

    def _contest(self) -> Iterator[Write]:
        skills = skills_after([one.skill for one in self._ranked], self._places)
        staying = {}
        for one, place, skill in zip(self._ranked, self._places, skills, strict=True):
            if not one.is_gone:
                staying[one.racer.player] = place
                yield from self._placing(one.racer.player, place, skill)
        if len(self._ranked) <= _MOST_RIVALS_A_RACE:
            for (player, own), (rival, other) in permutations(staying.items(), 2):
                side = "ahead" if own < other else "behind" if own > other else "level"
                yield "HINCRBY", self._keys.rivals(player), f"{rival}:{side}", 1

    def _placing(self, player: str, place: int, skill: Skill) -> Iterator[Write]:
        race = self._race
        yield "HINCRBY", self._keys.totals(player), "races", 1
        yield "HSET", self._keys.totals(player), "mu", skill.mu, "sigma", skill.sigma
        yield "ZADD", self._keys.board(RATING.id), -skill.rating, player
        yield "RPUSH", self._keys.ratings(player), f"{race.ended_at}:{skill.rating}"
        if place == 1:
            for board in boards.wins_boards(race.day):
                yield "ZINCRBY", self._keys.board(board.id), -1, player
                self._expiring[self._keys.board(board.id)] = board.expires_at
        if race.group:
            monday = boards.monday_of(race.day)
            week = self._keys.group_week(race.group, str(monday))
            yield "HINCRBY", week, f"{player}:points", points_for(place, self._places)
            yield "HINCRBY", week, f"{player}:races", 1
            yield "HINCRBY", week, f"{player}:wins", int(place == 1)
            self._expiring[week] = boards.over_everywhere(monday + timedelta(6))

    def _run_of(self, racer: Racer) -> str:
        return self._race.outcome(racer).model_dump_json()


async def _take_off(deletion: Deletion, store: Store, edition: Edition) -> list[Write]:
    player = deletion.player
    days, met = await store.call_each(
        [("HKEYS", edition.days(player)), ("HKEYS", edition.rivals(player))]
    )
    dailies = {Board.daily(date.fromisoformat(day.decode())) for day in days}
    writes: list[Write] = [("SADD", edition.gone(), player)]
    for board in boards.lasting_at(deletion.at) | dailies:
        writes += [
            ("ZREM", edition.board(board.id), player),
            ("HDEL", edition.runs(board.id), player),
        ]
    for rival in {field.decode().partition(":")[0] for field in met}:
        writes.append(("HDEL", edition.rivals(rival), *(f"{player}:{side}" for side in SIDES)))
    own = (edition.totals, edition.ratings, edition.rivals, edition.days, edition.races)
    return writes + [("UNLINK", key_of(player)) for key_of in own]
