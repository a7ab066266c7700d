"""How every route under `/api/groups/{id}` finds its group, so that none forgets the link."""

from aiohttp import web

from kabal_server.groups.group import Group
from kabal_server.players.players import Player, hash_of
from kabal_server.web.calls import caller, floors_of, signed_in, visitor_id


async def group_and_player(request: web.Request) -> tuple[Group, Player]:
    """For a change. The player need not be a member."""
    player = await signed_in(request)
    return await _group(request, player.id), player


async def group_and_visitor(request: web.Request) -> tuple[Group, str]:
    """The group and the asking player's id, which is empty for one with no name."""
    visitor = await visitor_id(request)
    group = await _group(request, visitor)
    group.check_welcome(visitor)
    return group, visitor


async def group_and_viewer(request: web.Request) -> tuple[Group, str]:
    """The same, for what a newcomer who needs approval may not see."""
    group, visitor = await group_and_visitor(request)
    if not group.shows_itself_to(visitor):
        group.check_member(visitor)
    return group, visitor


async def _group(request: web.Request, player: str) -> Group:
    """A link is the group's key, so a wrong one counts as a guess."""
    floors, link = floors_of(request), request.match_info["id"]
    async with floors.quotas.guessing(caller(request).address, hash_of(link)):
        return await floors.groups.membership.open(link, player)
