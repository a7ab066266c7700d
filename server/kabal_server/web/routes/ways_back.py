"""Getting back to one's player on a device that does not know it, and the operator's part."""

from kabal_protocol.api.players import LinkSecret, Naming
from kabal_protocol.api.ways_back import ChosenPlayer, NameLookup, ShortCode
from kabal_protocol.reasons import Refused
from kabal_server.players.credentials import CODE_MINUTES
from kabal_server.players.names import check_name
from kabal_server.web.access import open_to_strangers
from kabal_server.web.calls import Call, Reply, Routes

routes = Routes()


@routes.add("POST", "/api/names")
async def look_up_name(call: Call) -> Reply:
    """Takes a `Naming`, and gives a `NameLookup`."""
    naming = await call.body(Naming)
    await call.floors.quotas.names.spend(call.caller.address)
    try:
        name = check_name(naming.name)
    except Refused:  # Nobody has such a name. Signing up says what is wrong with it.
        return NameLookup(known=False)
    return NameLookup(known=bool(await call.floors.players.with_name(name)))


@routes.add("POST", "/api/me/code")
async def make_code(call: Call) -> Reply:
    """Needs a token. Gives a `ShortCode`, in place of any earlier one."""
    code = await call.floors.credentials.make_code((await call.player()).id)
    url = f"{call.caller.links_start}/link#{code}"
    return ShortCode(code=code, url=url, minutes=CODE_MINUTES)


@routes.add("POST", "/api/way-back")
@open_to_strangers
async def ask(call: Call) -> Reply:
    """Takes a `Naming`, asks the operator for that player, and gives `Asked`."""
    name = check_name((await call.body(Naming)).name)
    await call.floors.quotas.ways_back.spend(call.caller.address)
    return await call.floors.admin.way_back.ask(name, call.request.headers.get("User-Agent", ""))


@routes.add("POST", "/api/way-back/answer")
@open_to_strangers
async def fetch_answer(call: Call) -> Reply:
    """Takes the request's secret as a `LinkSecret`, and gives the `Answer` so far."""
    # Not counted as a guess: the secret has 192 bits, and a guesser must not lock the asker out.
    answer = await call.floors.admin.way_back.answer((await call.body(LinkSecret)).secret)
    if answer.player:
        call.new_cookies[""] = answer.player.token
    return answer


@routes.add("GET", "/api/operator/ways-back")
async def waiting(call: Call) -> Reply:
    moved = {"former_address": await call.floors.last_start.former_address()}
    return (await call.floors.admin.way_back.waiting()).model_copy(update=moved)


@routes.add("PUT", "/api/operator/ways-back/{number}")
async def approve(call: Call) -> Reply:
    by, chosen = call.operator.id, await call.body(ChosenPlayer)
    number = call["number"]
    return await call.floors.admin.way_back.approve(by, number, chosen.player)


@routes.add("DELETE", "/api/operator/ways-back/{number}")
async def decline(call: Call) -> Reply:
    await call.floors.admin.way_back.decline(call.operator.id, call["number"])
    return await waiting(call)


@routes.add("POST", "/api/operator/players/{player}/merge")
async def merge(call: Call) -> Reply:
    by, other = call.operator.id, await call.body(ChosenPlayer)
    keep = call["player"]
    return await call.floors.admin.moderation.merge(by, keep, other.player)
