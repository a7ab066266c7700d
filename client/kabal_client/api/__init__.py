"""The HTTP API, typed. docs/reference/routes.md lists its routes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kabal_client.api.games import GameCalls
from kabal_client.api.groups import GroupCalls
from kabal_client.api.players import PlayerCalls
from kabal_client.servers import open_server
from kabal_protocol.typed import invite_in


def invite_for(url: str, invite: str | None) -> str | None:
    """The one that is given, as a secret or a link, or else the one in the server's link."""
    if invite:
        return invite_in(invite) or invite
    return invite_in(url) if "#" in url else None


@asynccontextmanager
async def open_api(
    url: str, token: str | None = None, *, invite: str | None = None
) -> AsyncIterator["Api"]:
    """The API with no socket. Boards, replays and public pages need no token.

    On a private server they need a token or the invitation, as in `connect`.
    """
    async with open_server(url) as (http, server):
        yield Api(http, server, token, invite=invite_for(url, invite))


class Api(GameCalls, PlayerCalls, GroupCalls):
    """The HTTP API, from `open_api` or `player.api`. A group is named by its id or its link."""
