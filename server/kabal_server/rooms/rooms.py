"""Changing a room: load it, decide in Python, store it by compare-and-set, and notify."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from kabal_protocol.reasons import Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.nodes.cooperative import run_cooperatively
from kabal_server.races.archive import Archive
from kabal_server.races.archived import ArchivedRace
from kabal_server.rooms import tvs
from kabal_server.rooms.codes import new_code
from kabal_server.rooms.match_play import end_if_abandoned
from kabal_server.rooms.presence import Presence
from kabal_server.rooms.room import Room
from kabal_server.rooms.settling import judge, score_run, settle
from kabal_server.rooms.stored import Change, Loaded, StoredRooms
from kabal_server.rooms.timers import advance, mark_presence
from kabal_server.store.contention import Locks, retry_on_conflict

Transition = Callable[[Room, Millis], Room | Change]


class Rooms:
    def __init__(self, stored: StoredRooms, presence: Presence, archive: Archive) -> None:
        self._stored = stored
        self._presence = presence
        self._archive = archive
        self._locks = Locks()
        self._one_search = asyncio.Lock()
        self.on_read: list[Callable[[Room], None]] = []
        """Told of each state that this node reads or writes, in order."""
        self.on_settled: list[Callable[[ArchivedRace], None]] = []

    async def create(self, room: Room) -> str:
        """Store a new room under a free code, in place of the one that it has."""
        while True:
            room = replace(room, code=new_code())
            if await self._stored.save(Loaded(room, now=0), Change(room)):
                return room.code

    async def peek(self, code: str) -> Room:
        return (await self._stored.load(code)).room

    async def refresh(self, code: str, *, reschedule: bool = False) -> Room:
        """Bring a room up to the present."""
        return await self.change(code, lambda room, now: room, reschedule=reschedule)

    async def change(self, code: str, transition: Transition, *, reschedule: bool = False) -> Room:
        """Apply a transition exactly once. It is tried again if another node got there first."""
        async with self._locks.at(code):
            room = await retry_on_conflict(lambda: self._try(code, transition, reschedule))
            while room.awaits_settling:
                room = await self._try_to_settle(code) or room
            return room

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

    async def _try(self, code: str, transition: Transition, reschedule: bool) -> Room | None:
        loaded = await self._stored.load(code)
        outcome = transition(self._catch_up(loaded.room, loaded.now), loaded.now)
        change = outcome if isinstance(outcome, Change) else Change(outcome)
        room = self._catch_up(change.room, loaded.now)
        room = end_if_abandoned(room, self._stored.idle_ms, loaded.now)
        must_save = reschedule or loaded.has_new_wins or room != loaded.room
        if must_save and not await self._stored.save(loaded, replace(change, room=room)):
            return None
        return self._notify(room)

    async def _try_to_settle(self, code: str) -> Room | None:
        loaded = await self._stored.load(code)
        room, race = loaded.room, loaded.room.race
        if race is None or not room.awaits_settling:
            return self._notify(room)
        runs, _ = await self._archive.runs(race.id, range(len(race.seats)))
        scored = await run_cooperatively(score_run(race, run) for run in runs)
        archived = judge(room, race, scored, self._stored.shortest_ms)
        room = settle(room, race, archived)
        if not await self._stored.save(loaded, Change(room, archived=archived)):
            return None
        for listener in self.on_settled:
            listener(archived)
        return self._notify(room)

    def _catch_up(self, room: Room, now: Millis) -> Room:
        room = mark_presence(room, partial(self._presence.is_connected, room.code), now)
        room = tvs.drop_closed(room, partial(self._presence.is_open, room.code))
        return advance(room, self._stored.stand_in_ms, now)

    def _notify(self, room: Room) -> Room:
        for listener in self.on_read:
            listener(room)
        return room
