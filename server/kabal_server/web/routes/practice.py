"""Practice whose cards the client holds. Practice in a room goes through the websocket."""

from aiohttp import web

from kabal_protocol.api.practice import Position, PracticeRecord, PracticeWish, StockWish
from kabal_protocol.reasons import Reason, Refused
from kabal_server.web.calls import Call, Model, Reply, Routes

routes = Routes()

_BYTES_A_MOVE = 24


@routes.add("POST", "/api/practice/stock")
async def stock(call: Call) -> Reply:
    """Takes a `StockWish`, and gives `Stock`: deals to play with no connection."""
    return await call.floors.play.practice.stock(await call.body(StockWish))


@routes.add("POST", "/api/practice/hint")
async def hint(call: Call) -> Reply:
    """Takes a `Position`, and gives a `PracticeHint`. The asker's game then sets no best time."""
    return await call.floors.play.practice.hint(await call.visitor(), await _long(call, Position))


@routes.add("POST", "/api/me/practice")
async def begin(call: Call) -> Reply:
    """Needs a token. Takes a `PracticeWish`, and gives a `PracticeGame` whose clock runs."""
    player = await call.player()
    return await call.floors.play.practice.begin(player.id, await call.body(PracticeWish))


@routes.add("POST", "/api/me/practice/pause")
async def pause(call: Call) -> Reply:
    """Needs a token. Takes a `PracticeRecord`, stops its clock, and gives the `PracticeGame`."""
    player = await call.player()
    return await call.floors.play.practice.pause(player.id, await _long(call, PracticeRecord))


@routes.add("POST", "/api/me/practice/resume")
async def resume(call: Call) -> Reply:
    """Needs a token. Takes a `PracticeRecord`, and starts its clock.

    Gives the `PracticeGame`, which is longer if another device has played on. A record with no
    move gives way to any paused game.
    """
    player = await call.player()
    return await call.floors.play.practice.resume(player.id, await _long(call, PracticeRecord))


@routes.add("POST", "/api/me/practice/records")
async def hand_in(call: Call) -> Reply:
    """Needs a token. Takes an ended game's `PracticeRecord`, and gives `HandedIn`.

    A ticket is counted once. A win sets a best time only if `POST /api/me/practice` dealt it, and
    the record's clock has stayed within 3 seconds of the server's.
    """
    player = await call.player()
    return await call.floors.play.practice.hand_in(player, await _long(call, PracticeRecord))


async def _long(call: Call, model: type[Model]) -> Model:
    """A body that holds a whole game's moves."""
    settings = call.floors.settings
    try:
        return await call.body(model, settings.max_frame_bytes + _BYTES_A_MOVE * settings.max_moves)
    except web.HTTPRequestEntityTooLarge:
        detail = f"a record has at most {settings.max_moves} moves"
        raise Refused(Reason.TOO_MANY_MOVES, detail) from None
