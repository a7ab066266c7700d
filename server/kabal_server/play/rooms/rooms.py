"""Changing a room: load it, decide in Python, store it by compare-and-set, and notify.

The transitions that wait on one room share a load and a save.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kabal_protocol.reasons import Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.rooms import idling, tvs
from kabal_server.play.rooms.codes import new_code
from kabal_server.play.rooms.match_play import end_if_abandoned
from kabal_server.play.rooms.presence import Presence
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.settling import judge, score_runs, settle
from kabal_server.play.rooms.stored import Change, Loaded, StoredRooms
from kabal_server.play.rooms.timers import advance, mark_presence
from kabal_server.runtime.cooperative import run_cooperatively
from kabal_server.store import Batches, SharedReads, retry_on_conflict

Transition = Callable[[Room, Millis], Room | Change]


class _Request(NamedTuple):
    transition: Transition
    reschedule: bool


class Rooms:
    def __init__(self, stored: StoredRooms, presence: Presence, archive: Archive) -> None:
        self._stored = stored
        self._presence = presence
        self._archive = archive
        self._changes = Batches[str, _Request, Room](self._change_together)
        self._peeks = SharedReads[Loaded]()
        self._one_search = asyncio.Lock()
        self.on_read: list[Callable[[Room], None]] = []
        """Told of each state that this node reads or writes, in order."""
        self.on_settled: list[Callable[[ArchivedRace], None]] = []

    async def create(self, room: Room) -> str:
        """Store a new room under a free code, in place of the one that it has."""
        while True:
            room = replace(room, code=new_code())
            if await self._stored.save(await self._stored.nothing_yet(room), Change(room)):
                return room.code

    async def peek(self, code: str) -> Room:
        return (await self._peeks.get(code, partial(self._stored.load, code))).room

    async def refresh(self, code: str, *, reschedule: bool = False) -> Room:
        """Bring a room up to the present."""
        return await self.change(code, lambda room, now: room, reschedule=reschedule)

    async def change(self, code: str, transition: Transition, *, reschedule: bool = False) -> Room:
        """Apply a transition exactly once. It is tried again if another node got there first."""
        return await self._changes.submit(code, _Request(transition, reschedule))

    async def change_if_open(self, code: str | None, transition: Transition) -> None:
        if code:
            with suppress(Refused):  # It has expired.
                await self.change(code, transition)

    async def change_all_that_name(self, players: Sequence[str], transition: Transition) -> None:
        """For what is rare, such as a new name. A room lists a player long after they have gone."""
        async with self._one_search:
            codes = await self._stored.naming(players)
        for code in codes:
            await self.change_if_open(code, transition)

    async def _change_together(self, code: str, requests: list[_Request]) -> list[Room | Exception]:
        latest, faults = await retry_on_conflict(lambda: self._try(code, requests))
        if idling.is_due(latest.room, latest.now):
            latest = await self._try_to_note_moves(latest) or latest  # Or else it stays due.
        while latest.room.awaits_settling:
            latest = await self._try_to_settle(latest) or self._notify(
                await self._stored.load(code)
            )
        return [fault or latest.room for fault in faults]

    async def _try(
        self, code: str, requests: list[_Request]
    ) -> tuple[Loaded, list[Exception | None]] | None:
        loaded = await self._stored.load(code)
        change, faults = self._apply(requests, loaded)
        room = end_if_abandoned(change.room, self._stored.idle_ms, loaded.now)
        reschedule = any(request.reschedule for request in requests[: len(faults)])
        latest: Loaded | None = loaded
        if reschedule or loaded.has_new_wins or room != loaded.room:
            latest = await self._stored.save(loaded, replace(change, room=room))
        return (self._notify(latest), faults) if latest else None

    def _apply(
        self, requests: list[_Request], loaded: Loaded
    ) -> tuple[Change, list[Exception | None]]:
        """As many as one save can hold, and what each of those raised."""
        now, stand_in_ms = loaded.now, self._stored.stand_in_ms
        room = advance(self._mark_presence(loaded.room, now), stand_in_ms, now)
        caught_up, change = room, Change(room)
        faults: list[Exception | None] = []
        for transition, _ in requests:
            try:
                outcome = transition(room, now)
            except Exception as fault:
                faults.append(fault)
                continue
            faults.append(None)
            change = outcome if isinstance(outcome, Change) else Change(outcome)
            if change.room is not room:
                room = advance(change.room, stand_in_ms, now)
            # A start, a close and a step of a match each store more than the room.
            if change is outcome or room.awaits_settling or room.match != loaded.room.match:
                break
        if room is not caught_up:
            room = advance(self._mark_presence(room, now), stand_in_ms, now)
        return replace(change, room=room), faults

    async def _try_to_note_moves(self, loaded: Loaded) -> Loaded | None:
        race = loaded.room.race
        assert race
        runs, _ = await self._archive.runs(race.id, range(len(race.seats)))
        room = advance(idling.note_moves(loaded.room, runs), self._stored.stand_in_ms, loaded.now)
        latest = await self._stored.save(loaded, Change(room))
        return latest and self._notify(latest)

    async def _try_to_settle(self, loaded: Loaded) -> Loaded | None:
        room, race = loaded.room, loaded.room.race
        assert race
        runs, _ = await self._archive.runs(race.id, range(len(race.seats)))
        scored = await run_cooperatively(score_runs(race, runs))
        archived = judge(room, race, scored, self._stored.shortest_ms)
        room = settle(room, race, archived)
        if not (latest := await self._stored.save(loaded, Change(room, archived=archived))):
            return None
        for listener in self.on_settled:
            listener(archived)
        return self._notify(latest)

    def _mark_presence(self, room: Room, now: Millis) -> Room:
        room = mark_presence(room, partial(self._presence.is_connected, room.code), now)
        return tvs.drop_closed(room, partial(self._presence.is_open, room.code))

    def _notify(self, latest: Loaded) -> Loaded:
        for listener in self.on_read:
            listener(latest.room)
        return latest
