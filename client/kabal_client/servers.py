"""Reaching a server, which may lie under a path and behind a proxy's password."""

import re
from base64 import b64encode
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from urllib.parse import unquote_to_bytes, urlsplit

import aiohttp

from kabal_protocol.typed import link_in

_PATIENCE = aiohttp.ClientTimeout(total=5)


class PasswordRefused(ConnectionError):
    def __init__(self, server: object) -> None:
        super().__init__(
            f"a proxy at {server} wants its password: put USER:PASSWORD@ before the host"
        )


def unreachable(server: object, fault: Exception) -> ConnectionError:
    return ConnectionError(f"cannot reach Kabal at {server}: {str(fault) or 'no answer'}")


@asynccontextmanager
async def open_server(link: str) -> AsyncIterator[tuple[aiohttp.ClientSession, str]]:
    """For an address or any link to it: a session, and the address with no password in it."""
    link = link_in(link)
    link = re.sub(r"^ws", "http", link, flags=re.I) if "://" in link else f"http://{link}"
    async with session_for(link) as http:
        parts = urlsplit(without_password(link))
        origin = f"{parts.scheme}://{parts.netloc}"
        yield http, origin + await _base_path(http, origin, parts.path.rstrip("/"))


def session_for(link: str, seconds: float = 300) -> aiohttp.ClientSession:
    """It sends the link's password, which so stays out of every URL and message."""
    headers = {}
    if login := urlsplit(link).netloc.rpartition("@")[0]:
        headers["Authorization"] = f"Basic {b64encode(unquote_to_bytes(login)).decode()}"
    return aiohttp.ClientSession(
        headers=headers,
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=seconds, sock_connect=30),
    )


def token_header(http: aiohttp.ClientSession, token: str) -> dict[str, str]:
    if "Authorization" in http.headers:
        return {"Kabal-Token": token}
    return {"Authorization": f"Bearer {token}"}


def asks_for_password(headers: Mapping[str, str] | None) -> bool:
    """Kabal itself never does."""
    return "WWW-Authenticate" in (headers or {})


def without_password(link: str) -> str:
    return re.sub(r"(^|//)[^/?#\s]*@", r"\1", link, count=1)


async def _base_path(http: aiohttp.ClientSession, origin: str, path: str) -> str:
    """Only the server knows which part of a link's path is its own, and its page says."""
    if path:
        # Whatever is wrong with the address, the call that follows will name it.
        with suppress(aiohttp.ClientError, OSError, UnicodeError):
            async with http.head(f"{origin}{path}/", timeout=_PATIENCE) as page:
                base = page.headers.get("Kabal-Path", "")
            if asks_for_password(page.headers):
                return path
            if f"{path}/".startswith(f"{base}/"):
                return base
    return ""
