"""A room in Redis: read with the clock, and replaced by compare-and-set.

Beside the room, its hash holds what commit.lua checks: the race's times, and for each unfinished
seat the socket that may move. A win removes that and leaves a `won:` field, which the next load
folds into the room, as it does `owed:`, the most that any seat is owed for a slow link.
`away` is the time away when it was saved, so a load moves it by any since.
"""

import json
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakValueDictionary

from pydantic import TypeAdapter

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.play import keys
from kabal_server.play.races.archived import ArchivedRace, pack_race
from kabal_server.play.races.match import pack_match
from kabal_server.play.races.runs import Run
from kabal_server.play.rooms import match_play, pausing, racing
from kabal_server.play.rooms.pubsub import RoomChanged, pack_messages
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.steps import moved
from kabal_server.play.rooms.timers import next_due
from kabal_server.settings import Settings
from kabal_server.store import Script, Store
from kabal_server.store.shards import in_every_shard, in_shard, new_race_id

_LOAD = Script(__file__, "load")
_SAVE = Script(__file__, "save")
_JSON = TypeAdapter(Room)
unpack_room = _JSON.validate_json


async def every_room(store: Store) -> AsyncIterator[tuple[str, bytes]]:
    """Each room's code and JSON. One may come twice."""
    async for found in store.scan(in_every_shard("room")):
        for key, stored in zip(found, await store.read_each("HGET", found, "room"), strict=True):
            if stored:
                yield in_shard(key)[1], stored


def seat_field(race: str, seat: int) -> str:
    return f"{race}:{seat}"


@dataclass(frozen=True, slots=True)
class Loaded:
    room: Room
    now: Millis
    version: str = ""
    has_new_wins: bool = False
    away_ms: int = 0
    """How far the running time is behind `now`."""


@dataclass(frozen=True, slots=True)
class Change:
    """A room's next state, with what must be stored in the same step."""

    room: Room
    runs_ahead: Mapping[int, Run] = field(default_factory=dict)
    """At a start: the runs of bots and ghosts, by seat."""
    archived: ArchivedRace | None = None
    """At settling. It takes the place of the records."""


