"""The asking player's own name, devices and data."""

from kabal_protocol.api.basics import Me, SignedIn
from kabal_protocol.api.news import News
from kabal_protocol.api.players import LinkSecret, Naming, NewPlayer, PersonalLink, RivalChoice
from kabal_protocol.reasons import Reason, Refused
from kabal_server.players.players import Player
from kabal_server.web.access import open_to_strangers, open_to_the_banned
from kabal_server.web.calls import Call, Reply, Routes
from kabal_server.web.streaming import json_file

routes = Routes()


@routes.add("POST", "/api/players")
async def sign_up(call: Call) -> Reply:
    """Takes a `NewPlayer`, and gives them as `SignedIn`."""
    new = await call.body(NewPlayer)
    await call.floors.quotas.players.spend(call.caller.address)
    return _welcome(call, *await call.floors.players.create(new.name, bot=new.bot))


@routes.add("POST", "/api/link")
@open_to_strangers
async def redeem_link(call: Call) -> Reply:
    """Takes a personal link or a short code as a `LinkSecret`, and gives a new `SignedIn`."""
    link = await call.body(LinkSecret)
    async with call.guessing(link.secret):
        return _welcome(call, *await call.floors.credentials.redeem(link.secret))


@routes.add("GET", "/api/me")
async def who_am_i(call: Call) -> Reply:
    """Gives `Me`. A page that is visible sends `Kabal-Looking`, and so holds back pushes."""
    try:
        player = await call.player()
    except Refused as refusal:
        return await _nobody(call, banned=refusal.reason == Reason.BANNED)
    if "Kabal-Looking" in call.request.headers:
        await call.floors.news.push_sender.note_looking(player.id)
    if call.cookie("invite"):
        call.new_cookies["invite"] = ""
    return Me(player=_welcome(call, player, call.token))


@routes.add("PATCH", "/api/me")
async def rename(call: Call) -> Reply:
    """Needs a token. Takes a `Naming`, renames the player, and gives `SignedIn`."""
    player, naming = await call.player(), await call.body(Naming)
    await call.floors.quotas.renames.spend(player.id)
    name = await call.floors.profiles.changes.rename(player, naming.name)
    return SignedIn(player=player.id, name=name, token=call.token)


@routes.add("DELETE", "/api/me")
@open_to_the_banned
async def delete(call: Call) -> Reply:
    """Needs a token, which may be banned. Deletes the player for good, and gives `Me`."""
    await call.floors.profiles.changes.delete(await call.player())
    call.new_cookies[""] = ""
    return Me(player=None)


@routes.add("GET", "/api/me/data")
@open_to_the_banned
async def download(call: Call) -> Reply:
    """Needs a token, which may be banned. Gives `MyData` as a file to save."""
    player = await call.player()
    await call.floors.quotas.downloads.spend(call.caller.address)
    parts = await call.floors.profiles.own_data.copy_for(
        await call.floors.players.profile(player.id)
    )
    return await json_file(call.request, parts, "kabal-my-data.json")


@routes.add("GET", "/api/me/news")
async def news(call: Call) -> Reply:
    """Needs a token. Gives the player's `News`."""
    return News(items=await call.floors.news.items.of((await call.player()).id))


@routes.add("GET", "/api/me/rival")
async def rival_choice(call: Call) -> Reply:
    """Needs a token. Gives the `RivalChoice`."""
    profile = await call.floors.players.profile((await call.player()).id)
    return RivalChoice(offer_runs=profile.offers_runs)


@routes.add("PUT", "/api/me/rival")
async def choose_rival(call: Call) -> Reply:
    """Needs a token. Takes a `RivalChoice`, and gives it back."""
    player, choice = await call.player(), await call.body(RivalChoice)
    await call.floors.players.offer_runs(player.id, offer=choice.offer_runs)
    return choice


@routes.add("GET", "/api/me/devices")
async def devices(call: Call) -> Reply:
    """Needs a token. Gives `Devices`."""
    return await call.floors.credentials.devices((await call.player()).id)


@routes.add("DELETE", "/api/me/devices")
async def sign_out_others(call: Call) -> Reply:
    """Needs a token. Signs out every other device, and gives `Devices`."""
    player = await call.player()
    if await call.floors.credentials.sign_out_others(player.id, call.token):
        await call.floors.profiles.changes.check_sockets(player.id)
    return await call.floors.credentials.devices(player.id)


@routes.add("POST", "/api/me/link")
async def make_link(call: Call) -> Reply:
    """Needs a token. Gives a `PersonalLink`, in place of any earlier one."""
    secret = await call.floors.credentials.make_link((await call.player()).id)
    # After the #, which a browser sends to no server and so to no log.
    return PersonalLink(url=f"{call.caller.links_start}/link#{secret}", secret=secret)


@routes.add("DELETE", "/api/me/link")
async def revoke_link(call: Call) -> Reply:
    """Needs a token. Turns off the personal link, and gives `Devices`."""
    player = await call.player()
    await call.floors.credentials.revoke_link(player.id)
    return await call.floors.credentials.devices(player.id)


async def _nobody(call: Call, *, banned: bool) -> Reply:
    admin, invite = call.floors.admin, call.invite
    if call.floors.settings.private and await admin.operators.device_with(call.cookie("operator")):
        invite = (await admin.invitation.state(call.caller.links_start)).secret
    if invite:  # A download is a plain link, and sends no header of the page's.
        call.new_cookies["invite"] = invite
    return Me(player=None, banned=banned, invite=invite)


def _welcome(call: Call, player: Player, token: str) -> SignedIn:
    call.new_cookies[""] = token
    return SignedIn(player=player.id, name=player.name, token=token)
