"""Who is in a room, and what the host sets. Every transition is safe to repeat."""

from dataclasses import replace

from kabal_protocol import parse_deck
from kabal_protocol.bad_deck import BadDeck
from kabal_protocol.causes import Cause
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.requests import DealChoice
from kabal_protocol.wire.shapes import MOST_RACERS, BotLevel, Millis, Role, Rules
from kabal_server.play.deals.deal import Deal
from kabal_server.play.rooms import match_play, racing
from kabal_server.play.rooms.room import MOST_REMEMBERED, Member, Room

BOT_NAMES: dict[BotLevel, str] = {"beginner": "Nisse", "regular": "Troll", "expert": "Odin"}
_MOST_BOTS = 8  # Each run is worked out while the room waits for its countdown.
_LONGEST_SEED = 256


def join(
    room: Room,
    arrival: Member,
    role: Role | None,
    reconnect: bool,
    most_watchers: int,
    now: Millis,
    *,
    in_group: bool = False,
) -> Room:
    player = arrival.player
    known = room.members.get(player)
    if known is None:
        room, arrival = _admit(room, arrival, in_group)
    elif reconnect and known.tab != arrival.tab:
        raise Refused(Reason.SEAT_TAKEN)

    member = replace(
        known or arrival,
        name=arrival.name,
        label=arrival.label,
        kind=arrival.kind,
        tab=arrival.tab,
        socket=arrival.socket,
        lacks_draw_one=arrival.lacks_draw_one,
        joined_at=now,
        present_since=known.present_since if known and known.is_here else now,
        away_since=None,
        is_awaited=False,
        in_group=in_group,
    )
    if role and not room.mode.is_solo:
        member = replace(member, role=role)
    if known is None or known.role != member.role:
        room = _make_space(
            room, member.role, MOST_RACERS if member.role == "racer" else most_watchers
        )
    return racing.seat_if_expected(room.with_name_noted(member), player, now)


def refusal_of_newcomer(room: Room) -> str | None:
    """What `join` would say to a racer whom the room has never seen."""
    try:
        _admit(room, Member(player="", name=""), in_group=False)
        _make_space(room, "racer", MOST_RACERS)
    except Refused as refusal:
        return refusal.reason
    return None


def jump_in(room: Room, player: str, race: str) -> Room:
    """Take a seat in the running race. A watcher is a racer from then on."""
    member = room.member(player)
    if member.role != "racer":
        room = _make_space(room, "racer", MOST_RACERS).with_member(replace(member, role="racer"))
    return racing.take_seat(room, player, race)


def leave(room: Room, player: str, now: Millis) -> Room:
    room = racing.abandon(room, player, now).without_member(player)
    if player != room.host:
        return room
    # A watcher only ever stands in, so that the next racer to come can take over.
    racers = [member for member in possible_hosts(room) if member.role == "racer"]
    return replace(room, host=racers[0].player, stand_in=None) if racers else room


def possible_hosts(room: Room) -> list[Member]:
    """The best first: racers, then those who are here, people before programs, and by arrival."""
    return sorted(
        (m for m in room.members.values() if m.socket and m.player not in room.removed),
        key=lambda m: (m.role != "racer", not m.is_here, m.kind != "person", m.present_since),
    )


def hand_over(room: Room, by: str, player: str) -> Room:
    if player == room.acting_host:
        return room
    room.check_host_of_many(by)
    member = room.members.get(player)
    if member not in possible_hosts(room) or not (member.is_here and member.role == "racer"):
        raise Refused(Reason.CANNOT_HOST)
    if by != room.host and room.host in room.members:
        return replace(room, stand_in=player)  # A stand-in cannot give away the host's room.
    return replace(room, host=player, stand_in=None)


def lock(room: Room, by: str, locked: bool) -> Room:
    room.check_host_of_many(by)
    return replace(room, is_locked=locked)


def remove(room: Room, by: str, player: str, now: Millis) -> Room:
    """A racer in mid-race stays, muted, until the race closes: no host can remove a leader.

    A party is the host's own, so there a guest goes at once.
    """
    room.check_host_of_many(by)
    member = room.members.get(player)
    if member is None or player in room.removed:
        return room
    if player in (by, room.host):
        raise Refused(Reason.NOT_HOST, "a host leaves, and cannot be removed")
    # A group's member can walk back in, so a host cannot take their points either.
    if not (member.level or member.in_group):
        room = match_play.set_removed(room, player, removed=True)
        if room.running_match and room.is_party:
            return throw_out(room, player, now)
    race = room.race
    if race and race.closed_at is None and race.seat_of(player) is not None:
        return shut_out(room, player)
    return leave(room if member.level else shut_out(room, player), player, now)


