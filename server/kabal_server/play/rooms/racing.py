"""A race from its start to its close. Every transition is safe to repeat."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import MOST_RACERS, DealSource, Finish, Millis, Unranked
from kabal_server.play.deals.deal import Deal
from kabal_server.play.kinds import Friends, Ghost, Kind, Try
from kabal_server.play.rooms.match_play import players_here
from kabal_server.play.rooms.pausing import resumed
from kabal_server.play.rooms.room import Member, Plan, Race, Room, Seat

_LAST_MINUTE = 60_000
_UNRANKED_BY_SOURCE: dict[DealSource, Unranked] = {
    "seed": "typed_seed",
    "deck": "pasted_deck",
    "repeat": "repeated_deal",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Lineup:
    """What a start needs that the room cannot work out by itself."""

    race: str
    deal: Deal
    countdown_ms: int
    first_move_ms: int | None = None
    plans: Mapping[str, Plan] = field(default_factory=dict)
    """For each added bot or ghost."""


def may_start(room: Room, after: str | None) -> bool:
    """False when the race that was asked for has been started already."""
    if room.race and room.race.id != after:
        return False
    if room.is_racing:
        raise Refused(Reason.RACE_RUNNING)
    if not any(member.is_here and member.role == "racer" for member in room.members.values()):
        raise Refused(Reason.NO_RACERS)
    if room.waits_until:
        room.check_unscheduled()
    return True


def kind_of_next_race(room: Room) -> Kind:
    if not isinstance(room.kind, Friends):
        return room.kind
    if room.is_party:
        return Friends(unranked="party")
    racers = (member for member in room.members.values() if member.role == "racer")
    helped = any(member.hints or member.head_start for member in racers)
    why = _UNRANKED_BY_SOURCE.get(room.deal_source, "helped" if helped else None)
    return Friends(unranked=why)


def as_kind(room: Room, kind: Kind) -> Room:
    """For a try that turns out not to count."""
    race = room.race and replace(room.race, kind=kind, fresh_deal=False)
    return replace(room, kind=kind, race=race)


def start(room: Room, lineup: Lineup, now: Millis) -> Room:
    racers = [member for member in room.members.values() if member.role == "racer"]
    seated = [member for member in racers if member.is_here or member.player in lineup.plans]
    if room.rules.draw == 1:  # The rule may have come with this start, before they were sent out.
        seated = [member for member in seated if not member.lacks_draw_one]
        if not any(member.is_here for member in seated):
            raise Refused(Reason.UPGRADE_FOR_DRAW_ONE, "no racer's client has `draw_one`")
    starts_at = now + lineup.countdown_ms
    # The help of someone who is away counts too, since the lobby has shown it.
    longest_head_start = max(member.head_start for member in racers)
    last_opens_at = starts_at + 1000 * longest_head_start
    race = Race(
        id=lineup.race,
        deal=lineup.deal,
        rules=room.rules.model_copy(update={"difficulty": lineup.deal.difficulty}),
        kind=kind_of_next_race(room),
        starts_at=starts_at,
        # A head start is extra time, so that it can never leave the others with none.
        ends_at=last_opens_at + 1000 * room.rules.time_limit,
        seats=tuple(
            _seat(member, last_opens_at - 1000 * member.head_start, lineup.plans.get(member.player))
            for member in seated
        ),
        expected=tuple(m.player for m in racers if m.away_since is not None),
        longest_head_start=longest_head_start,
        fresh_deal=_has_fresh_deal(room),
        first_move_ms=lineup.first_move_ms if room.running_match else None,
    )
    members = {id: replace(member, wants_rematch=False) for id, member in room.members.items()}
    return replace(room, race=race, members=members, deal_source="fresh", chosen_deal=None)


def seat_if_expected(room: Room, player: str, now: Millis) -> Room:
    """An ordinary seat for a phone that was locked at the start, or an arrival in the countdown.

    In a party, anyone later is dealt in too.
    """
    race = room.race
    if race is None or race.closed_at is not None or race.seat_of(player) is not None:
        return room
    is_late = player not in race.expected and now >= race.starts_at
    if is_late and not (room.running_match and room.is_party):
        return room
    if room.member(player).role != "racer" or len(race.seats) >= MOST_RACERS:
        return room
    return _add_seat(room, race, player, late=is_late)


def take_seat(room: Room, player: str, race_id: str) -> Room:
    race = room.running_race(race_id)
    if race.seat_of(player) is not None:
        return room
    if len(race.seats) >= MOST_RACERS:
        raise Refused(Reason.ROOM_FULL, f"at most {MOST_RACERS} racers")
    return _add_seat(room, race, player, late=True)


def give_up(room: Room, player: str, race_id: str, now: Millis) -> Room:
    race = room.race
    number = race.seat_of(player) if race and race.id == race_id else None
    if race and number is not None and race.seats[number].finish == "gave_up":
        return room
    race = room.running_race(race_id)
    if number is None:
        raise Refused(Reason.NO_SEAT)
    if race.seats[number].finish:
        raise Refused(Reason.ALREADY_FINISHED)
    if now < race.starts_at:
        raise Refused(Reason.NOT_STARTED)
    return abandon(room, player, now)


def abandon(room: Room, player: str, now: Millis) -> Room:
    """Give up the player's unfinished seat, if there is one."""
    race = room.race
    number = race.seat_of(player) if race and race.closed_at is None else None
    if race is None or number is None or race.seats[number].finish:
        return room
    race = resumed(race, now)
    return replace(room, race=finish(race, number, "gave_up", max(0, now - race.starts_at)))


