"""What races do to the boards.

It follows from their entries and from what is read here, and never from the clock or the settings.
That is why a rebuild gives the same boards.
"""

from collections.abc import Iterator, Sequence, Set
from datetime import date, timedelta
from functools import lru_cache

from kabal_protocol.places import Score, places_of, points_for
from kabal_protocol.wire.shapes import Rules
from kabal_server.results import keys
from kabal_server.results.boards import boards
from kabal_server.results.boards.batch import Batch, Command
from kabal_server.results.boards.boards import RATING, Board
from kabal_server.results.boards.ratings import Skill, skills_after
from kabal_server.results.keys import Edition
from kabal_server.results.log.entries import MatchEnd, RaceEntry, Racer
from kabal_server.runtime.cooperative import run_cooperatively
from kabal_server.store.store import Store

SIDES = ("ahead", "behind", "level")
# A race makes a pair of every two players, and a hundred strangers are not each other's rivals.
_MOST_RIVALS_A_RACE = 32


async def count_races(
    races: Sequence[RaceEntry], banned: Set[str], store: Store, edition: Edition
) -> Iterator[Command]:
    batch = Batch()
    countings = [_Counting(race, banned, edition, batch) for race in races]
    await run_cooperatively(map(_Counting.want, countings))
    await batch.read(store)
    await run_cooperatively(map(_Counting.write, countings))
    return batch.commands()


async def count_again(
    races: Sequence[RaceEntry], banned: Set[str], store: Store, edition: Edition
) -> Batch:
    """Place the racers of counted races again, where others are banned or struck than were then."""
    batch = Batch()
    countings = [_Counting(race, banned, edition, batch) for race in races]
    await run_cooperatively(map(_Counting.want_again, countings))
    await batch.read(store)
    await run_cooperatively(map(_Counting.write_again, countings))
    return batch


def contest_places(ranked: Sequence[Racer]) -> list[int]:
    """None at all, unless there were two and a card went up. Those with none up come last."""
    places = places_of([Score(racer.cards, racer.time_ms) for racer in ranked])
    return [place or len(places) for place in places] if len(places) > 1 and any(places) else []


def week_figures(place: int, places: Sequence[int]) -> dict[str, int]:
    """What a race in a group's room adds to a player's week."""
    return {"points": points_for(place, places), "races": 1, "wins": int(place == 1)}


@lru_cache
def _fastest_keys(edition: Edition, day: date, rules: Rules) -> list[tuple[str, str, int | None]]:
    """For each board, its scores, its runs, and when both expire."""
    listed = boards.fastest_boards(day, rules)
    return [(edition.board(one.id), edition.runs(one.id), one.expires_at) for one in listed]


