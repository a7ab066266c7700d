"""Who may use a route. It is decided here alone, and a route is closed unless it is marked."""

from collections.abc import Callable
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from kabal_protocol.api.operator import OperatorDevice
from kabal_protocol.reasons import Reason, Refused
from kabal_server.web.calls import caller, cookie_of, floors_of, token_of

OPERATORS_ROUTES = "/api/operator"
"""Every route that starts so is the operator's, on any server."""

_OPEN: set[object] = set()
_DEVICE = web.RequestKey("device", OperatorDevice)

AnyHandler = TypeVar("AnyHandler", bound=Callable[..., object])


def open_to_strangers(handler: AnyHandler) -> AnyHandler:
    """For a route that tells nothing, or that asks for a secret of its own."""
    _OPEN.add(handler)
    return handler


@web.middleware
async def admit(request: web.Request, handler: Handler) -> web.StreamResponse:
    resource = request.match_info.route.resource
    if resource and request.match_info.handler not in _OPEN:
        if resource.canonical.startswith(OPERATORS_ROUTES):
            if not (device := await _operators_device(request)):
                raise Refused(Reason.NOT_OPERATOR, "open a link from `kabal admin operator`")
            request[_DEVICE] = device
        else:
            await _check_let_in(request)
    return await handler(request)


def device_of(request: web.Request) -> OperatorDevice:
    """In one of the operator's routes: who acts."""
    return request[_DEVICE]


def invitation_of(request: web.Request) -> str:
    return request.headers.get("Kabal-Invite") or cookie_of(request, "invite")


async def _check_let_in(request: web.Request) -> None:
    """A private server lets in its operator, its players, and whoever has the invitation."""
    floors = floors_of(request)
    if floors.settings.private and not await _operators_device(request):
        address = caller(request).address
        await floors.admin.invitation.admit(token_of(request), invitation_of(request), address)


async def _operators_device(request: web.Request) -> OperatorDevice | None:
    return await floors_of(request).admin.operators.device_with(cookie_of(request, "operator"))
