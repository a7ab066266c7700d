"""A group's scheduled matches, and its calendar."""

import asyncio
from importlib import import_module

from aiohttp import web

from kabal_protocol.api.schedule import CalendarAddress, Rescheduling, Scheduling
from kabal_server.groups.group import Group
from kabal_server.runtime.cooperative import run_cooperatively
from kabal_server.web.access import open_to_strangers
from kabal_server.web.calls import Call, Reply, Routes
from kabal_server.web.routes.group_calls import group_and_player, group_and_viewer

routes = Routes()


@routes.add("GET", "/api/groups/{id}/schedule")
async def look(call: Call) -> Reply:
    """Gives the `GroupSchedule`."""
    group, _ = await group_and_viewer(call)
    return await call.floors.groups.schedules.page(group)


@routes.add("POST", "/api/groups/{id}/schedule")
async def add(call: Call) -> Reply:
    """For the owner.

    Takes a `Scheduling`, and gives the `ScheduledMatch`. A repeat plans nothing.
    """
    group, player = await group_and_player(call)
    wanted = await call.body(Scheduling)
    return await call.floors.groups.schedules.add(group, player.id, wanted)


@routes.add("PATCH", "/api/groups/{id}/schedule/{scheduled}")
async def move(call: Call) -> Reply:
    """For the owner. Takes a `Rescheduling`, and gives the `ScheduledMatch`."""
    group, player = await group_and_player(call)
    id, wanted = call["scheduled"], await call.body(Rescheduling)
    return await call.floors.groups.schedules.move(group, player.id, id, wanted)


@routes.add("DELETE", "/api/groups/{id}/schedule/{scheduled}")
async def cancel(call: Call) -> Reply:
    """For the owner. Calls the match off, and gives the `GroupSchedule`."""
    group, player = await group_and_player(call)
    schedules = call.floors.groups.schedules
    await schedules.cancel(group, player.id, call["scheduled"])
    return await schedules.page(group)


@routes.add("DELETE", "/api/groups/{id}/schedule/{scheduled}/starts/{starts_at:[0-9]{1,15}}")
async def skip(call: Call) -> Reply:
    """For the owner. Skips that next start, and gives the `GroupSchedule`."""
    group, player = await group_and_player(call)
    schedules, named = call.floors.groups.schedules, call.request.match_info
    await schedules.skip(group, player.id, named["scheduled"], int(named["starts_at"]))
    return await schedules.page(group)


@routes.add("GET", "/api/groups/{id}/calendar.ics")
async def calendar(call: Call) -> Reply:
    """Gives the planned matches as iCalendar.

    A moved match keeps its `UID` and gets a higher `SEQUENCE`. One that is called off stays as
    `CANCELLED`, among the latest 30 that are over.
    """
    group, _ = await group_and_viewer(call)
    return await _calendar(call, group)


@routes.add("POST", "/api/groups/{id}/calendar")
async def subscribe(call: Call) -> Reply:
    """For a member. Gives their secret `CalendarAddress`."""
    group, player = await group_and_player(call)
    return await _address(call, group, player.id)


@routes.add("DELETE", "/api/groups/{id}/calendar")
async def replace_address(call: Call) -> Reply:
    """For a member. Stops their `CalendarAddress`, and gives a new one."""
    group, player = await group_and_player(call)
    await call.floors.groups.subscriptions.revoke(group.id, player.id)
    return await _address(call, group, player.id)


@routes.add("GET", "/api/calendars/{secret:[0-9A-Za-z]{1,64}}.ics")
@open_to_strangers
async def members_calendar(call: Call) -> Reply:
    """Gives a group's iCalendar file to whoever has a member's secret address."""
    secret = call["secret"]
    # A calendar app keeps asking for an address that has stopped, and that is one guess.
    async with call.guessing(secret):
        group = await call.floors.groups.subscriptions.group_for(secret)
    return await _calendar(call, group)


async def _address(call: Call, group: Group, player: str) -> Reply:
    secret = await call.floors.groups.subscriptions.secret_for(group, player)
    return CalendarAddress(url=f"{call.caller.links_start}/api/calendars/{secret}.ics")


async def _calendar(call: Call, group: Group) -> Reply:
    link = f"{call.caller.links_start}/g/{group.members_link}"
    schedule, now = await call.floors.groups.schedules.of(group.id), call.floors.store.now()

    # Only now and off the loop, since icalendar is slow to load and most servers never need it.
    await asyncio.to_thread(import_module, "kabal_server.groups.planned.calendar_file")
    from kabal_server.groups.planned.calendar_file import calendar_file

    body = b"".join(await run_cooperatively(calendar_file(group.name, link, schedule, now)))
    return web.Response(body=body, content_type="text/calendar", charset="utf-8")
