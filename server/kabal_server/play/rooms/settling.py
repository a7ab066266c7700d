"""From a closed race and its records to results."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from kabal_protocol.api.statistics import Untimed
from kabal_protocol.cards import CARDS
from kabal_protocol.moves import RESTART, UNDO
from kabal_protocol.places import Score, credit_in, places_of, play_out, points_for
from kabal_server.play.kinds import Ghost
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.races.outcomes import Racer, why_untimed
from kabal_server.play.races.runs import Run
from kabal_server.play.rooms import match_play
from kabal_server.play.rooms.room import Race, Room, Seat


class Scored(NamedTuple):
    run: Run
    score: Score
    credit_ms: int

    @property
    def by_the_clock(self) -> Score:
        cards, time_ms = self.score
        return Score(cards, None if time_ms is None else time_ms + self.credit_ms)


def score_runs(race: Race, stored: Sequence[Run]) -> Iterator[Scored]:
    for seat, run in zip(race.seats, stored, strict=True):
        if seat.finish == "won" and not seat.plan:
            # commit.lua marks a win together with its last move, so a replay could add nothing.
            yield Scored(run, Score(len(CARDS), run.times_ms[-1]), sum(run.credits_ms[-1:]))
        else:
            # Only a run that was stored ahead can reach past the deadline.
            run = run.before(race.ends_at - race.starts_at)
            credit_ms = credit_in(race.game(), run.moves, run.credits_ms) if run.credits_ms else 0
            yield Scored(run, play_out(race.game(), run.moves, run.times_ms), credit_ms)


def judge(room: Room, race: Race, scored: Sequence[Scored], shortest_ms: int) -> ArchivedRace:
    assert race.closed_at is not None
    duration_ms = max(0, race.closed_at - race.starts_at)
    places = places_of([each.score for each in scored])
    places_by_the_clock = places_of([each.by_the_clock for each in scored])

    is_later_race = bool(room.running_match and room.running_match.races)
    is_left_alone = is_later_race and len(race.seats) == 1 and bool(race.expected)

    def racer(number: int, seat: Seat) -> Racer:
        run, score, credit_ms = scored[number]
        took_ms = min(duration_ms, score.time_ms or 0) if seat.finish == "won" else duration_ms
        untimed = _why_untimed(race, seat)
        return Racer(
            seat=number,
            player=seat.player,
            bot_name=seat.name if seat.plan and seat.kind == "bot" else None,
            kind=seat.kind,
            late=seat.late,
            opens_ms=seat.opens_at - race.starts_at,
            hints=seat.hints,
            unaided=untimed is None,
            untimed=untimed,
            finish=seat.finish,
            place=places[number],
            cards=score.cards,
            time_ms=score.time_ms,
            credit_ms=credit_ms,
            first_by_credit=places[number] == 1 != places_by_the_clock[number],
            moves=len(run.moves),
            undos=run.moves.count(UNDO),
            restarts=run.moves.count(RESTART),
            too_fast=race.kind.unranked is None and took_ms < shortest_ms,
            sat_out=not score.cards if is_left_alone else not (run.moves or seat.finish),
            made_up_name=room.name_of(seat) if seat.player in room.made_up else None,
        )

    return ArchivedRace(
        id=race.id,
        kind=race.kind,
        group=room.group,
        match=room.running_match.id if room.running_match else None,
        rules=race.rules,
        started_at=race.starts_at,
        duration_ms=duration_ms,
        racers=tuple(racer(*seated) for seated in enumerate(race.seats)),
        deal=race.deal,
        runs=tuple(each.run for each in scored),
        shortest_ms=shortest_ms,
        room=room.code,
    )


def _why_untimed(race: Race, seat: Seat) -> Untimed | None:
    if isinstance(race.kind, Ghost):
        return "ghost"
    if not race.fresh_deal:
        return why_untimed(race.kind)
    if race.has_doubtful_time:
        return "offline"
    return "hint" if seat.used_hint else None


def settle(room: Room, race: Race, judged: ArchivedRace) -> Room:
    """Give the room its results, and its members their points."""
    results = judged.racers
    places = [result.place for result in results]
    members, departed = dict(room.members), dict(room.departed)
    for result in results:
        gained = points_for(result.place, places)
        if member := members.get(result.player):
            members[result.player] = replace(member, points=member.points + gained)
        elif result.player in departed:
            departed[result.player] += gained
    room = replace(room, members=members, departed=departed, race=replace(race, results=results))
    return match_play.add_race(room, race.id, judged.ended_at)
