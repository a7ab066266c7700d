"""Groups' schedules in the store: what an owner does to one, and what the group's room is told."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from zoneinfo import available_timezones

from pydantic import TypeAdapter

from kabal_protocol.api.schedule import GroupSchedule, Rescheduling, ScheduledMatch, Scheduling
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.groups import keys
from kabal_server.groups.group import Group
from kabal_server.groups.groups import Groups
from kabal_server.groups.planned.schedule import Booking, Schedule, week_id
from kabal_server.play.rooms import scheduled
from kabal_server.play.rooms.room import Upcoming
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.settings import DAY, Settings
from kabal_server.store import Script, Store, retry_on_conflict
from kabal_server.store.clock import Jump

_SAVE = Script(__file__, "save")
_JSON = TypeAdapter(Schedule)
_zones = cache(available_timezones)


class Schedules:
    def __init__(self, store: Store, settings: Settings, groups: Groups, rooms: Rooms) -> None:
        self._store = store
        self._zone = settings.timezone.key
        self._groups = groups
        self._rooms = rooms

    async def of(self, group: str) -> Schedule:
        stored = await self._store.call("GET", keys.schedule(group))
        return _JSON.validate_json(stored) if stored else Schedule()

    async def page(self, group: Group) -> GroupSchedule:
        room = await self._groups.room_of(group)
        match = room.scheduled_match if room else None
        return GroupSchedule(
            now=self._store.now(),
            matches=[booking.shown() for booking in (await self.of(group.id)).upcoming],
            running=match.id if match else None,
            zone=self._zone,
        )

    async def starting_within(self, ms: int) -> list[tuple[str, Booking]]:
        """Every group's matches that start between now and then, each with its group's id."""
        now = self._store.now()
        ids = await self._store.call("ZRANGEBYSCORE", keys.SCHEDULES_DUE, "-inf", now + ms)
        return [
            (group, booking)
            for group in map(bytes.decode, ids)
            if await self._store.call("EXISTS", keys.group(group))
            for booking in (await self.of(group)).upcoming
            if booking.next_at and now < booking.next_at <= now + ms
        ]

    async def add(self, group: Group, by: str, wanted: Scheduling) -> ScheduledMatch:
        _check_zone(wanted.zone)
        new = Booking(
            id=secrets.token_hex(8),
            first_at=wanted.starts_at,
            next_at=wanted.starts_at,
            races=wanted.races,
            weekly=wanted.weekly,
            zone=wanted.zone or self._zone,
            rules=wanted.rules,
            changed_at=self._store.now(),
        )
        schedule = await self._change_as(by, group, lambda it, now: it.added(new, now))
        return (schedule.twin_of(new) or new).shown()

    async def move(self, group: Group, by: str, id: str, wanted: Rescheduling) -> ScheduledMatch:
        _check_zone(wanted.zone)
        schedule = await self._change_as(by, group, lambda it, now: it.changed(id, wanted, now))
        return schedule.booking(id if wanted.only is None else week_id(id, wanted.only)).shown()

    async def cancel(self, group: Group, by: str, id: str) -> None:
        await self._change_as(by, group, lambda it, now: it.cancelled(id, now))

    async def skip(self, group: Group, by: str, id: str, starts_at: Millis) -> None:
        await self._change_as(by, group, lambda it, now: it.skipped(id, starts_at, now))

    async def undo(self, jump: Jump) -> None:
        for group in await self._store.call("ZRANGE", keys.SCHEDULES_DUE, 0, -1):
            with suppress(Refused):  # Its last member has left.
                await self.change(group.decode(), lambda it, now: it.without_jump(jump))

    async def refresh(self, group: str) -> None:
        """Tell the group's room what comes next, and note when the schedule is due."""
        await self.change(group, lambda schedule, now: schedule)

    async def change(
        self, group: str, transition: Callable[[Schedule, Millis], Schedule]
    ) -> Schedule:
        async def attempt() -> Schedule | None:
            was, now = await self._store.call("GET", keys.schedule(group)), self._store.now()
            schedule = transition(_JSON.validate_json(was) if was else Schedule(), now)
            # Daily at the least, so that the schedule of a group that has ended is cleared away.
            due = min([now + 1000 * DAY, *(it.next_at for it in schedule.bookings if it.next_at)])
            saved = await self._store.run(
                _SAVE,
                [keys.schedule(group), keys.SCHEDULES_DUE],
                *(was or b"", _JSON.dump_json(schedule) if schedule.bookings else b""),
                *(group, due),
            )
            return schedule if saved else None

        schedule = await retry_on_conflict(attempt)
        if schedule.bookings:
            await self._tell_room(group, schedule.next)
        return schedule

    async def _change_as(
        self, player: str, group: Group, transition: Callable[[Schedule, Millis], Schedule]
    ) -> Schedule:
        group.check_owner(player)
        return await self.change(group.id, transition)

    async def _tell_room(self, group: str, told: Booking | None) -> None:
        if room := await self._groups.room_of(await self._groups.get(group)):
            upcoming = upcoming_of(told)
            await self._rooms.change_if_open(room.code, lambda r, _: scheduled.expect(r, upcoming))
            # Another node may have changed the schedule, and told the room before this one did.
            if upcoming_of(latest := (await self.of(group)).next) != upcoming:
                await self._tell_room(group, latest)


def upcoming_of(booking: Booking | None) -> Upcoming | None:
    if booking is None or booking.next_at is None:
        return None
    return Upcoming(
        starts_at=booking.next_at,
        races=booking.races,
        rules=booking.rules,
        short_notice=booking.short_notice,
    )


def _check_zone(zone: str | None) -> None:
    if zone is not None and zone not in _zones():
        raise Refused(Reason.BAD_MESSAGE, "zone: name a time zone, such as Europe/Oslo")
