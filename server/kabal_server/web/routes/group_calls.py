"""How every route under `/api/groups/{id}` finds its group, so that none forgets the link."""

from kabal_server.groups.group import Group
from kabal_server.players.players import Player
from kabal_server.web.calls import Call


async def group_and_player(call: Call) -> tuple[Group, Player]:
    """For a change. The player need not be a member."""
    player = await call.player()
    return await _group(call, player.id), player


async def group_and_visitor(call: Call) -> tuple[Group, str]:
    """The group and the asking player's id, which is empty for one with no name."""
    visitor = await call.visitor()
    group = await _group(call, visitor)
    group.check_welcome(visitor)
    return group, visitor


async def group_and_viewer(call: Call) -> tuple[Group, str]:
    """The same, for what a newcomer who needs approval may not see."""
    group, visitor = await group_and_visitor(call)
    if not group.shows_itself_to(visitor):
        group.check_member(visitor)
    return group, visitor


async def _group(call: Call, player: str) -> Group:
    """A link is the group's key, so a wrong one counts as a guess."""
    link = call["id"]
    async with call.guessing(link):
        return await call.floors.groups.membership.open(link, player)