def throw_out(room: Room, player: str, now: Millis) -> Room:
    """Take a player out of the room and off its screens, even in mid-race."""
    room = shut_out(leave(room, player, now), player)
    race = room.race
    if race is None or (number := race.seat_of(player)) is None:
        return room
    seat = replace(race.seats[number], name="", label="", is_out=True)
    return replace(room, race=race.with_seat(number, seat))


def shut_out(room: Room, player: str) -> Room:
    removed = (*_without(room.removed, player), player)
    return replace(room, removed=removed[-MOST_REMEMBERED:])


def readmit(room: Room, by: str, player: str) -> Room:
    """Undo a removal."""
    room.check_host_of_many(by)
    return _let_back_in(room, player)


def finish_removals(room: Room, now: Millis) -> Room:
    """Once no race is open."""
    for player in room.members.keys() & room.removed:
        if room.members[player].level:
            room = replace(room, removed=_without(room.removed, player))
        room = leave(room, player, now)
    return room


def configure(
    room: Room, by: str, rules: Rules | None, choice: DealChoice | None, *, owns_group: bool = False
) -> Room:
    room.check_host(by)
    if not room.mode.is_configurable:
        raise Refused(Reason.ROOM_PRIVATE)
    if (rules and rules != room.rules) or (choice and choice.source != "fresh"):
        room.check_unscheduled()
    if rules and rules != room.rules:
        # A party's rules go with it, so whoever changes them says nothing of the room's own.
        are_owners = room.has_owners_rules if room.is_party else owns_group
        room = replace(room, rules=rules, has_owners_rules=are_owners)
    if choice:
        room = replace(room, deal_source=choice.source, chosen_deal=deal_for(choice, room))
    return room


def give_help(room: Room, by: str, player: str, hints: bool, head_start: int) -> Room:
    _check_lobby(room, by)
    return room.with_member(replace(room.member(player), hints=hints, head_start=head_start))


def add_bot(room: Room, by: str, bot: str, level: BotLevel) -> Room:
    if bot in room.members:
        return room
    _check_lobby(room, by)
    if sum(member.level is not None for member in room.members.values()) >= _MOST_BOTS:
        raise Refused(Reason.ROOM_FULL, f"at most {_MOST_BOTS} bots")
    member = Member(player=bot, name=BOT_NAMES[level], kind="bot", level=level)
    return _make_space(room, "racer", MOST_RACERS).with_member(member)


def _admit(room: Room, arrival: Member, in_group: bool) -> tuple[Room, Member]:
    """Only removal from a group keeps one of its members out of its room."""
    player = arrival.player
    if player in room.removed and not in_group:
        raise Refused(Reason.REMOVED)
    if room.mode.is_solo:
        raise Refused(Reason.ROOM_PRIVATE)
    if room.is_locked and not in_group and player not in room.departed:
        raise Refused(Reason.ROOM_LOCKED)
    departed = dict(room.departed)
    arrival = replace(arrival, points=departed.pop(player, 0))
    return _let_back_in(replace(room, departed=departed), player), arrival


def _let_back_in(room: Room, player: str) -> Room:
    room = match_play.set_removed(room, player, removed=False)
    return replace(room, removed=_without(room.removed, player))


def _without(players: tuple[str, ...], player: str) -> tuple[str, ...]:
    return tuple(other for other in players if other != player)


def _check_lobby(room: Room, by: str) -> None:
    room.check_host_of_many(by)
    room.check_unscheduled()
    if room.is_racing:
        raise Refused(Reason.RACE_RUNNING)


def _make_space(room: Room, role: Role, most: int) -> Room:
    """Those who have gone stay listed until their place is needed."""
    others = [member for member in room.members.values() if member.role == role]
    if len(others) < most:
        return room
    seated = {seat.player for seat in room.race.seats} if room.race and room.is_racing else set()
    gone = [
        (member.away_since, member.player)
        for member in others
        if member.away_since is not None and member.player not in seated | {room.host}
    ]
    if not gone:
        raise Refused(Reason.ROOM_FULL, f"at most {most} {role}s")
    return room.without_member(min(gone)[1])


def deal_for(choice: DealChoice, room: Room) -> Deal | None:
    match choice.source:
        case "seed":
            if not 0 < len(choice.text) <= _LONGEST_SEED:
                detail = f"a seed has 1 to {_LONGEST_SEED} characters"
                cause = Cause("seed_length", {"most": _LONGEST_SEED})
                raise Refused(Reason.BAD_SEED, detail, [cause])
            return Deal.of_seed(choice.text)
        case "deck":
            try:
                return Deal(seed=None, line=" ".join(parse_deck(choice.text)))
            except BadDeck as bad:
                raise Refused(Reason.BAD_DECK, str(bad), bad.causes) from None
        case "repeat":
            if room.race is None:
                raise Refused(Reason.NO_RACE)
            return room.race.deal
        case "fresh":
            return None
