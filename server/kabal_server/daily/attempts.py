"""How a player's first attempts stand. Looking starts none, and shows no card."""

from contextlib import suppress
from datetime import date

from kabal_protocol.api.daily import Attempt
from kabal_protocol.api.players import Streak
from kabal_protocol.reasons import Refused
from kabal_server.daily.streaks import ONE_DAY, streak_in
from kabal_server.leaderboards.boards import Board
from kabal_server.leaderboards.standings import Standings
from kabal_server.nodes.services import Services
from kabal_server.rooms.room import Room


async def first_attempts_room(node: Services, day: date, player: str) -> Room | None:
    """None before the attempt, and once its room has closed."""
    if code := await node.daily.first_attempt(day, player):
        with suppress(Refused):
            room = await node.rooms.refresh(code)
            # A closed room's code can be given out again.
            return room if (room.day, room.host) == (str(day), player) else None
    return None


async def attempt_of(node: Services, standings: Standings, day: date, player: str) -> Attempt:
    board = Board.daily(day)
    (result,) = await standings.runs([board], player)
    if result is None and (room := await first_attempts_room(node, day, player)):
        if room.race is None or room.is_racing:
            return Attempt(state="running", room=room.code)
        # The results screen asks at once, and should not have to wait for the outbox.
        await node.count_result(await node.archive.race(room.race.id))
        (result,) = await standings.runs([board], player)
    if result is None:
        return Attempt()
    return Attempt(state="ended", result=result, rank=await standings.rank(board, player))


async def streak_of(node: Services, standings: Standings, player: str) -> Streak:
    today = node.daily.today()
    spans_midnight = (await attempt_of(node, standings, today - ONE_DAY, player)).state == "running"
    days = await node.store.call("HGETALL", standings.keys.days(player))
    played = {date.fromisoformat(day.decode()) for day, cards in days.items() if int(cards)}
    return streak_in(played, today - ONE_DAY if spans_midnight else today)
