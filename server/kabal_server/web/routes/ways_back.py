"""Getting back to one's player on a device that does not know it, and the operator's part."""

from aiohttp import web

from kabal_protocol.api.players import LinkSecret, Naming
from kabal_protocol.api.ways_back import ChosenPlayer, NameLookup, ShortCode
from kabal_protocol.reasons import Refused
from kabal_server.players.credentials import CODE_MINUTES
from kabal_server.players.names import check_name
from kabal_server.web.access import device_of, open_to_strangers
from kabal_server.web.calls import body_of, caller, floors_of, reply, set_cookie, signed_in

routes = web.RouteTableDef()


@routes.post("/api/names")
async def look_up_name(request: web.Request) -> web.Response:
    """Takes a `Naming`, and gives a `NameLookup`."""
    floors, naming = floors_of(request), await body_of(request, Naming)
    await floors.quotas.names.spend(caller(request).address)
    try:
        name = check_name(naming.name)
    except Refused:  # Nobody has such a name. Signing up says what is wrong with it.
        return reply(NameLookup(known=False))
    return reply(NameLookup(known=bool(await floors.players.with_name(name))))


@routes.post("/api/me/code")
async def make_code(request: web.Request) -> web.Response:
    """Needs a token. Gives a `ShortCode`, in place of any earlier one."""
    code = await floors_of(request).credentials.make_code((await signed_in(request)).id)
    url = f"{caller(request).links_start}/link#{code}"
    return reply(ShortCode(code=code, url=url, minutes=CODE_MINUTES))


@routes.post("/api/way-back")
@open_to_strangers
async def ask(request: web.Request) -> web.Response:
    """Takes a `Naming`, asks the operator for that player, and gives `Asked`."""
    floors, name = floors_of(request), check_name((await body_of(request, Naming)).name)
    await floors.quotas.ways_back.spend(caller(request).address)
    return reply(await floors.admin.way_back.ask(name, request.headers.get("User-Agent", "")))


@routes.post("/api/way-back/answer")
@open_to_strangers
async def fetch_answer(request: web.Request) -> web.Response:
    """Takes the request's secret as a `LinkSecret`, and gives the `Answer` so far."""
    # Not counted as a guess: the secret has 192 bits, and a guesser must not lock the asker out.
    answer = await floors_of(request).admin.way_back.answer(
        (await body_of(request, LinkSecret)).secret
    )
    response = reply(answer)
    if answer.player:
        set_cookie(request, response, answer.player.token)
    return response


@routes.get("/api/operator/ways-back")
async def waiting(request: web.Request) -> web.Response:
    floors = floors_of(request)
    moved = {"former_address": await floors.last_start.former_address()}
    return reply((await floors.admin.way_back.waiting()).model_copy(update=moved))


@routes.put("/api/operator/ways-back/{number}")
async def approve(request: web.Request) -> web.Response:
    by, chosen = device_of(request).id, await body_of(request, ChosenPlayer)
    number = request.match_info["number"]
    return reply(await floors_of(request).admin.way_back.approve(by, number, chosen.player))


@routes.delete("/api/operator/ways-back/{number}")
async def decline(request: web.Request) -> web.StreamResponse:
    await floors_of(request).admin.way_back.decline(
        device_of(request).id, request.match_info["number"]
    )
    return await waiting(request)


@routes.post("/api/operator/players/{player}/merge")
async def merge(request: web.Request) -> web.Response:
    by, other = device_of(request).id, await body_of(request, ChosenPlayer)
    keep = request.match_info["player"]
    return reply(await floors_of(request).admin.moderation.merge(by, keep, other.player))
