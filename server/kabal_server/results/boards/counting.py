"""What races do to the boards.

It follows from their entries and from what is read here, and never from the settings. The clock
only says which boards have expired. That is why a rebuild gives the same boards.
"""

from collections.abc import Iterator, Sequence, Set
from datetime import date, timedelta
from functools import lru_cache

from kabal_protocol.places import places_of, points_for
from kabal_protocol.wire.shapes import Rules
from kabal_server.play.kinds import ChallengeTry, Ghost, challenge_in
from kabal_server.play.races.outcomes import Racer
from kabal_server.play.races.ranking import FEWEST_FOR_PLACES
from kabal_server.players.players import Players
from kabal_server.results.barred import Barred
from kabal_server.results.boards import boards
from kabal_server.results.boards.batch import Batch, Command
from kabal_server.results.boards.boards import RATING, Board
from kabal_server.results.boards.ratings import Skill, skills_after
from kabal_server.results.keys import Edition
from kabal_server.results.log.entries import Ended, MatchEnded, RaceEnded, players_in
from kabal_server.results.tries import EndedTry, pack_tries, unpack_tries
from kabal_server.runtime.cooperative import run_cooperatively
from kabal_server.store import Store

SIDES = ("ahead", "behind", "level")
# A race makes a pair of every two players, and a hundred strangers are not each other's rivals.
_MOST_RIVALS_A_RACE = 32


async def count(
    entries: Sequence[Ended], store: Store, players: Players, edition: Edition
) -> Iterator[Command]:
    races = [entry for entry in entries if isinstance(entry, RaceEnded)]
    batch, barred = Batch(), await Barred.among(races, store, players)
    gone = await store.members_among(edition.gone(), players_in(entries))
    now = store.now() // 1000
    countings = [_Counting(race, barred.ranked(race), gone, edition, batch, now) for race in races]
    await run_cooperatively(map(_Counting.want, countings))
    await batch.read(store)
    # A try meets the earlier ones, whose players may be in none of these entries.
    earlier = {one.player for counting in countings for one in counting.earlier_tries()}
    gone |= await store.members_among(edition.gone(), earlier)
    await run_cooperatively(map(_Counting.write, countings))
    for entry in entries:
        if isinstance(entry, MatchEnded):
            _list_match(entry, gone, edition, batch)
    return batch.commands()


def _list_match(ended: MatchEnded, gone: Set[str], edition: Edition, batch: Batch) -> None:
    if group := ended.match.group:
        batch.prepend(edition.group_matches(group), ended.id)
        if ended.match.is_for_season:
            batch.set_score(edition.scheduled_matches(group), ended.id, ended.day.toordinal())
    for player in set(ended.ids) - gone:
        batch.prepend(edition.matches(player), ended.id)


def contest_places(ranked: Sequence[Racer]) -> list[int]:
    """None at all, unless there were two and a card went up. Those with none up come last."""
    places = places_of([racer.score for racer in ranked])
    is_contest = len(places) >= FEWEST_FOR_PLACES and any(places)
    return [place or len(places) for place in places] if is_contest else []


def week_figures(place: int, places: Sequence[int]) -> dict[str, int]:
    """What a race in a group's room adds to a player's week."""
    return {"points": points_for(place, places), "races": 1, "wins": int(place == 1)}


@lru_cache
def _fastest_keys(
    edition: Edition, day: date, rules: Rules, now: int
) -> list[tuple[str, str, int | None]]:
    """For each board, its scores, its runs, and when both expire.

    Most of a rebuild's races are too old for the boards of a day and a week, which are left out.
    """
    every = boards.fastest_boards(day, rules)
    listed = [one for one in every if one.expires_at is None or one.expires_at > now]
    return [(edition.board(one.id), edition.runs(one.id), one.expires_at) for one in listed]


