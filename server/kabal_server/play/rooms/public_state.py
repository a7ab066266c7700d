"""What members are told about their room, built field by field so that no card can be in it."""

from kabal_protocol.wire.events import MemberState, RaceState, RoomState, SeatState
from kabal_protocol.wire.matches import MatchState, UpcomingMatch
from kabal_server.play.kinds import challenge_in, public_kind
from kabal_server.play.races.match import Match
from kabal_server.play.races.outcomes import best_first
from kabal_server.play.races.ranking import Entrant, counting_of
from kabal_server.play.rooms import match_play, pausing, racing
from kabal_server.play.rooms.labels import labels_of
from kabal_server.play.rooms.room import Race, Room

_MOST_REMOVED_SHOWN = 20


def public_state_of(room: Room) -> RoomState:
    """Without the group's id, which lets its holder join: `RoomFrames` adds it for members."""
    members = room.members.values()
    next_kind = racing.kind_of_next_race(room)
    next_racers = [Entrant(it.player, it.kind) for it in members if it.role == "racer"]
    teams = room.teams.of if room.teams else {}
    singled_out = {id for id, name in room.made_up.items() if name.is_singled_out}
    return RoomState(
        code=room.code,
        kind=room.kind.on_the_wire,
        group=None,
        host=room.acting_host,
        rules=room.rules,
        deal=room.deal_source,
        members=[
            MemberState(
                player=member.player,
                name=room.name_of(member),
                label=label,
                role=member.role,
                kind=member.kind,
                level=member.level,
                away=member.away_since is not None,
                hints=member.hints,
                head_start=member.head_start,
                wants_rematch=member.wants_rematch,
                points=member.points,
                awaited=member.is_awaited,
                muted=member.player in room.removed,
                team=teams.get(member.player) if member.role == "racer" else None,
                name_replaced=member.player in singled_out,
                newness=member.newness,
            )
            for member, label in zip(members, labels_of(room, members), strict=True)
        ],
        match=_match_state_of(room, room.match) if room.match else None,
        next_match=room.next_match,
        upcoming=_upcoming_of(room),
        race=_race_state_of(room, room.race) if room.race else None,
        locked=room.is_locked,
        removed=[id for id in room.removed if id in room.departed][-_MOST_REMOVED_SHOWN:],
        next_unranked=next_kind.unranked,
        finding_deal=room.finding_deal_until is not None,
        next_counting=counting_of(next_kind, next_racers, room.running_match),
        made_up_names=room.made_up_language,
    )


def _match_state_of(room: Room, match: Match) -> MatchState:
    return MatchState(
        id=match.id,
        of=match.of,
        races=list(match.races),
        ended=match.ended_at is not None,
        handicaps=match.handicaps,
        scheduled=match.scheduled,
        next_race_at=match_play.next_race_at(room),
        waits_until=room.waits_until,
        teams=match.teams.count if match.teams else None,
        party=match.party,
        can_end=not match.scheduled,
    )


def _race_state_of(room: Room, race: Race) -> RaceState:
    labels = labels_of(room, race.seats)
    results = (
        racer.result(room.name_of(race.seats[racer.seat]), labels[racer.seat])
        for racer in best_first(race.results or ())
    )
    racers = race.results or [Entrant(seat.player, seat.kind, seat.late) for seat in race.seats]
    return RaceState(
        id=race.id,
        commitment=race.deal.commitment,
        rules=race.rules,
        **public_kind(race.kind),
        challenge=challenge_in(race.kind),
        starts_at=race.starts_at,
        ends_at=race.ends_at,
        seats=[
            SeatState(
                player=seat.player,
                name=room.name_of(seat),
                label=label,
                kind=seat.kind,
                late=seat.late,
                hints=seat.hints,
                opens_at=seat.opens_at,
                finish=seat.finish,
                finish_ms=seat.finish_ms,
                provisional=seat.provisional,
                out=seat.is_out,
            )
            for seat, label in zip(race.seats, labels, strict=True)
        ],
        results=None if race.results is None else list(results),
        can_pause=pausing.is_pausable(room),
        paused_at=race.paused_at,
        counting=counting_of(race.kind, racers, room.match),
    )


def _upcoming_of(room: Room) -> UpcomingMatch | None:
    if not (soon := room.upcoming):
        return None
    return UpcomingMatch(starts_at=soon.starts_at, races=soon.races, rules=room.planned_rules)
