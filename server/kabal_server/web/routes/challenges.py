"""Making, looking at and closing a challenge. Playing one goes through the websocket."""

from kabal_protocol.api.challenges import NewChallenge
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.typed import shared_link
from kabal_server.contests.challenges.challenge import State
from kabal_server.play.rooms.codes import read_code
from kabal_server.web.calls import Call, Reply, Routes

routes = Routes()


@routes.add("POST", "/api/challenges")
async def create(call: Call) -> Reply:
    """Needs a token. Takes a `NewChallenge`, and gives its `ChallengePage`.

    While one that was sent `back` is open, everyone who sends the same one back gets it.
    """
    player, asked = (await call.player()).id, await call.body(NewChallenge)
    challenges, group = call.floors.contests.challenges, None
    if asked.back and asked.group:
        raise Refused(Reason.BAD_MESSAGE, "one that is sent back has the group of the one before")
    if asked.group:
        async with call.guessing(asked.group):
            group = (await call.floors.groups.membership.open(asked.group, player)).id
    if asked.back:
        id = await challenges.send_back(player, asked.back)
    else:
        id = await challenges.make(player, group, asked.hours, asked.rules)
    return await _page(call, await challenges.state(id), player)


@routes.add("GET", "/api/challenges/{id}")
async def look(call: Call) -> Reply:
    """Gives the `ChallengePage`. Looking starts no try."""
    state = await call.floors.contests.challenges.state(call["id"])
    return await _page(call, state, await call.visitor())


@routes.add("POST", "/api/challenges/{id}/close")
async def close(call: Call) -> Reply:
    """For its maker. Tries that have begun are played out. Gives the `ChallengePage`."""
    player, challenges = (await call.player()).id, call.floors.contests.challenges
    await challenges.close(call["id"], player)
    return await _page(call, await challenges.state(call["id"]), player)


@routes.add("GET", "/api/rooms/{code}/lanes")
async def lanes(call: Call) -> Reply:
    """For the player of a try at a challenge or the daily deal. Gives its `Lanes`."""
    player, code = (await call.player()).id, read_code(call["code"])
    async with call.floors.quotas.guessing(call.caller.address, code):
        room = await call.floors.play.rooms.peek(code)
    room.member(player)
    return await call.floors.groups.earlier_tries.beside(room.kind, player)


async def _page(call: Call, state: State, player: str) -> Reply:
    floors, challenge = call.floors, state.challenge
    link = f"{call.caller.links_start}/c/{challenge.id}"
    link = shared_link(link, await floors.admin.invitation.for_links())
    page = await floors.contests.challenge_pages.page(state, player, link)
    if group := await floors.groups.membership.find(challenge.group):
        id = group.id if player in group.members else None
        return page.model_copy(update={"group": id, "group_name": group.name})
    return page
