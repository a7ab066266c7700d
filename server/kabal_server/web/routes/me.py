"""The asking player's own name, devices and data."""

from aiohttp import web

from kabal_protocol.api.basics import Me, SignedIn
from kabal_protocol.api.players import LinkSecret, Naming, NewPlayer, PersonalLink, RivalChoice
from kabal_protocol.reasons import Reason, Refused
from kabal_server.players.players import Player, hash_of
from kabal_server.web.access import invitation_of, open_to_strangers
from kabal_server.web.calls import (
    body_of,
    caller,
    cookie_of,
    floors_of,
    reply,
    set_cookie,
    signed_in,
    token_of,
)
from kabal_server.web.streaming import json_file

routes = web.RouteTableDef()


@routes.post("/api/players")
async def sign_up(request: web.Request) -> web.Response:
    """Takes a `NewPlayer`, and gives them as `SignedIn`."""
    floors, new = floors_of(request), await body_of(request, NewPlayer)
    await floors.quotas.players.spend(caller(request).address)
    return _welcome(request, *await floors.players.create(new.name, bot=new.bot))


@routes.post("/api/link")
@open_to_strangers
async def redeem_link(request: web.Request) -> web.Response:
    """Takes a personal link or a short code as a `LinkSecret`, and gives a new `SignedIn`."""
    floors, link = floors_of(request), await body_of(request, LinkSecret)
    async with floors.quotas.guessing(caller(request).address, hash_of(link.secret)):
        return _welcome(request, *await floors.credentials.redeem(link.secret))


@routes.get("/api/me")
async def who_am_i(request: web.Request) -> web.Response:
    """Gives `Me`."""
    try:
        player = await signed_in(request)
    except Refused as refusal:
        return _nobody(request, banned=refusal.reason == Reason.BANNED)
    token = token_of(request)
    response = reply(Me(player=SignedIn(player=player.id, name=player.name, token=token)))
    set_cookie(request, response, token)
    if cookie_of(request, "invite"):
        set_cookie(request, response, None, "invite")
    return response


@routes.patch("/api/me")
async def rename(request: web.Request) -> web.Response:
    """Needs a token. Takes a `Naming`, renames the player, and gives `SignedIn`."""
    player, naming = await signed_in(request), await body_of(request, Naming)
    await floors_of(request).quotas.renames.spend(player.id)
    name = await floors_of(request).profiles.changes.rename(player, naming.name)
    return reply(SignedIn(player=player.id, name=name, token=token_of(request)))


@routes.delete("/api/me")
async def delete(request: web.Request) -> web.Response:
    """Needs a token. Deletes the player for good, and gives `Me`."""
    await floors_of(request).profiles.changes.delete(await signed_in(request))
    response = reply(Me(player=None))
    set_cookie(request, response, None)
    return response


@routes.get("/api/me/data")
async def download(request: web.Request) -> web.StreamResponse:
    """Needs a token. Gives `MyData` as a file to save."""
    floors, player = floors_of(request), await signed_in(request)
    await floors.quotas.downloads.spend(caller(request).address)
    parts = await floors.profiles.own_data.copy_for(await floors.players.profile(player.id))
    return await json_file(request, parts, "kabal-my-data.json")


@routes.get("/api/me/rival")
async def rival_choice(request: web.Request) -> web.Response:
    """Needs a token. Gives the `RivalChoice`."""
    profile = await floors_of(request).players.profile((await signed_in(request)).id)
    return reply(RivalChoice(offer_runs=profile.offers_runs))


@routes.put("/api/me/rival")
async def choose_rival(request: web.Request) -> web.Response:
    """Needs a token. Takes a `RivalChoice`, and gives it back."""
    player, choice = await signed_in(request), await body_of(request, RivalChoice)
    await floors_of(request).players.offer_runs(player.id, offer=choice.offer_runs)
    return reply(choice)


@routes.get("/api/me/devices")
async def devices(request: web.Request) -> web.Response:
    """Needs a token. Gives `Devices`."""
    return reply(await floors_of(request).credentials.devices((await signed_in(request)).id))


@routes.delete("/api/me/devices")
async def sign_out_others(request: web.Request) -> web.Response:
    """Needs a token. Signs out every other device, and gives `Devices`."""
    player = await signed_in(request)
    if await floors_of(request).credentials.sign_out_others(player.id, token_of(request)):
        await floors_of(request).profiles.changes.check_sockets(player)
    return reply(await floors_of(request).credentials.devices(player.id))


@routes.post("/api/me/link")
async def make_link(request: web.Request) -> web.Response:
    """Needs a token. Gives a `PersonalLink`, in place of any earlier one."""
    secret = await floors_of(request).credentials.make_link((await signed_in(request)).id)
    # After the #, which a browser sends to no server and so to no log.
    return reply(PersonalLink(url=f"{caller(request).links_start}/link#{secret}", secret=secret))


@routes.delete("/api/me/link")
async def revoke_link(request: web.Request) -> web.Response:
    """Needs a token. Turns off the personal link, and gives `Devices`."""
    player = await signed_in(request)
    await floors_of(request).credentials.revoke_link(player.id)
    return reply(await floors_of(request).credentials.devices(player.id))


def _nobody(request: web.Request, *, banned: bool) -> web.Response:
    response, invite = reply(Me(player=None, banned=banned)), invitation_of(request)
    # A download is a plain link, and sends no header of the page's.
    if floors_of(request).settings.private and invite.isascii() and invite.isalnum():
        set_cookie(request, response, invite, "invite")
    return response


def _welcome(request: web.Request, player: Player, token: str) -> web.Response:
    response = reply(SignedIn(player=player.id, name=player.name, token=token))
    set_cookie(request, response, token)
    return response
