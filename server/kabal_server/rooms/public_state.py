"""What members are told about their room, built field by field so that no card can be in it."""

from kabal_protocol.wire.events import MemberState, RaceState, RoomState, SeatState
from kabal_server.players.names import labels_for
from kabal_server.rooms.room import Race, Room


def public_state_of(room: Room) -> RoomState:
    members = room.members.values()
    return RoomState(
        code=room.code,
        kind=room.kind,
        group=room.group,
        host=room.acting_host,
        rules=room.rules,
        deal=room.deal_source,
        members=[
            MemberState(
                player=member.player,
                name=member.name,
                label=label,
                role=member.role,
                kind=member.kind,
                level=member.level,
                away=member.away_since is not None,
                hints=member.hints,
                head_start=member.head_start,
                wants_rematch=member.wants_rematch,
                points=member.points,
            )
            for member, label in zip(members, labels_for(m.name for m in members), strict=True)
        ],
        race=_race_state_of(room.race) if room.race else None,
    )


def _race_state_of(race: Race) -> RaceState:
    return RaceState(
        id=race.id,
        commitment=race.deal.commitment,
        rules=race.rules,
        unranked=race.unranked,
        day=race.day,
        starts_at=race.starts_at,
        ends_at=race.ends_at,
        seats=[
            SeatState(
                player=seat.player,
                name=seat.name,
                label=label,
                kind=seat.kind,
                late=seat.late,
                hints=seat.hints,
                opens_at=seat.opens_at,
                finish=seat.finish,
                finish_ms=seat.finish_ms,
            )
            for seat, label in zip(race.seats, labels_for(s.name for s in race.seats), strict=True)
        ],
        results=None if race.results is None else list(race.results),
    )