def note_hint(room: Room, race_id: str, number: int) -> Room:
    race = room.race
    if race is None or race.id != race_id or race.seats[number].finish:
        return room
    return replace(room, race=race.with_seat(number, replace(race.seats[number], used_hint=True)))


def finish(race: Race, number: int, how: Finish, time_ms: int) -> Race:
    provisional = how == "won" and race.most_owed_ms > 0
    seat = replace(race.seats[number], finish=how, finish_ms=time_ms, provisional=provisional)
    return race.with_seat(number, seat)


def call_last_minute(
    room: Room, by: str, race_id: str, now: Millis, *, owns_group: bool = False
) -> Room:
    if not owns_group:
        room.check_host(by)
    race = room.running_race(race_id)
    if now < race.starts_at:
        raise Refused(Reason.NOT_STARTED)
    return replace(room, race=in_last_minute(resumed(race, now), now))


def in_last_minute(race: Race, now: Millis) -> Race:
    all_dealt = max(now, *(seat.opens_at for seat in race.seats))
    return replace(race, ends_at=min(race.ends_at, all_dealt + _LAST_MINUTE))


def ask_rematch(room: Room, player: str, after: str) -> Room:
    room.check_may_race_again()
    if room.race is None:
        raise Refused(Reason.NO_RACE)
    if room.race.id != after:
        return room
    if room.is_racing:
        raise Refused(Reason.RACE_RUNNING)
    return room.with_member(replace(room.member(player), wants_rematch=True))


def withdraw_vote(room: Room, player: str) -> Room:
    return room.with_member(replace(room.member(player), wants_rematch=False))


def rematch_agreed(room: Room) -> bool:
    here = players_here(room)
    awaited = [it for it in room.members.values() if it.role == "racer" and it.is_awaited]
    return bool(here) and not room.waits_until and all(it.wants_rematch for it in here + awaited)


def _has_fresh_deal(room: Room) -> bool:
    if isinstance(room.kind, Try):
        return room.kind.is_first
    return room.deal_source == "fresh" and not isinstance(room.kind, Ghost)


def _add_seat(room: Room, race: Race, player: str, *, late: bool) -> Room:
    member = room.member(player)
    # Help would make a ranked race unranked, which is too late to say now.
    head_start = 0 if late else min(member.head_start, race.longest_head_start)
    last_opens_at = max(
        race.starts_at + 1000 * race.longest_head_start, *(s.opens_at for s in race.seats)
    )
    seat = replace(
        _seat(member, last_opens_at - 1000 * head_start),
        late=late,
        hints=member.hints and race.kind.unranked is not None,
    )
    expected = tuple(other for other in race.expected if other != player)
    return replace(room, race=replace(race, seats=(*race.seats, seat), expected=expected))


def _seat(member: Member, opens_at: Millis, plan: Plan | None = None) -> Seat:
    return Seat(
        player=member.player,
        name=member.name,
        label=member.label,
        kind=member.kind,
        opens_at=opens_at,
        hints=member.hints,
        plan=plan,
    )
