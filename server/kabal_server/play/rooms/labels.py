"""What a room calls its players. A number is the player's own, and the room holds a copy."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from kabal_protocol.name_key import name_key
from kabal_server.play.races.outcomes import BOT, GHOST_OF
from kabal_server.play.rooms.room import Member, Room, Seat
from kabal_server.players.names import Shown, labels_for


def labels_of(room: Room, racers: Iterable[Member | Seat]) -> list[str]:
    listed = list(racers)
    return labels_for(
        (room.name_of(it) if it.player in room.made_up else it.label or it.name for it in listed),
        last={n for n, racer in enumerate(listed) if not _is_player(racer)},
    )


def namesakes_in(room: Room) -> list[str]:
    """The players who do not yet have labels that tell them apart."""
    by_label: dict[str, list[str]] = {}
    for member in filter(_is_player, room.members.values()):
        by_label.setdefault(name_key(member.label or member.name), []).append(member.player)
    return [player for same in by_label.values() if len(same) > 1 for player in same]


def relabelled(room: Room, shown: Mapping[str, Shown]) -> Room:
    for player, (_, label) in shown.items():
        member = room.members.get(player)
        # Unless they have been renamed since the label was read.
        if member and label.startswith(member.name):
            room = with_name(room, player, member.name, label)
    return room


def with_name(room: Room, player: str, name: str, label: str = "") -> Room:
    if member := room.members.get(player):
        room = room.with_name_noted(replace(member, name=name, label=label))
    race = room.race
    if race is None or (number := race.seat_of(player)) is None:
        return room
    seat = replace(race.seats[number], name=name, label=label)
    return replace(room, race=race.with_seat(number, seat))


def _is_player(racer: Member | Seat) -> bool:
    return not racer.player.startswith((BOT, GHOST_OF))
