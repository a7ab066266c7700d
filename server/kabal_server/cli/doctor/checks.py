"""The steps of a check-up: the page, the API, the proxy's headers, and the websocket."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import aiohttp
from multidict import CIMultiDictProxy
from yarl import URL

from kabal_protocol.api.checkup import Checkup
from kabal_protocol.reasons import PASSING, Reason
from kabal_protocol.wire.events import Refusal
from kabal_protocol.wire.frames import encode, read_event
from kabal_protocol.wire.requests import Hello
from kabal_protocol.wire.shapes import VERSION
from kabal_server.cli.doctor import faults

PATIENCE_SECONDS = 10
_MOST_BYTES = 65_536
_MOST_REDIRECTS = 5
_MOST_PATH_PARTS = 8  # As in --public-url.
_SCRIPT = re.compile(r'<script type="module"[^>]* src="(/(?:[\w~.-]+/)*assets/[\w.-]+)"')


@dataclass
class Findings:
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What keeps nobody from playing."""


class _DeadEnd(Exception):
    """A fault past which nothing can be tried."""


class _Reply(NamedTuple):
    status: int
    headers: CIMultiDictProxy[str]
    text: str

    @property
    def reason(self) -> str | None:
        with suppress(ValueError, TypeError, KeyError):
            return str(json.loads(self.text)["reason"])
        return None


async def examine(http: aiohttp.ClientSession, link: URL) -> Findings:
    """`link` is the server's address or any link to it. No player or room is made."""
    examination = _Examination(http, link.with_path(link.path.rstrip("/") + "/"))
    try:
        await examination.run()
    except _DeadEnd as fault:
        examination.found.faults.append(str(fault))
    return examination.found


