"""What players paste: a server's address, a room's link or code, a challenge's or a ghost's."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

import aiohttp
from pydantic import ValidationError
from yarl import URL

from kabal_client import Player
from kabal_client.connection import WebsocketBlocked
from kabal_client.servers import asks_for_password, open_server, without_password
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
    sign_in: str | None = None
    """From a personal link, or a short code's."""
    challenge: str | None = None

    @property
    def leads_to_a_room(self) -> bool:
        return bool(self.code or self.ghost or self.challenge)

    async def accept(self, player: Player) -> None:
        if self.code:
            await player.join(self.code, watch=self.watch)
        elif self.ghost:
            await player.race_ghost(*self.ghost)
        elif self.challenge and (await player.api.challenge(self.challenge)).may_try:
            await player.play_challenge(self.challenge)


def read_invitation(pasted: str) -> Invitation:
    pasted = link_in(pasted)
    if not re.search(r"[/:.]", pasted):
        return Invitation(code=pasted or None)
    url = _read_url(pasted)
    secret = invite_in(url.fragment)
    match url.path.strip("/").split("/"):
        case [*base, "r" | "tv", code]:
            watch = "watch" in url.query or None
            return Invitation(_at(url, base), room_code(f"/r/{code}"), watch, secret=secret)
        case [*base, "ghost", race, seat] if seat.isdecimal():
            return Invitation(_at(url, base), ghost=(race, int(seat)), secret=secret)
        case [*base, "c", id]:
            return Invitation(_at(url, base), challenge=id, secret=secret)
        case [*base, "link"] if url.fragment:
            return Invitation(_at(url, base), sign_in=url.fragment)
        case path if not {"r", "tv", "ghost"}.intersection(path):
            # A server's own path or one of its pages: `find_server` tells which.
            return Invitation(_at(url, path), secret=secret)
    raise not_a_link(pasted)


def not_a_link(pasted: str) -> Trouble:
    return Trouble(t("terminal.not_a_link", link=without_password(pasted)))


def read_server(address: str) -> str:
    """With the path and the password that it has."""
    url = _read_url(link_in(address))
    return _at(url, url.path.strip("/").split("/"))


async def find_server(link: str) -> str:
    """The server of any link, with the link's password. Raises why there is none, if so."""
    shown = without_password(link)
    try:
        async with (
            open_server(link) as (http, server),
            http.get(f"{server}/api/me", timeout=_PATIENCE) as answer,
        ):
            if asks_for_password(answer.headers):
                raise Trouble(t("terminal.password", server=shown))
            (Me if answer.ok else ApiError).model_validate_json(await answer.read())
    except aiohttp.ClientSSLError:
        raise Trouble(t("terminal.not_secure", server=shown)) from None
    except (aiohttp.ClientError, OSError, UnicodeError):
        raise Trouble(t("terminal.unreachable", server=shown)) from None
    except ValidationError:
        raise Trouble(t("terminal.not_kabal", server=shown)) from None
    return _at(URL(link), URL(server).parts[1:])


@asynccontextmanager
async def reaching(server: str) -> AsyncIterator[None]:
    """Turn a failure to reach the server into its cause, in the player's language."""
    try:
        yield
    except (ConnectionError, TimeoutError, UnicodeError) as fault:
        await find_server(server)
        is_blocked = isinstance(fault, WebsocketBlocked)
        why = "terminal.no_websocket" if is_blocked else "terminal.unreachable"
        raise Trouble(t(why, server=without_password(server))) from None


def _at(url: URL, path: Sequence[str]) -> str:
    return str(url.with_path("/".join(path))).rstrip("/")


def _read_url(text: str) -> URL:
    try:
        url = URL(text if "://" in text else f"http://{text}")
        if url.scheme in ("http", "https") and url.host:
            return url
    except ValueError:
        pass
    raise Trouble(t("terminal.not_an_address", address=without_password(text)))
