"""What players paste: a server's address, a room's link or code, or a ghost's link."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

import aiohttp
from pydantic import ValidationError
from yarl import URL

from kabal_client import Player
from kabal_client.connection import WebsocketBlocked
from kabal_client.terminal.trouble import Trouble
from kabal_client.wording import t
from kabal_protocol.api.basics import ApiError, Me
from kabal_protocol.typed import invite_in, link_in, room_code

_PATIENCE = aiohttp.ClientTimeout(total=5)


class Invitation(NamedTuple):
    server: str | None = None
    code: str | None = None
    watch: bool | None = None
    ghost: tuple[str, int] | None = None
    secret: str | None = None
    """What a private server asks of a newcomer."""

    @property
    def leads_to_a_room(self) -> bool:
        return bool(self.code or self.ghost)

    async def accept(self, player: Player) -> None:
        if self.code:
            await player.join(self.code, watch=self.watch)
        elif self.ghost:
            await player.race_ghost(*self.ghost)


def read_invitation(pasted: str) -> Invitation:
    pasted = link_in(pasted)
    if not re.search(r"[/:.]", pasted):
        return Invitation(code=pasted or None)
    url = _read_url(pasted)
    server, secret = str(url.origin()), invite_in(url.fragment)
    match url.path.strip("/").split("/"):
        case [""]:
            return Invitation(server, secret=secret)
        case ["r" | "tv", _]:
            watch = "watch" in url.query or None
            return Invitation(server, room_code(url.path), watch, secret=secret)
        case ["ghost", race, seat] if seat.isdecimal():
            return Invitation(server, ghost=(race, int(seat)), secret=secret)
    raise Trouble(t("terminal.not_a_link", link=pasted))


def read_server(address: str) -> str:
    return str(_read_url(link_in(address)).origin())


async def check_server(server: str) -> None:
    """Raise the reason why there is no Kabal at this address, if there is none."""
    try:
        async with (
            aiohttp.ClientSession(timeout=_PATIENCE) as http,
            http.get(f"{server}/api/me") as answer,
        ):
            (Me if answer.ok else ApiError).model_validate_json(await answer.read())
    except aiohttp.ClientSSLError:
        raise Trouble(t("terminal.not_secure", server=server)) from None
    except (aiohttp.ClientError, OSError, UnicodeError):
        raise Trouble(t("terminal.unreachable", server=server)) from None
    except ValidationError:
        raise Trouble(t("terminal.not_kabal", server=server)) from None


@asynccontextmanager
async def reaching(server: str) -> AsyncIterator[None]:
    """Turn a failure to reach the server into its cause, in the player's language."""
    try:
        yield
    except (ConnectionError, TimeoutError, UnicodeError) as fault:
        await check_server(server)
        why = "no_websocket" if isinstance(fault, WebsocketBlocked) else "unreachable"
        raise Trouble(t(f"terminal.{why}", server=server)) from None


def _read_url(text: str) -> URL:
    try:
        url = URL(text if "://" in text else f"http://{text}")
        if url.scheme in ("http", "https") and url.host:
            return url
    except ValueError:
        pass
    raise Trouble(t("terminal.not_an_address", address=text))
