"""A group's scheduled matches, and its calendar."""

import asyncio

from aiohttp import web

from kabal_protocol.api.schedule import CalendarAddress, Rescheduling, Scheduling
from kabal_server.groups.group import Group
from kabal_server.players.players import hash_of
from kabal_server.web.access import open_to_strangers
from kabal_server.web.calls import body_of, caller, floors_of, reply
from kabal_server.web.routes.group_calls import group_and_player, group_and_viewer

routes = web.RouteTableDef()


@routes.get("/api/groups/{id}/schedule")
async def look(request: web.Request) -> web.Response:
    """Gives the `GroupSchedule`."""
    group, _ = await group_and_viewer(request)
    return reply(await floors_of(request).groups.schedules.page(group))


@routes.post("/api/groups/{id}/schedule")
async def add(request: web.Request) -> web.Response:
    """For the owner.

    Takes a `Scheduling`, and gives the `ScheduledMatch`. A repeat plans nothing.
    """
    group, player = await group_and_player(request)
    wanted = await body_of(request, Scheduling)
    return reply(await floors_of(request).groups.schedules.add(group, player.id, wanted))


@routes.patch("/api/groups/{id}/schedule/{scheduled}")
async def move(request: web.Request) -> web.Response:
    """For the owner. Takes a `Rescheduling`, and gives the `ScheduledMatch`."""
    group, player = await group_and_player(request)
    id, wanted = request.match_info["scheduled"], await body_of(request, Rescheduling)
    return reply(await floors_of(request).groups.schedules.move(group, player.id, id, wanted))


@routes.delete("/api/groups/{id}/schedule/{scheduled}")
async def cancel(request: web.Request) -> web.Response:
    """For the owner. Calls the match off, and gives the `GroupSchedule`."""
    group, player = await group_and_player(request)
    schedules = floors_of(request).groups.schedules
    await schedules.cancel(group, player.id, request.match_info["scheduled"])
    return reply(await schedules.page(group))


@routes.delete("/api/groups/{id}/schedule/{scheduled}/starts/{starts_at:[0-9]{1,15}}")
async def skip(request: web.Request) -> web.Response:
    """For the owner. Skips that next start, and gives the `GroupSchedule`."""
    group, player = await group_and_player(request)
    schedules, named = floors_of(request).groups.schedules, request.match_info
    await schedules.skip(group, player.id, named["scheduled"], int(named["starts_at"]))
    return reply(await schedules.page(group))


@routes.get("/api/groups/{id}/calendar.ics")
async def calendar(request: web.Request) -> web.Response:
    """Gives the planned matches as iCalendar.

    A moved match keeps its `UID` and gets a higher `SEQUENCE`. One that is called off stays as
    `CANCELLED`, among the latest 30 that are over.
    """
    group, _ = await group_and_viewer(request)
    return await _calendar(request, group, request.match_info["id"])


@routes.post("/api/groups/{id}/calendar")
async def subscribe(request: web.Request) -> web.Response:
    """For a member. Gives their secret `CalendarAddress`."""
    group, player = await group_and_player(request)
    return await _address(request, group, player.id)


@routes.delete("/api/groups/{id}/calendar")
async def replace_address(request: web.Request) -> web.Response:
    """For a member. Stops their `CalendarAddress`, and gives a new one."""
    group, player = await group_and_player(request)
    await floors_of(request).groups.subscriptions.revoke(group.id, player.id)
    return await _address(request, group, player.id)


@routes.get("/api/calendars/{secret:[0-9A-Za-z]{1,64}}.ics")
@open_to_strangers
async def members_calendar(request: web.Request) -> web.Response:
    """Gives a group's iCalendar file to whoever has a member's secret address."""
    floors, secret = floors_of(request), request.match_info["secret"]
    # A calendar app keeps asking for an address that has stopped, and that is one guess.
    async with floors.quotas.guessing(caller(request).address, hash_of(secret)):
        group = await floors.groups.subscriptions.group_for(secret)
    return await _calendar(request, group, group.id)


async def _address(request: web.Request, group: Group, player: str) -> web.Response:
    secret = await floors_of(request).groups.subscriptions.secret_for(group, player)
    return reply(CalendarAddress(url=f"{caller(request).links_start}/api/calendars/{secret}.ics"))


async def _calendar(request: web.Request, group: Group, key: str) -> web.Response:
    floors, link = floors_of(request), f"{caller(request).links_start}/g/{key}"
    schedule, now = await floors.groups.schedules.of(group.id), floors.store.now()

    def write() -> bytes:
        # Here and off the loop, since icalendar is slow to load and most servers never need it.
        from kabal_server.groups.planned.calendar_file import calendar_file

        return calendar_file(group.name, link, schedule, now)

    body = await asyncio.to_thread(write)
    return web.Response(body=body, content_type="text/calendar", charset="utf-8")
