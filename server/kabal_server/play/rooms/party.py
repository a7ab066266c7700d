"""What makes a match a party: its rules, and that nobody waits for someone who has gone."""

from dataclasses import replace

from kabal_protocol.wire.shapes import Millis, Rules
from kabal_server.play.rooms.room import Room

RULES = Rules(draw=1, difficulty="easy", time_limit=240)
AWAY_MS = 15_000
"""How long a race stays open for the absent alone: enough to unlock a phone, or to reconnect."""


def with_its_rules(room: Room) -> Room:
    """They hold from when a party is chosen until something else is. The host may change them."""
    before = room.rules_before_party
    if room.is_party and before is None:
        room = replace(room, deal_source="fresh", chosen_deal=None)
        return replace(room, rules=RULES, rules_before_party=room.rules)
    if before and not room.is_party:
        return replace(room, rules=before, rules_before_party=None)
    return room


def needs_no_stand_in(room: Room) -> bool:
    """A party goes on by itself, so a teacher's locked phone puts no pupil in charge of it."""
    return bool(room.running_match and room.is_party and room.host in room.members)


def race_ends_at(room: Room) -> Millis | None:
    """Set once all who are present are done."""
    race = room.race
    if not (room.running_match and room.is_party and race and race.closed_at is None):
        return None
    done, gone = [], []
    for seat in race.seats:
        member = room.members.get(seat.player)
        if member is None or seat.plan:
            continue
        if member.is_here and not seat.finish:
            return None
        if member.is_here:
            done.append(member.present_since)
        elif not seat.finish:
            gone.append(member.away_since or 0)
    # After a restart, the first to be back has to give the others their time.
    return max(min(done), *gone) + AWAY_MS if done and gone else None
