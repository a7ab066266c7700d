"""Starting scheduled matches. Every node looks for those that are due, and each starts once.

A match's id follows from its occurrence, and is noted in the schedule before the start. The step
that starts its first race also stores the match. So a node that takes over from a dead one, or
runs beside a slow one, finds either that match or a room that has had a new race since it looked.
"""

from dataclasses import dataclass, field, replace

from kabal_protocol.reasons import Reason, Refused
from kabal_server.groups import keys
from kabal_server.groups.group import Group
from kabal_server.groups.groups import Groups
from kabal_server.groups.planned.schedule import LATEST_START_MS, Booking, Schedule
from kabal_server.groups.planned.schedules import Schedules, upcoming_of
from kabal_server.play.floor import PlayFloor
from kabal_server.play.rooms import scheduled
from kabal_server.play.rooms.room import Room
from kabal_server.runtime.tasks import Tasks
from kabal_server.settings import Settings
from kabal_server.store import Store, claim_due
from kabal_server.store.shards import match_id_for


@dataclass(frozen=True, slots=True)
class Scheduler:
    store: Store
    settings: Settings
    schedules: Schedules
    groups: Groups
    play: PlayFloor
    _looking_at: set[str] = field(default_factory=set)
    """A start may wait for a deal for longer than its claim lasts."""

    async def sweep(self, tasks: Tasks) -> None:
        _, (due,) = await claim_due(self.store, [keys.SCHEDULES_DUE])
        for group in set(due) - self._looking_at:
            self._looking_at.add(group)
            tasks.spawn(self.look_at(group))

    async def look_at(self, id: str) -> None:
        """Take a group's next match one step on. Safe at any time, and on several nodes at once."""
        try:
            group, booking = await self.groups.get(id), (await self.schedules.of(id)).next
            if booking and booking.next_at and booking.next_at <= self.store.now():
                await self._note(group, booking, await self._step(group, booking))
            else:
                await self.schedules.refresh(id)
        except Refused as refusal:
            if refusal.reason == Reason.NO_SUCH_GROUP:
                await self.schedules.change(id, lambda schedule, now: Schedule())
            # Otherwise its room has just closed. The claim runs out.
        finally:
            self._looking_at.discard(id)

    async def _step(self, group: Group, booking: Booking) -> Booking:
        """The booking as it is to be next."""
        assert booking.next_at is not None
        now, room = self.store.now(), await self.groups.room_of(group)
        if now > booking.next_at + LATEST_START_MS or await self._has_started(booking):
            return booking.passed(now)
        if booking.due_since is None:
            return replace(booking, due_since=now)
        wait_ms = 1000 * self.settings.latecomer_seconds
        if room is None or not scheduled.is_any_here(room, group.members):
            return booking.passed(now) if now >= booking.due_since + wait_ms else booking
        id = match_id_for(room.code, booking.occurrence)
        if booking.match != id:
            return replace(booking, match=id)
        await self._start(room, group, booking, id)
        return booking.passed(now) if await self._has_started(booking) else booking

    async def _note(self, group: Group, old: Booking, new: Booking) -> None:
        await self.schedules.change(group.id, lambda schedule, now: schedule.replaced(old, new))
        if new != old:
            await self.look_at(group.id)

    async def _has_started(self, booking: Booking) -> bool:
        match = booking.match
        return bool(match and await self.store.call("EXISTS", self.store.shards.match(match)))

    async def _start(self, seen: Room, group: Group, booking: Booking, id: str) -> None:
        def is_still_due(room: Room) -> bool:
            has_no_new_race = (room.race and room.race.id) == (seen.race and seen.race.id)
            return has_no_new_race and room.upcoming == upcoming_of(booking)

        def is_wanted(room: Room) -> bool:
            is_ready = scheduled.is_clear(room) and scheduled.is_any_here(room, group.members)
            return is_ready and is_still_due(room)

        pause_ms = round(1000 * self.settings.match_pause_seconds)
        await self.play.rooms.change(
            seen.code, lambda r, now: scheduled.make_way(r, now) if is_still_due(r) else r
        )
        await self.play.starter.start(
            seen.code, is_wanted, first=lambda r, now: scheduled.begin(r, id, pause_ms, now)
        )