class _Counting:
    def __init__(self, race: RaceEntry, banned: Set[str], edition: Edition, batch: Batch) -> None:
        self._race = race
        self._players = race.players
        self._eligible = [racer for racer in self._players if racer.eligible]
        self._banned = banned
        self._keys = edition
        self._batch = batch
        self._gone = batch.members(edition.gone())
        self._struck = batch.members(keys.STRUCK)

    def want(self) -> None:
        race, batch, edition = self._race, self._batch, self._keys
        eligible = self._eligible
        batch.want_members(keys.STRUCK, *map(race.result, eligible))
        batch.want_members(edition.gone(), *(racer.player for racer in self._players))
        if race.match_end:
            batch.want_members(edition.gone(), *(line.player for line in race.match_end.standings))
        if winners := [racer.player for racer in eligible if racer.won]:
            for scores, _, _ in _fastest_keys(edition, race.day, race.rules):
                batch.want_scores(scores, *winners)
        if len(eligible) > 1:
            for racer in eligible:
                batch.want_fields(edition.totals(racer.player), "mu", "sigma")
        if race.is_first_attempt:
            for racer in self._players:
                batch.want_fields(edition.days(racer.player), str(race.day))

    def write(self) -> None:
        race, batch = self._race, self._batch
        if race.match_end:
            self._list_match(race.match_end)
        if race.group:
            batch.prepend(self._keys.group_races(race.group), race.id)
        ranked = self._ranked()
        for racer in self._players:
            is_ranked = racer.seat in ranked
            if racer.eligible and not is_ranked:
                batch.set_member(self._keys.left_out(), race.result(racer), is_in=True)
            if racer.player not in self._gone:
                self._own_result(racer, is_ranked=is_ranked)
        if places := contest_places(racers := [*ranked.values()]):
            self._rate(racers, places)
            self._tally(racers, places, 1)

    def want_again(self) -> None:
        results = [*map(self._race.result, self._eligible)]
        self._batch.want_members(keys.STRUCK, *results)
        self._batch.want_members(self._keys.left_out(), *results)
        self._batch.want_members(self._keys.gone(), *(racer.player for racer in self._eligible))

    def write_again(self) -> None:
        ranked, counted, left_out = self._ranked(), [], self._keys.left_out()
        for racer in self._eligible:
            result, is_out = self._race.result(racer), racer.seat not in ranked
            if not (was_out := result in self._batch.members(left_out)):
                counted.append(racer)
            if is_out != was_out:
                self._batch.set_member(left_out, result, is_in=is_out)
        now = [*ranked.values()]
        both = {racer.player for racer in counted if racer.seat in ranked}
        if len(both) == len(counted) == len(now):
            return
        contests = [(counted, contest_places(counted), -1), (now, contest_places(now), 1)]
        is_alike = all(0 < len(places) <= _MOST_RIVALS_A_RACE for _, places, _ in contests)
        for racers, places, sign in contests:
            if places:
                self._tally(racers, places, sign, both if is_alike else frozenset())

    def _ranked(self) -> dict[int, Racer]:
        """By seat."""
        return {
            racer.seat: racer
            for racer in self._eligible
            if racer.player not in self._banned and self._race.result(racer) not in self._struck
        }

    def _list_match(self, end: MatchEnd) -> None:
        if end.match.group:
            self._batch.prepend(self._keys.group_matches(end.match.group), end.match.id)
            if end.match.scheduled:
                scheduled = self._keys.scheduled_matches(end.match.group)
                self._batch.set_score(scheduled, end.match.id, self._race.day.toordinal())
        for line in end.standings:
            if line.bot_name is None and line.player not in self._gone:
                self._batch.prepend(self._keys.matches(line.player), end.match.id)

    def _own_result(self, racer: Racer, *, is_ranked: bool) -> None:
        race = self._race
        self._batch.prepend(self._keys.races(racer.player), race.id)
        if race.is_first_attempt:
            if self._batch.field(self._keys.days(racer.player), str(race.day)) is not None:
                return
            self._attempt(racer, is_ranked=is_ranked)
        if is_ranked and racer.won and racer.time_ms is not None:
            self._best_times(racer, racer.time_ms)

    def _attempt(self, racer: Racer, *, is_ranked: bool) -> None:
        batch, board = self._batch, Board.daily(self._race.day)
        batch.set_field(self._keys.days(racer.player), str(self._race.day), racer.cards)
        batch.set_field(self._keys.runs(board.id), racer.player, self._race.run_of(racer))
        if racer.time_ms is not None:
            batch.add(self._keys.totals(racer.player), "days")
            if is_ranked:
                score = boards.daily_score(racer.cards, racer.time_ms)
                batch.set_score(self._keys.board(board.id), racer.player, score)

    def _best_times(self, racer: Racer, time_ms: int) -> None:
        batch, run = self._batch, None
        for scores, runs, expires_at in _fastest_keys(self._keys, self._race.day, self._race.rules):
            best = batch.score(scores, racer.player)
            if best is None or time_ms < best:
                run = run or self._race.run_of(racer)
                batch.set_score(scores, racer.player, time_ms)
                batch.set_field(runs, racer.player, run)
                if best is None:
                    batch.expire(scores, expires_at)
                    batch.expire(runs, expires_at)

    def _rate(self, ranked: list[Racer], places: list[int]) -> None:
        batch, board = self._batch, self._keys.board(RATING.id)
        totals = [self._keys.totals(racer.player) for racer in ranked]
        skills = skills_after([*map(self._skill_in, totals)], places)
        for racer, own, skill in zip(ranked, totals, skills, strict=True):
            if racer.player not in self._gone:
                rating = skill.rating
                batch.set_field(own, "mu", skill.mu)
                batch.set_field(own, "sigma", skill.sigma)
                batch.set_score(board, racer.player, -rating)
                batch.append(self._keys.ratings(racer.player), f"{self._race.ended_at}:{rating}")

    def _skill_in(self, totals: str) -> Skill:
        mu, sigma = self._batch.field(totals, "mu"), self._batch.field(totals, "sigma")
        return Skill(float(mu), float(sigma)) if mu and sigma else Skill()

    def _tally(
        self, ranked: list[Racer], places: list[int], sign: int, same: Set[str] = frozenset()
    ) -> None:
        """All that a contest adds to counts, which a sign of -1 takes back.

        It skips what would cancel out: the races of the `same` players, and their score together.
        """
        placed, add = zip(ranked, places, strict=True), self._batch.add
        staying = {racer.player: place for racer, place in placed if racer.player not in self._gone}
        met = staying.items() if len(ranked) <= _MOST_RIVALS_A_RACE else ()
        for player, own in staying.items():
            if not (is_same := player in same):
                add(self._keys.totals(player), "races", sign)
            if own == 1 or self._race.group:
                self._place(player, own, places, sign)
            rivals = self._keys.rivals(player)
            for rival, other in met:
                if rival != player and not (is_same and rival in same):
                    side = "ahead" if own < other else "behind" if own > other else "level"
                    add(rivals, f"{rival}:{side}", sign)

    def _place(self, player: str, place: int, places: list[int], sign: int) -> None:
        race, batch = self._race, self._batch
        if place == 1:
            for board in boards.wins_boards(race.day):
                wins = self._keys.board(board.id)
                batch.add_to_score(wins, player, -sign)
                batch.expire(wins, board.expires_at)
        if race.group:
            monday = boards.monday_of(race.day)
            week = self._keys.group_week(race.group, str(monday))
            for figure, amount in week_figures(place, places).items():
                batch.add(week, f"{player}:{figure}", sign * amount)
            batch.expire(week, boards.over_everywhere(monday + timedelta(6)))
