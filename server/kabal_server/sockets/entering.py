"""The requests that put a socket in a room."""

from contextlib import suppress
from datetime import date

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire import requests as ask
from kabal_server.daily.daily import RULES
from kabal_server.daily.days import read_day
from kabal_server.rooms import lobby, opening, racing
from kabal_server.rooms.codes import read_code
from kabal_server.rooms.room import Room
from kabal_server.sockets.visit import Visit


async def join(visit: Visit, request: ask.Join) -> None:
    # Coming back is no guess, so a guesser on the same address cannot lock racers out.
    if request.code == visit.player.room:
        await visit.join(request.code, request.role, request.reconnect)
        return
    async with visit.node.quotas.guessing(visit.address):
        await visit.join(read_code(request.code), request.role, request.reconnect)


async def create_room(visit: Visit, request: ask.CreateRoom) -> None:
    room = opening.room_for_friends(visit.player, visit.node.store.now())
    room = lobby.configure(room, visit.player.id, request.rules, request.deal)
    await visit.join(await _create(visit, room))


async def practise(visit: Visit, request: ask.Practise) -> None:
    now = visit.node.store.now()
    room = opening.room_for_practice(visit.player, request.rules, request.deal, now)
    await _join_and_start(visit, await _create(visit, room))


async def race_ghost(visit: Visit, request: ask.RaceGhost) -> None:
    node = visit.node
    race = await node.archive.race(request.race)
    await node.daily.check_open(race)
    runner = opening.runner_in(race, request.seat)
    name = (await node.players.names([runner]))[runner]
    room = opening.room_for_ghost(visit.player, race, request.seat, name, node.store.now())
    await _join_and_start(visit, await _create(visit, room))


async def play_daily(visit: Visit, request: ask.PlayDaily) -> None:
    daily = visit.node.daily
    day = daily.today() if request.day is None else read_day(request.day)
    if day == daily.today():
        first = await daily.first_attempt(day, visit.player.id)
        if first is None:
            room = await _daily_room(visit, day, is_first=True)
            first = await daily.claim(day, visit.player.id, room)
        if first is None:
            raise Refused(Reason.NO_SUCH_DAY, "the day has just turned: ask again")
        if await _is_unfinished(visit, day, first):
            await daily.keep_secret(day, visit.player.id)
            await _join_and_start(visit, first)
            return
    await _join_and_start(visit, await _daily_room(visit, day, is_first=False))


async def _daily_room(visit: Visit, day: date, *, is_first: bool) -> str:
    node = visit.node
    deal = await node.daily.deal(day)
    now = node.store.now()
    return await _create(
        visit, opening.room_for_daily(visit.player, day, deal, RULES, now, is_first=is_first)
    )


async def _is_unfinished(visit: Visit, day: date, code: str) -> bool:
    with suppress(Refused):  # The room has expired, long after its race.
        room = await visit.node.rooms.refresh(code)
        is_ours = room.day == str(day) and room.host == visit.player.id
        return is_ours and (room.race is None or room.is_racing)
    return False


async def _create(visit: Visit, room: Room) -> str:
    await visit.node.quotas.rooms.spend(visit.player.id)
    return await visit.node.rooms.create(room)


async def _join_and_start(visit: Visit, code: str) -> None:
    await visit.join(code)
    await visit.node.starter.start(code, lambda room: racing.may_start(room, after=None))
