"""The requests that put a socket in a room."""

from dataclasses import replace
from datetime import date

from kabal_protocol.wire import requests as ask
from kabal_protocol.wire.shapes import Rules
from kabal_server.contests.tries.tries import SLACK_MS, Contest
from kabal_server.play.kinds import Try
from kabal_server.play.rooms import lobby, opening, racing
from kabal_server.play.rooms.codes import read_code
from kabal_server.play.rooms.room import Room
from kabal_server.results.days import read_day
from kabal_server.web.sockets.session import Session


async def join(session: Session, request: ask.Join) -> None:
    # Coming back is no guess, so a guesser on the same address cannot lock racers out.
    if request.code == session.player.room:
        await session.join(request.code, request.role, request.reconnect)
        return
    async with session.floors.quotas.guessing(session.address):
        await session.join(read_code(request.code), request.role, request.reconnect)


async def create_room(session: Session, request: ask.CreateRoom) -> None:
    room = opening.room_for_friends(session.player, session.floors.store.now())
    room = lobby.configure(room, session.player.id, request.rules, request.deal)
    await session.join(await _create(session, request, room))


async def practise(session: Session, request: ask.Practise) -> None:
    now = session.floors.store.now()
    room = opening.room_for_practice(session.player, request.rules, request.deal, now)
    await _join_and_start(session, await _create(session, request, room))


async def race_ghost(session: Session, request: ask.RaceGhost) -> None:
    floors = session.floors
    race = await floors.play.archive.race(request.race)
    await floors.results.secrecy.check(race, "")  # Anyone may see the race that this makes.
    runner = opening.runner_in(race, request.seat)
    name = (await floors.results.racer_names.of([race])).shown[runner].name
    room = opening.room_for_ghost(session.player, race, request.seat, name, floors.store.now())
    await _join_and_start(session, await _create(session, request, room))


async def race_rival(session: Session, request: ask.RaceRival) -> None:
    floors, player = session.floors, session.player
    session.check_can_play(Rules(draw=request.draw))  # Before a rival's run is spent.

    async def create() -> str:
        await floors.quotas.rooms.spend(player.id)
        room = await floors.contests.rivals.room_for(player, floors.store.now(), request.draw)
        return await floors.play.rooms.create(room)

    await _join_and_start(session, await session.once(request, create))


async def play_daily(session: Session, request: ask.PlayDaily) -> None:
    day = await _day_asked_for(session, request)
    await _take_try(session, request, await session.floors.contests.daily.contest(day))


async def play_challenge(session: Session, request: ask.PlayChallenge) -> None:
    challenges = session.floors.contests.challenges
    await _take_try(
        session, request, await challenges.contest(request.challenge, session.player.id)
    )


async def _take_try(session: Session, request: ask.Request, contest: Contest) -> None:
    store, tries, player = session.floors.store, session.floors.contests.tries, session.player.id
    start_by = min(contest.closes_at, store.now() + SLACK_MS)
    if contest.may_try and await tries.code(contest.kind, player) is None:
        await tries.claim(contest, player, await _room_for(session, request, contest, contest.kind))
    first = await tries.own_room(contest.kind, player)
    # One that runs past the close is resumed too, or practice would give hints for it.
    if first and first.is_racing:
        code = first.code
    elif first and first.race is None and contest.may_try:
        await tries.claim(contest, player, code := first.code)  # Again, since it may be old.
    elif contest.may_practise:
        code = await _room_for(session, request, contest, replace(contest.kind, is_first=False))
    else:
        raise contest.too_late()

    def may_start(room: Room) -> bool:
        # An outage can lie between a claim and its start, and the cards be out by now.
        if room.race is None and not room.kind.unranked and store.now() >= start_by:
            raise contest.too_late()
        return racing.may_start(room, after=None)

    await session.join(code)
    await session.floors.play.starter.start(code, may_start)


async def _day_asked_for(session: Session, request: ask.PlayDaily) -> date:
    """Today is the day on which the request first came, however much later it is sent again."""
    floors, name = session.floors, session.name_of(request)
    today = floors.contests.daily.today()
    if request.day is not None:
        return read_day(request.day, today)
    if name is None:
        return today
    day, _, asked = (await floors.players.daily_request(session.player.id)).partition(" ")
    if asked == name:
        return min(date.fromisoformat(day), today)
    await floors.players.update(session.player.id, daily_request=f"{today} {name}")
    return today


async def _room_for(session: Session, request: ask.Request, contest: Contest, kind: Try) -> str:
    now = session.floors.store.now()
    room = opening.room_for_try(session.player, kind, contest.deal, contest.rules, now)
    return await _create(session, request, room)


async def _create(session: Session, request: ask.Request, room: Room) -> str:
    session.check_can_play(room.rules)  # Before a try is spent.

    async def create() -> str:
        if not room.kind.is_contest:
            await session.floors.contests.challenges.check_not_secret(room.chosen_deal, room.host)
        await session.floors.quotas.rooms.spend(session.player.id)
        return await session.floors.play.rooms.create(room)

    return await session.once(request, create)


async def _join_and_start(session: Session, code: str) -> None:
    await session.join(code)
    await session.floors.play.starter.start(code, lambda room: racing.may_start(room, after=None))
