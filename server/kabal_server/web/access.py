"""Who may use a route. It is decided here alone, and a route is closed unless it is marked."""

import inspect
from collections.abc import Callable

from aiohttp import typedefs, web

from kabal_protocol.reasons import Reason, Refused
from kabal_server.web.calls import Call, Handler

OPERATORS_ROUTES = "/api/operator"
"""Every route that starts so is the operator's, on any server."""

_OPEN: set[object] = set()
_OPEN_TO_THE_BANNED: set[object] = set()


def open_to_strangers(handler: Handler) -> Handler:
    """For a route that tells nothing, or that asks for a secret of its own."""
    _OPEN.add(handler)
    return handler


def open_to_the_banned(handler: Handler) -> Handler:
    """For a player's own data, which a ban does not take from them."""
    _OPEN_TO_THE_BANNED.add(handler)
    return handler


def is_open(handler: Callable[..., object]) -> bool:
    return inspect.unwrap(handler) in _OPEN


@web.middleware
async def admit(request: web.Request, handler: typedefs.Handler) -> web.StreamResponse:
    """A private server lets in its operator, its players, and whoever has the invitation."""
    resource, call = request.match_info.route.resource, Call.of(request)
    call.lets_in_banned = inspect.unwrap(request.match_info.handler) in _OPEN_TO_THE_BANNED
    if resource and not is_open(request.match_info.handler):
        admin, is_operators = call.floors.admin, resource.canonical.startswith(OPERATORS_ROUTES)
        if is_operators or call.floors.settings.private:
            if device := await admin.operators.device_with(call.cookie("operator")):
                call.operator = device
            elif is_operators:
                raise Refused(Reason.NOT_OPERATOR, "open a link from `kabal admin operator`")
            else:
                # The link that was opened last may be older than the one in the cookie.
                given = request.headers.get("Kabal-Invite"), call.cookie("invite")
                call.invite = await admin.invitation.admit(
                    call.token, call.caller.address, *given, even_banned=call.lets_in_banned
                )
    return await handler(request)
