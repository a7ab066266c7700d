"""The websocket's route, and finding out why a proxy keeps it from opening."""

import logging
import re
from functools import cache

from aiohttp import web

from kabal_protocol.reasons import Reason, Refused
from kabal_server.web.access import open_to_strangers
from kabal_server.web.addresses import check_origin
from kabal_server.web.calls import Call, Reply, Routes
from kabal_server.web.routes.page import build_id
from kabal_server.web.sockets.connections import Connections

log = logging.getLogger(__name__)

_NO_UPGRADE = (
    "A websocket could not open, because a proxy dropped its Upgrade or Connection header."
    " Nobody can play through that proxy until it passes both on."
)
_PORT_CUT = (
    "A websocket was refused, because a proxy changed the port in its Host header."
    " Have the proxy pass Host on whole, or set --public-url."
)
_OTHER_HOST = (
    "A websocket was refused, because its Origin and Host headers name different sites."
    " If a proxy is in front, have it pass Host on, or set --public-url."
)

CONNECTIONS = web.AppKey("connections", Connections)

routes = Routes()


@routes.add("GET", "/ws")
@open_to_strangers
async def websocket(call: Call) -> Reply:
    """Opens the websocket."""
    _check_handshake(call)
    call.request.app[CONNECTIONS].accept(call.request, call.caller, build_id())
    return web.Response(status=101)


@routes.add("POST", "/ws")
@open_to_strangers
async def probe(call: Call) -> Reply:
    """Answers 204, or with the `wrong_origin` or `busy` that a handshake would get.

    A browser hides why a handshake failed, so the page asks this way.
    """
    if call.floors.play.presence.is_leaving:
        raise Refused(Reason.BUSY, "this node is stopping")
    return web.Response(status=204)


def _check_handshake(call: Call) -> None:
    headers, calling = call.request.headers, call.caller
    upgrades = "Upgrade" in headers and "upgrade" in headers.get("Connection", "").lower()
    if "Sec-WebSocket-Key" in headers and not upgrades:
        _warn_once(_NO_UPGRADE)
    try:
        check_origin(call.request, calling, call.floors.settings)
    except Refused:
        is_same_host = _host_in(headers["Origin"]) == _host_in(calling.origin)
        _warn_once(_PORT_CUT if is_same_host else _OTHER_HOST)
        raise


def _host_in(origin: str) -> str:
    return re.sub(r"^\w+://|:\d+$", "", origin.lower())


@cache
def _warn_once(warning: str) -> None:
    """Every open page tries again every few seconds, and would fill the log."""
    log.warning(warning)
