"""From a closed race and its records to results."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kabal_protocol.cards import CARDS
from kabal_protocol.places import Score, places_of, play_out, points_for
from kabal_server.play.races.archived import ArchivedRace, ArchivedSeat
from kabal_server.play.races.runs import Run
from kabal_server.play.rooms import match_play
from kabal_server.play.rooms.labels import labels_of
from kabal_server.play.rooms.room import Race, Room


def score_runs(race: Race, stored: Sequence[Run]) -> Iterator[tuple[Run, Score]]:
    for seat, run in zip(race.seats, stored, strict=True):
        if seat.finish == "won" and not seat.plan:
            # commit.lua marks a win together with its last move, so a replay could add nothing.
            yield run, Score(len(CARDS), run.times_ms[-1])
        else:
            # Only a run that was stored ahead can reach past the deadline.
            run = run.before(race.ends_at - race.starts_at)
            yield run, play_out(race.game(), run.moves, run.times_ms)


def judge(
    room: Room, race: Race, scored: Sequence[tuple[Run, Score]], shortest_ms: int
) -> ArchivedRace:
    assert race.closed_at is not None
    places = places_of([score for _, score in scored])
    return ArchivedRace(
        id=race.id,
        kind=room.kind,
        group=room.group,
        match=room.running_match.id if room.running_match else None,
        rival=race.rival,
        day=race.day,
        rules=race.rules,
        unranked=race.unranked,
        deal=race.deal,
        started_at=race.starts_at,
        duration_ms=max(0, race.closed_at - race.starts_at),
        shortest_ms=shortest_ms,
        seats=tuple(
            ArchivedSeat(
                player=seat.player,
                bot_name=seat.name if seat.plan and seat.kind == "bot" else None,
                kind=seat.kind,
                late=seat.late,
                hints=seat.hints,
                unaided=race.fresh_deal and not seat.used_hint,
                opens_ms=seat.opens_at - race.starts_at,
                finish=seat.finish,
                place=place,
                cards=score.cards,
                time_ms=score.time_ms,
                run=run,
            )
            for seat, (run, score), place in zip(race.seats, scored, places, strict=True)
        ),
    )


def settle(room: Room, race: Race, judged: ArchivedRace) -> Room:
    """Give the room its results, and its members their points."""
    names = [seat.name for seat in race.seats]
    results = judged.results(names, labels_of(race.seats))
    places = [result.place for result in results]
    members, departed = dict(room.members), dict(room.departed)
    for result in results:
        gained = points_for(result.place, places)
        if member := members.get(result.player):
            members[result.player] = replace(member, points=member.points + gained)
        elif result.player in departed:
            departed[result.player] += gained
    race = replace(race, results=tuple(results))
    room = match_play.add_race(room, race.id, judged.started_at + judged.duration_ms)
    return replace(room, members=members, departed=departed, race=race)