class _Examination:
    def __init__(self, http: aiohttp.ClientSession, link: URL) -> None:
        self._http = http
        self._link = link
        self.found = Findings()

    async def run(self) -> None:
        script = await self._open_page()
        root, reply = await self._find_api()
        is_blank = await self._check_script(script, root)
        is_refused = await self._check_origin(root)
        await self._check_websocket(root)
        try:
            checkup = Checkup.model_validate_json(reply.text)
        except ValueError:
            raise _DeadEnd(
                f"The server gives no check-up ({reply.reason}), so its store and the forwarded"
                " addresses were not checked: give it and this command the same version"
            ) from None
        is_proxied = _is_proxied(reply, checkup, root)
        if is_proxied:
            self.found.faults += faults.in_forwarding(checkup, root)
            if "kabal_sockets" in (await self._get(root / "metrics")).text:
                self.found.notes.append("Anyone can read /metrics. It names no player or room.")
        if not (is_blank or is_refused):  # Their remedy mends the links too.
            self._check_links(checkup, root, is_proxied)
        self.found.faults += faults.in_store(checkup)

    async def _open_page(self) -> str:
        """Returns the path of its script."""
        page = await self._get(self._link)
        for _ in range(_MOST_REDIRECTS):
            if not (target := _redirect(self._link, page)) or target.host != self._link.host:
                break
            if (self._link.scheme, target.scheme) == ("https", "http"):
                break  # A password must not follow it there.
            self._link, page = target, await self._get(target)
        if script := _SCRIPT.search(page.text):
            return script[1]
        raise _DeadEnd(self._why_no_page(page))

    def _why_no_page(self, page: _Reply) -> str:
        link = self._link
        if page.status == 401:
            wrong = "refuses this" if "Authorization" in self._http.headers else "asks for a"
            return (
                f"The proxy {wrong} password: give it as {link.scheme}://USER:PASSWORD@"
                f"{link.raw_authority}{link.path}, with any sign in it percent-encoded"
            )
        if page.text.startswith("The page is not built"):
            return "The page is not built: start the server with python3 run"
        if page.status >= 500:
            return (
                f"The proxy cannot reach Kabal ({page.status}): start Kabal, and check the address"
                " and port that the proxy passes requests to"
            )
        if target := _redirect(link, page):
            return f"{link} leads on to {target.with_query(None)}: check that address instead"
        return f"What answers at {link} ({page.status}) is not Kabal: check the address and proxy"

    async def _find_api(self) -> tuple[URL, _Reply]:
        parts = [part for part in self._link.parts[1:] if part][:_MOST_PATH_PARTS]
        for count in range(len(parts), -1, -1):
            root = self._link.origin().joinpath(*parts[:count]) if count else self._link.origin()
            reply = await self._get(root / "api/checkup")
            if reply.reason or '"forwarding"' in reply.text:
                return root, reply
        if parts:
            effect = "The page is blank, because Kabal does not know its path"
            raise _DeadEnd(faults.wrong_public_url(self._link.origin().joinpath(*parts), effect))
        raise _DeadEnd("The proxy does not pass /api/ on: have it pass every path to Kabal")

    async def _check_script(self, script: str, root: URL) -> bool:
        reply = await self._get(root.with_path(script))
        if reply.status == 200 and "javascript" in reply.headers.get("Content-Type", ""):
            return False
        if script.rpartition("/assets/")[0] == root.path.rstrip("/"):
            fault = f"The page is blank, since {script} is missing: have the proxy pass it on"
        else:
            effect = "The page is blank, because Kabal does not know its path"
            fault = faults.wrong_public_url(root, effect)
        self.found.faults.append(fault)
        return True

    async def _check_origin(self, root: URL) -> bool:
        """As the page does it: a POST meets the same rules as a handshake, and tells why not."""
        reply = await self._ask("POST", root / "ws", Origin=str(root.origin()))
        if is_refused := reply.reason == Reason.WRONG_ORIGIN:
            self.found.faults.append(faults.changed_host(root))
        return is_refused

    async def _check_websocket(self, root: URL) -> None:
        """With no `Origin`, so that a changed `Host` does not hide a second fault."""
        try:
            async with self._http.ws_connect(root / "ws") as socket:
                # With no name and no token it is refused, which shows that frames go both ways.
                await socket.send_bytes(encode(Hello(version=VERSION, tab="doctor")))
                event = read_event(await socket.receive_bytes(timeout=PATIENCE_SECONDS))
        except aiohttp.WSServerHandshakeError as fault:
            self.found.faults.append(faults.no_websocket(fault.status))
        except (aiohttp.ClientError, OSError, TypeError, ValueError):
            self.found.faults.append(
                "A websocket gets no answer, so nobody can play: have the proxy and any firewall"
                " pass websockets on, unbuffered"
            )
        else:
            if isinstance(event, Refusal) and event.reason in set(PASSING) - {Reason.STORE_AWAY}:
                self.found.faults.append(
                    f"The server turns players away ({event.detail or event.reason}):"
                    " raise that limit, or add a node"
                )

    def _check_links(self, checkup: Checkup, root: URL, is_proxied: bool) -> None:
        start = checkup.public_url or checkup.origin
        if start == str(root):
            return
        if not is_proxied:
            self.found.notes.append(f"Players come through {start}. Check that address too.")
        # Without a public URL, a wrong scheme is the forwarded headers' fault, which is named.
        elif checkup.public_url or start.partition("://")[2] != str(root).partition("://")[2]:
            effect = f"Links and QR codes lead to {start}"
            self.found.faults.append(faults.wrong_public_url(root, effect))

    async def _get(self, url: URL) -> _Reply:
        return await self._ask("GET", url)

    async def _ask(self, method: str, url: URL, **headers: str) -> _Reply:
        try:
            async with self._http.request(
                method, url, headers=headers, allow_redirects=False
            ) as reply:
                body = b""
                while len(body) < _MOST_BYTES and (more := await reply.content.read(_MOST_BYTES)):
                    body += more
                return _Reply(reply.status, reply.headers, body.decode(errors="replace"))
        except (aiohttp.ClientError, OSError, UnicodeError) as fault:
            raise _DeadEnd(_why_unreachable(url, fault)) from None


def _redirect(url: URL, reply: _Reply) -> URL | None:
    with suppress(KeyError, ValueError):
        return url.join(URL(reply.headers["Location"]))
    return None


def _is_proxied(reply: _Reply, checkup: Checkup, root: URL) -> bool:
    signs_its_replies = "Via" in reply.headers or "aiohttp" not in reply.headers.get("Server", "")
    return signs_its_replies or checkup.forwarding != "none" or checkup.origin != str(root.origin())


def _why_unreachable(url: URL, fault: Exception) -> str:
    origin = url.origin()
    if isinstance(fault, aiohttp.ClientConnectorCertificateError):
        cause = getattr(fault.certificate_error, "verify_message", "it cannot be checked")
        return f"Browsers will not trust {origin} ({cause}): get a certificate for that name"
    if isinstance(fault, aiohttp.ClientSSLError):
        return f"{origin} does not speak https: put a proxy with TLS in front, or use http://"
    if isinstance(fault, aiohttp.ClientConnectorDNSError | UnicodeError):
        return f"The name {url.host} leads nowhere: check its spelling and its DNS record"
    if isinstance(fault, TimeoutError):
        return f"{origin} is silent for {PATIENCE_SECONDS} s: check the firewall and the router"
    return (
        f"Nothing answers at {origin}: start Kabal and any proxy, and check the port."
        " From another machine, Kabal needs --lan or a proxy"
    )
