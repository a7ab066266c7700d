"""The server's half of `kabal doctor`."""

import logging
import time

from aiohttp import web

from kabal_protocol.api.checkup import Checkup
from kabal_server.store.health import store_problems
from kabal_server.web.access import open_to_strangers
from kabal_server.web.addresses import trace_back
from kabal_server.web.calls import caller, floors_of, reply

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_WARNINGS = 60  # Anyone can cause one.
_quiet_until = 0.0

routes = web.RouteTableDef()


@routes.get("/api/checkup")
@open_to_strangers
async def checkup(request: web.Request) -> web.Response:
    """Tells `kabal doctor` how the request arrived, and the store's faults. It is not public."""
    floors = floors_of(request)
    peer, hops_left = trace_back(request, floors.settings)
    if hops_left:
        _warn_of_untrusted(str(peer))
    is_forwarded = "X-Forwarded-For" in request.headers
    return reply(
        Checkup(
            origin=caller(request).origin,
            public_url=floors.settings.public_url,
            forwarding="ignored" if hops_left else "believed" if is_forwarded else "none",
            proxy=str(peer) if hops_left and peer and peer.is_loopback else None,
            store=[problem.code for problem in await store_problems(floors.store, floors.settings)],
        )
    )


def _warn_of_untrusted(address: str) -> None:
    global _quiet_until
    if time.monotonic() >= _quiet_until:
        _quiet_until = time.monotonic() + _SECONDS_BETWEEN_WARNINGS
        log.warning(
            "A check-up was forwarded by an address that is not in KABAL_TRUSTED_PROXIES."
            " Add it if it is your proxy.",
            extra={"address": address},
        )
