"""What each request does."""

import secrets
from typing import assert_never

from kabal_protocol import Game
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.tips import hint
from kabal_protocol.wire import requests as ask
from kabal_protocol.wire.events import Done, Reaction, TableState
from kabal_protocol.wire.shapes import Hint
from kabal_server.races.archived import BOT
from kabal_server.rooms import lobby, racing
from kabal_server.rooms.room import Room
from kabal_server.sockets import entering
from kabal_server.sockets.table import snapshot_of
from kabal_server.sockets.visit import Visit


async def answer(visit: Visit, request: ask.AnyRequest) -> Done:
    concerns_the_game = not isinstance(request, ask.Ping | ask.React)
    if visit.table and concerns_the_game:
        await visit.table.all_stored()  # A request never overtakes a move.
    found = await _carry_out(visit, request)
    if visit.table and concerns_the_game:
        await visit.table.deal()
    if visit.audience:
        visit.audience.catch_up(visit.outlet)
    return Done(
        id=request.id,
        now=visit.node.store.now(),
        code=visit.audience.room.code if visit.audience else None,
        hint=found if isinstance(found, Hint) else None,
        table=found if isinstance(found, TableState) else None,
    )


async def _carry_out(visit: Visit, request: ask.AnyRequest) -> Hint | TableState | None:
    me, change = visit.player.id, visit.change_room
    match request:
        case ask.Ping():
            pass
        case ask.CreateRoom():
            await entering.create_room(visit, request)
        case ask.Practise():
            await entering.practise(visit, request)
        case ask.PlayDaily():
            await entering.play_daily(visit, request)
        case ask.RaceGhost():
            await entering.race_ghost(visit, request)
        case ask.Join():
            await entering.join(visit, request)
        case ask.Leave():
            await visit.leave()
        case ask.Configure(rules=rules, deal=deal):
            await change(lambda room, now: lobby.configure(room, me, rules, deal))
        case ask.GiveHelp(player=player, hints=hints, head_start=seconds):
            await change(lambda room, now: lobby.give_help(room, me, player, hints, seconds))
        case ask.AddBot(level=level):
            bot = BOT + secrets.token_hex(4)
            await change(lambda room, now: lobby.add_bot(room, me, bot, level))
        case ask.Remove(player=player):
            await change(lambda room, now: lobby.remove(room, me, player, now))
        case ask.Start(after=after):
            await visit.node.quotas.races.spend(me)
            await _start(visit, after)
        case ask.Rematch(after=ended):
            await visit.node.quotas.races.spend(me)
            room = await change(lambda room, now: racing.ask_rematch(room, me, ended))
            await visit.node.starter.start_if_agreed(room)
        case ask.LastMinute(race=race):
            await change(lambda room, now: racing.call_last_minute(room, me, race, now))
        case ask.TakeSeat(race=race):
            await change(lambda room, now: racing.take_seat(room, me, race))
        case ask.GiveUp(race=race):
            await change(lambda room, now: racing.give_up(room, me, race, now))
        case ask.AskHint(race=race):
            return await _hint(visit, race)
        case ask.SeeTable(race=race, seat=seat):
            return await _rivals_table(visit, race, seat)
        case ask.React(emoji=emoji):
            visit.in_room().react(Reaction(player=me, emoji=emoji))
        case _:
            assert_never(request)
    return None


async def _start(visit: Visit, after: str | None) -> None:
    def is_wanted(room: Room) -> bool:
        room.check_host(visit.player.id)
        room.check_may_race_again()
        return racing.may_start(room, after)

    await visit.node.starter.start(visit.in_room().room.code, is_wanted)


async def _hint(visit: Visit, race: str) -> Hint | None:
    table = visit.table_in(race)
    if not table.race.seats[table.seat].hints:
        raise Refused(Reason.HINTS_OFF)
    return hint((await table.game()).view())


async def _rivals_table(visit: Visit, race_id: str, seat: int) -> TableState:
    own = visit.table_in(race_id)
    race = own.race
    if race.unranked is None or race.day or not race.seats[own.seat].finish:
        raise Refused(Reason.TABLES_HIDDEN)
    if seat >= len(race.seats):
        raise Refused(Reason.NO_SEAT)
    (run,), now = await visit.node.archive.runs(race.id, [seat])
    if now < race.seats[seat].opens_at:
        raise Refused(Reason.NOT_STARTED)
    so_far = run.before(now - race.starts_at + 1)
    return snapshot_of(Game(race.deal.deck, so_far.moves), race.id, seat, resend=False)
