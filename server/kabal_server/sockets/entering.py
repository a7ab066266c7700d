"""The requests that put a socket in a room."""

from datetime import date

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire import requests as ask
from kabal_server.daily.attempts import first_attempts_room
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
    player = visit.player.id
    if day == daily.today() and await daily.first_attempt(day, player) is None:
        code = await _daily_room(visit, day, is_first=True)
        if not await daily.claim(day, player, code):
            raise Refused(Reason.NO_SUCH_DAY, "the day has just turned: ask again")
    first = await first_attempts_room(visit.node, day, player)
    # One that runs past midnight is resumed too, or practice would give hints for it.
    if first and (first.is_racing or (first.race is None and day == daily.today())):
        await daily.keep_secret(day, player)
        await _join_and_start(visit, first.code)
    else:
        await _join_and_start(visit, await _daily_room(visit, day, is_first=False))


async def _daily_room(visit: Visit, day: date, *, is_first: bool) -> str:
    node = visit.node
    deal = await node.daily.deal(day)
    now = node.store.now()
    return await _create(
        visit, opening.room_for_daily(visit.player, day, deal, RULES, now, is_first=is_first)
    )


async def _create(visit: Visit, room: Room) -> str:
    await visit.node.quotas.rooms.spend(visit.player.id)
    return await visit.node.rooms.create(room)


async def _join_and_start(visit: Visit, code: str) -> None:
    await visit.join(code)
    await visit.node.starter.start(code, lambda room: racing.may_start(room, after=None))