class StoredRooms:
    def __init__(self, store: Store, settings: Settings, node: str) -> None:
        self._store = store
        self._settings = settings
        self._node = node
        self._parsed: WeakValueDictionary[bytes, Room] = WeakValueDictionary()
        """By its JSON, each room that this node still holds, so that it is not parsed again."""
        self.stand_in_ms = round(settings.stand_in_seconds * 1000)
        self.idle_ms = settings.idle_room_seconds * 1000
        self.shortest_ms = round(settings.min_ranked_seconds * 1000)

    async def load(self, code: str) -> Loaded:
        now, away_ms, back_at, flat = await self._fetch(code)
        if not flat:
            raise Refused(Reason.NO_SUCH_ROOM)
        fields = dict(zip(flat[::2], flat[1::2], strict=True))
        room = self._read(fields[b"room"])
        if step_ms := away_ms - int(fields.get(b"away", away_ms)):
            self._store.set_clock(now)  # Or it would be judged by the old time until the next beat.
            room = moved(room, step_ms, now)
        race = room.race
        if race and (owed_ms := int(fields.get(f"owed:{race.id}".encode(), 0))) > race.most_owed_ms:
            room = replace(room, race=(race := replace(race, most_owed_ms=owed_ms)))
        for name, time_ms in fields.items():
            if race and name.startswith(b"won:"):
                race = racing.finish(race, int(name.rpartition(b":")[2]), "won", int(time_ms))
        has_new_wins = race is not room.race
        room = replace(room, race=race) if has_new_wins else room
        room = pausing.interrupted(room, back_at) if step_ms > 0 else room
        return Loaded(room, now, fields[b"version"].decode(), has_new_wins, away_ms)

    async def nothing_yet(self, room: Room) -> Loaded:
        """What a new room is saved over."""
        now, away_ms, *_ = await self._fetch(room.code)
        return Loaded(room, now, away_ms=away_ms)

    async def naming(self, players: Sequence[str]) -> set[str]:
        """The codes of the rooms that hold any of these ids. It reads every room."""
        ids, rooms = [player.encode() for player in players], every_room(self._store)
        return {code async for code, stored in rooms if any(id in stored for id in ids)}

    async def save(self, was: Loaded, change: Change) -> Loaded | None:
        """What is stored now, or None if someone has changed the room since it was loaded."""
        room, archived, shards = change.room, change.archived, self._store.shards
        shard = shards.of_room(room.code)
        race = room.race.id if room.race else new_race_id(room.code)
        records = {seat: run.pack() for seat, run in change.runs_ahead.items()}
        if archived:
            records = dict.fromkeys(range(len(archived.racers)), b"")
        is_deserted = not room.has_people and room.host not in room.members and not room.is_racing
        # A race or a match is never left to expire: it ends when a node is next running.
        idle_at = None if room.is_racing or room.running_match else was.now + self.idle_ms
        due = None if is_deserted else self._next_due(room, was.now, idle_at)
        fields = ["away", was.away_ms, *_commit_fields(room)]
        fields += ["idle_at", idle_at - was.away_ms] if idle_at else []
        match = (match_play.end(room, was.now) if is_deserted else room).match
        match = match if match != was.room.match else None
        # Random, since a counter could repeat itself after a failover.
        version = secrets.token_hex(8)
        details = {
            "code": room.code,
            "race": race,
            "ended_match": match.id if match and match.ended_at is not None else False,
            "was": was.version,
            "version": version,
            "fields": [*map(str, fields)],
            "due": str(due - was.away_ms) if due else False,
            "deliver_at": str(was.now - was.away_ms + 1000),
            "archive_seconds": bool(archived and archived.is_abandoned_practice)
            and str(self._settings.abandoned_practice_seconds),
            "channels": [
                keys.channel(node) for node in (was.room.nodes | room.nodes) - {self._node}
            ],
            "message": pack_messages([RoomChanged(code=room.code)]).decode(),
        }
        saved = await self._store.run(
            _SAVE,
            [
                *(shards.room(room.code), shards.due(shard), shards.outbox(shard)),
                *(shards.race(race), shards.match(match.id if match else race)),
                self._store.beat_of(shard),
                *(shards.record(race, seat) for seat in records),
            ],
            json.dumps(details),
            b"" if is_deserted else self._write(room),
            pack_race(archived) if archived else b"",
            pack_match(match) if match else b"",
            *records.values(),
        )
        return replace(was, room=room, version=version, has_new_wins=False) if saved else None

    async def _fetch(self, code: str) -> Any:
        shards = self._store.shards
        beat = self._store.beat_of(shards.of_room(code))
        return await self._store.run(_LOAD, [shards.room(code), beat])

    def _read(self, stored: bytes) -> Room:
        return self._parsed.get(stored) or self._parsed.setdefault(stored, unpack_room(stored))

    def _write(self, room: Room) -> bytes:
        self._parsed[stored := _JSON.dump_json(room)] = room
        return stored

    def _next_due(self, room: Room, now: Millis, idle_at: Millis | None) -> Millis | None:
        moments = next_due(room, self.stand_in_ms, now), match_play.abandoned_at(room, self.idle_ms)
        return min(filter(None, (*moments, idle_at)), default=None)


def _commit_fields(room: Room) -> list[str | int]:
    race = room.race
    if race is None or race.closed_at is not None:
        return []
    fields: list[str | int] = ["starts_at", race.starts_at, "ends_at", race.ends_at]
    for number, seat in enumerate(race.seats):
        member = room.members.get(seat.player)
        if member and member.socket and not seat.finish and race.paused_at is None:
            fields += [seat_field(race.id, number), member.socket]
            fields += [f"opens:{seat_field(race.id, number)}", seat.opens_at]
    return fields
