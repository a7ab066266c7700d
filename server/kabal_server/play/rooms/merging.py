"""Two players of a room turn out to be one.

The other's socket finds its member gone, and connects again. Its token now signs in as the kept
player, and if that player has been given its seat, it plays on where it was.
"""

from dataclasses import replace

from kabal_protocol.wire.shapes import Millis
from kabal_server.play.rooms import labels, lobby
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.teams import with_teams


def merged(room: Room, keep: str, other: str, name: str, now: Millis) -> Room:
    """Safe to repeat. `name` is the kept player's."""
    room = _inherited(room, keep, other)
    if _precedence(room, other) < _precedence(room, keep):
        room = _swapped(room, keep, other)
    if other in room.members or other in room.departed:
        room = _absorbed(room, keep, other, now)
    if other in room.removed and keep not in room.members:
        room = lobby.shut_out(room, keep)
    room = replace(room, removed=tuple(id for id in room.removed if id != other))
    return labels.with_name(labels.with_name(room, other, name), keep, name)


def _inherited(room: Room, keep: str, other: str) -> Room:
    """No merge undoes a made-up name, or moves the player who stays to another team."""
    if other in room.made_up:
        room = replace(room, made_up={keep: room.made_up[other]} | room.made_up)
    teams = room.teams
    if teams and other in teams.of and _precedence(room, other) < _precedence(room, keep):
        room = with_teams(room, replace(teams, of=teams.of | {keep: teams.of[other]}))
    return room


def _precedence(room: Room, player: str) -> tuple[int, bool, bool, bool]:
    """The lower stays: the earlier seat in a running race, or else whoever is most in the room."""
    seats = room.race.seats if room.race and room.is_racing else ()
    seat = next((n for n, seat in enumerate(seats) if seat.player == player), len(seats))
    member = room.members.get(player)
    return seat, not (member and member.is_here), member is None, player not in room.departed


def _swapped(room: Room, one: str, another: str) -> Room:
    def swap(id: str) -> str:
        return another if id == one else one if id == another else id

    race = room.race and replace(
        room.race,
        seats=tuple(replace(seat, player=swap(seat.player)) for seat in room.race.seats),
        expected=tuple(map(swap, room.race.expected)),
        results=room.race.results
        and tuple(replace(it, player=swap(it.player)) for it in room.race.results),
    )
    return replace(
        room,
        host=swap(room.host),
        stand_in=room.stand_in and swap(room.stand_in),
        members={swap(id): replace(it, player=swap(id)) for id, it in room.members.items()},
        departed={swap(id): points for id, points in room.departed.items()},
        removed=tuple(map(swap, room.removed)),
        race=race,
    )


def _absorbed(room: Room, keep: str, other: str, now: Millis) -> Room:
    """The kept player gets the other's points, and the room if the other was its host."""
    member = room.members.get(keep)
    if member and room.host == other:
        room = replace(room, host=keep, stand_in=None)
    room = lobby.leave(room, other, now)
    departed = dict(room.departed)
    points = departed.pop(other, 0)
    if member:
        room = room.with_member(replace(member, points=member.points + points))
    else:
        departed[keep] = departed.get(keep, 0) + points
    return replace(room, departed=departed)
