"""What every route does: find the floors and the player, read a body, and reply."""

from typing import Literal, TypeVar

from aiohttp import web
from pydantic import BaseModel, ValidationError

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.frames import first_fault
from kabal_server.players.players import Player
from kabal_server.runtime.caller import Caller
from kabal_server.web.addresses import caller_of
from kabal_server.web.floors import Floors

FLOORS = web.AppKey("floors", Floors)

_COOKIE_SECONDS = 400 * 24 * 60 * 60  # The longest that browsers allow.

Cookie = Literal["", "invite", "operator"]
"""A player's token is in the one with no name."""
Model = TypeVar("Model", bound=BaseModel)


def floors_of(request: web.Request) -> Floors:
    return request.app[FLOORS]


def caller(request: web.Request) -> Caller:
    return caller_of(request, floors_of(request).settings)


def token_of(request: web.Request) -> str:
    bearer = request.headers.get("Authorization", "")
    if bearer.startswith("Bearer "):
        return bearer.removeprefix("Bearer ")
    # For where `Authorization` holds a proxy's password.
    return request.headers.get("Kabal-Token") or cookie_of(request)


def cookie_of(request: web.Request, kind: Cookie = "") -> str:
    return request.cookies.get(_cookie_name(request, kind), "")


async def signed_in(request: web.Request) -> Player:
    return await floors_of(request).players.sign_in(token_of(request))


async def signed_in_if_known(request: web.Request) -> Player | None:
    try:
        return await signed_in(request)
    except Refused:
        return None


async def visitor_id(request: web.Request) -> str:
    """The asking player's id, which is empty for a stranger."""
    player = await signed_in_if_known(request)
    return player.id if player else ""


def set_cookie(
    request: web.Request, response: web.Response, token: str | None, kind: Cookie = ""
) -> None:
    """A cookie outlives the script storage that Safari clears. None deletes it."""
    response.set_cookie(
        _cookie_name(request, kind),
        token or "",
        max_age=_COOKIE_SECONDS if token else 0,
        path=f"{floors_of(request).settings.base_path}/api",
        httponly=True,
        samesite="Strict",
        secure=caller(request).origin.startswith("https:"),
    )


async def body_of(request: web.Request, model: type[Model]) -> Model:
    try:
        return model.model_validate_json(await request.read())
    except ValidationError as error:
        raise Refused(Reason.BAD_MESSAGE, first_fault(error)) from None


def query_of(request: web.Request, model: type[Model]) -> Model:
    try:
        return model.model_validate(dict(request.query))
    except ValidationError as error:
        raise Refused(Reason.BAD_MESSAGE, first_fault(error)) from None


def reply(body: BaseModel, status: int = 200) -> web.Response:
    return web.Response(text=body.model_dump_json(), content_type="application/json", status=status)


def spreadsheet(body: bytes, file: str) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="{file}"'}
    return web.Response(body=body, content_type="text/csv", charset="utf-8", headers=headers)


def _cookie_name(request: web.Request, kind: Cookie) -> str:
    # Cookies ignore ports, so two Kabals on one host need two names.
    return f"kabal_{floors_of(request).store.installation}{kind and f'_{kind}'}"