class _Counting:
    def __init__(
        self,
        race: RaceEnded,
        ranked: list[Racer],
        gone: Set[str],
        edition: Edition,
        batch: Batch,
        now: int,
    ) -> None:
        self._race = race
        self._players = race.players
        self._ranked = ranked
        self._keys = edition
        self._batch = batch
        self._gone = gone
        self._fastest = _fastest_keys(edition, race.day, race.rules, now)

    def want(self) -> None:
        race, batch, edition = self._race, self._batch, self._keys
        if isinstance(race.kind, ChallengeTry):
            batch.want_fields(edition.challenge(race.kind.id), "tries")
        elif winners := [racer.player for racer in self._ranked if racer.won]:
            for scores, _, _ in self._fastest:
                batch.want_scores(scores, *winners)
        if len(self._ranked) > 1:
            for racer in self._ranked:
                batch.want_fields(edition.totals(racer.player), "level", "rated")
        if race.is_first_attempt:
            for racer in self._players:
                batch.want_fields(edition.days(racer.player), str(race.day))

    def earlier_tries(self) -> list[EndedTry]:
        if id := challenge_in(self._race.kind):
            return unpack_tries(self._batch.field(self._keys.challenge(id), "tries"))
        return []

    def write(self) -> None:
        race, batch = self._race, self._batch
        if race.group:
            batch.prepend(self._keys.group_races(race.group), race.id)
        if isinstance(race.kind, Ghost) and race.kind.recorded_in:
            batch.prepend(self._keys.ghost_races(*race.kind.recorded_in), race.id)
        seats = {racer.seat for racer in self._ranked}
        for racer in self._players:
            if racer.player not in self._gone:
                self._own_result(racer, is_ranked=racer.seat in seats)
        if isinstance(race.kind, ChallengeTry) and race.kind.is_first:
            self._add_try(race.kind, race.racers[0])
        if places := contest_places(self._ranked):
            self._rate(self._ranked, places)
            self._tally(self._ranked, places)

    def _own_result(self, racer: Racer, *, is_ranked: bool) -> None:
        race = self._race
        self._batch.prepend(self._keys.races(racer.player), race.id)
        if race.is_first_attempt:
            if self._batch.field(self._keys.days(racer.player), str(race.day)) is not None:
                return
            self._attempt(racer, is_ranked=is_ranked)
        # Whoever has played a challenge can show its cards to a friend, so it reaches no board.
        is_for_boards = is_ranked and not isinstance(race.kind, ChallengeTry)
        if is_for_boards and racer.won and racer.time_ms is not None:
            self._best_times(racer, racer.time_ms)

    def _add_try(self, kind: ChallengeTry, racer: Racer) -> None:
        """A deleted player's has a row too. Each meets those before it as it would in a race."""
        race, table, earlier = self._race, self._keys.challenge(kind.id), self.earlier_tries()
        if any(one.player == racer.player for one in earlier):  # A failover has lost a claim.
            return
        figures = racer.kind, racer.cards, racer.time_ms, racer.credit_ms, race.ended_at
        own = EndedTry(racer.player, race.id, *figures, is_ranked=bool(self._ranked))
        self._batch.set_field(table, "tries", pack_tries([*earlier, own]))
        if kind.group and not earlier:
            listed = self._keys.group_challenges(kind.group)
            self._batch.set_score(listed, kind.id, race.day.toordinal())
        met = [one for one in earlier if one.is_ranked]
        if own.is_ranked and len(met) < _MOST_RIVALS_A_RACE:
            for other in met:
                places = places_of([own.score, other.score])
                if any(places):
                    self._meet({own.player: places[0] or 2, other.player: places[1] or 2})

    def _attempt(self, racer: Racer, *, is_ranked: bool) -> None:
        batch, board = self._batch, Board.daily(self._race.day)
        batch.set_field(self._keys.days(racer.player), str(self._race.day), racer.cards)
        batch.set_field(
            self._keys.runs(board.id), racer.player, self._race.outcome(racer).model_dump_json()
        )
        if racer.time_ms is not None:
            batch.add(self._keys.totals(racer.player), "days")
            if is_ranked:
                score = boards.daily_score(racer.cards, racer.time_ms)
                batch.set_score(self._keys.board(board.id), racer.player, score)

    def _best_times(self, racer: Racer, time_ms: int) -> None:
        batch, run = self._batch, None
        for scores, runs, expires_at in self._fastest:
            best = batch.score(scores, racer.player)
            if best is None or time_ms < best:
                run = run or self._race.outcome(racer).model_dump_json()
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
                batch.set_field(own, "level", skill.level)
                batch.set_field(own, "rated", skill.races)
                batch.set_score(board, racer.player, -rating)
                batch.append(self._keys.ratings(racer.player), f"{self._race.ended_at}:{rating}")

    def _skill_in(self, totals: str) -> Skill:
        level, races = self._batch.field(totals, "level"), self._batch.field(totals, "rated")
        return Skill(float(level), int(races)) if level and races else Skill()

    def _tally(self, ranked: list[Racer], places: list[int]) -> None:
        placed, add = zip(ranked, places, strict=True), self._batch.add
        staying = {racer.player: place for racer, place in placed if racer.player not in self._gone}
        for player, own in staying.items():
            add(self._keys.totals(player), "races")
            if own == 1 or self._race.group:
                self._place(player, own, places)
        if len(ranked) <= _MOST_RIVALS_A_RACE:
            self._meet(staying)

    def _meet(self, places: dict[str, int]) -> None:
        staying = [(id, place) for id, place in places.items() if id not in self._gone]
        for player, own in staying:
            rivals = self._keys.rivals(player)
            for rival, other in staying:
                if rival != player:
                    side = "ahead" if own < other else "behind" if own > other else "level"
                    self._batch.add(rivals, f"{rival}:{side}")

    def _place(self, player: str, place: int, places: list[int]) -> None:
        race, batch = self._race, self._batch
        if place == 1:
            for board in boards.wins_boards(race.day):
                wins = self._keys.board(board.id)
                batch.add_to_score(wins, player, -1)
                batch.expire(wins, board.expires_at)
        if race.group:
            monday = boards.monday_of(race.day)
            week = self._keys.group_week(race.group, str(monday))
            for figure, amount in week_figures(place, places).items():
                batch.add(week, f"{player}:{figure}", amount)
            batch.expire(week, boards.over_everywhere(monday + timedelta(6)))
