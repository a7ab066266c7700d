"""The server's half of `kabal doctor`."""

import logging
import time

from kabal_protocol.api.checkup import Checkup
from kabal_server.store.health import store_problems
from kabal_server.web.access import open_to_strangers
from kabal_server.web.addresses import trace_back
from kabal_server.web.calls import Call, Reply, Routes

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_WARNINGS = 60  # Anyone can cause one.
_quiet_until = 0.0

routes = Routes()


@routes.add("GET", "/api/checkup")
@open_to_strangers
async def checkup(call: Call) -> Reply:
    """Tells `kabal doctor` how the request arrived, and the store's faults. It is not public."""
    peer, hops_left = trace_back(call.request, call.floors.settings)
    if hops_left:
        _warn_of_untrusted(str(peer))
    is_forwarded = "X-Forwarded-For" in call.request.headers
    return Checkup(
        origin=call.caller.origin,
        public_url=call.floors.settings.public_url,
        forwarding="ignored" if hops_left else "believed" if is_forwarded else "none",
        proxy=str(peer) if hops_left and peer and peer.is_loopback else None,
        store=[
            problem.code
            for problem in await store_problems(call.floors.store, call.floors.settings)
        ],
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
