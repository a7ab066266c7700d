"""Who is in a room, and what the host sets. Every transition is safe to repeat."""

from dataclasses import replace

from kabal_protocol import parse_deck
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.requests import DealChoice
from kabal_protocol.wire.shapes import MOST_RACERS, BotLevel, Millis, Role, Rules
from kabal_server.deals.deal import Deal
from kabal_server.rooms import racing
from kabal_server.rooms.room import Member, Room

_BOT_NAMES: dict[BotLevel, str] = {"beginner": "Nisse", "regular": "Troll", "expert": "Odin"}
_MOST_BOTS = 8  # Each run is worked out while the room waits for its countdown.
_LONGEST_SEED = 256
_MOST_REMOVED = 500


def join(
    room: Room, arrival: Member, role: Role | None, reconnect: bool, most_watchers: int, now: Millis
) -> Room:
    player = arrival.player
    if player in room.removed:
        raise Refused(Reason.REMOVED)
    known = room.members.get(player)
    if known is None and room.mode.is_solo:
        raise Refused(Reason.ROOM_PRIVATE)
    if known and reconnect and known.tab != arrival.tab:
        raise Refused(Reason.SEAT_TAKEN)

    member = replace(
        known or arrival,
        name=arrival.name,
        kind=arrival.kind,
        tab=arrival.tab,
        socket=arrival.socket,
        joined_at=now,
        present_since=known.present_since if known and known.is_here else now,
        away_since=None,
    )
    if role and not room.mode.is_solo:
        member = replace(member, role=role)
    if known is None or known.role != member.role:
        room = _make_space(
            room, member.role, MOST_RACERS if member.role == "racer" else most_watchers
        )
    return racing.seat_if_expected(room.with_member(member), player, now)


def leave(room: Room, player: str, now: Millis) -> Room:
    room = racing.abandon(room, player, now).without_member(player)
    if player != room.host:
        return room
    people = [member for member in room.members.values() if member.socket]
    heir = min(people, key=lambda m: (not m.is_here, m.present_since), default=None)
    return replace(room, host=heir.player, stand_in=None) if heir else room


def remove(room: Room, by: str, player: str, now: Millis) -> Room:
    _check_lobby(room, by)
    member = room.members.get(player)
    if member is None:
        return room
    if player in (by, room.host):
        raise Refused(Reason.NOT_HOST, "a host leaves, and cannot be removed")
    if member.socket:
        room = replace(room, removed=(*room.removed[-_MOST_REMOVED:], player))
    return leave(room, player, now)


def configure(room: Room, by: str, rules: Rules | None, choice: DealChoice | None) -> Room:
    room.check_host(by)
    if not room.mode.is_configurable:
        raise Refused(Reason.ROOM_PRIVATE)
    if rules:
        room = replace(room, rules=rules)
    if choice:
        room = replace(room, deal_source=choice.source, chosen_deal=_deal_for(choice, room))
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
    member = Member(player=bot, name=_BOT_NAMES[level], kind="bot", level=level)
    return _make_space(room, "racer", MOST_RACERS).with_member(member)


def _check_lobby(room: Room, by: str) -> None:
    room.check_host(by)
    if room.mode.is_solo:
        raise Refused(Reason.ROOM_PRIVATE)
    if room.is_racing:
        raise Refused(Reason.RACE_RUNNING)


def _make_space(room: Room, role: Role, most: int) -> Room:
    """Those who have gone keep their points until their place is needed."""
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


def _deal_for(choice: DealChoice, room: Room) -> Deal | None:
    match choice.source:
        case "seed":
            if not 0 < len(choice.text) <= _LONGEST_SEED:
                raise Refused(Reason.BAD_SEED, f"a seed has 1 to {_LONGEST_SEED} characters")
            return Deal.of_seed(choice.text)
        case "deck":
            try:
                return Deal(seed=None, line=" ".join(parse_deck(choice.text)))
            except ValueError as fault:
                raise Refused(Reason.BAD_DECK, str(fault)) from None
        case "repeat":
            if room.race is None:
                raise Refused(Reason.NO_RACE)
            return room.race.deal
        case "fresh":
            return None
