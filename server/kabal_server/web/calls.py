"""One HTTP request as a route sees it: who asks, and what for. A route returns a model."""

import gzip
import re
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from functools import cached_property, wraps
from typing import Any, Literal, TypeVar

from aiohttp import web
from pydantic import BaseModel, ValidationError

from kabal_protocol.api.chats import ChatLanguage
from kabal_protocol.api.operator import OperatorDevice
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.frames import first_fault
from kabal_server.players.players import Player, hash_of
from kabal_server.web.addresses import Caller, caller_of
from kabal_server.web.floors import Floors

FLOORS = web.AppKey("floors", Floors)

_COOKIE_SECONDS = 400 * 24 * 60 * 60  # The longest that browsers allow.
_COMPRESSED_FROM_BYTES = 4096

Cookie = Literal["", "invite", "operator"]
"""A player's token is in the one with no name."""
Model = TypeVar("Model", bound=BaseModel)
Reply = BaseModel | web.StreamResponse


class Call:
    operator: OperatorDevice
    """In one of the operator's routes: who acts."""
    lets_in_banned = False
    invite: str | None = None
    """The invitation, if that is what let them in."""

    def __init__(self, request: web.Request) -> None:
        self.request = request
        self.floors = request.app[FLOORS]
        self.new_cookies: dict[Cookie, str] = {}
        """For the reply. One outlives the script storage that Safari clears. Empty deletes it."""

    @staticmethod
    def of(request: web.Request) -> "Call":
        if _CALL not in request:
            request[_CALL] = Call(request)
        return request[_CALL]

    def __getitem__(self, name: str) -> str:
        """A part of the path."""
        return self.request.match_info[name]

    @cached_property
    def caller(self) -> Caller:
        return caller_of(self.request, self.floors.settings)

    @property
    def token(self) -> str:
        bearer = self.request.headers.get("Authorization", "")
        if bearer.startswith("Bearer "):
            return bearer.removeprefix("Bearer ")
        # For where `Authorization` holds a proxy's password.
        return self.request.headers.get("Kabal-Token") or self.cookie()

    def language(self, chosen: str | None = None) -> ChatLanguage:
        """The first that we speak, as the page picks it. Readers of nynorsk get bokmål."""
        wanted = chosen or self.request.headers.get("Accept-Language", "")
        first = re.search(r"(?:^|,)\s*(en|nb|nn|no)\b", wanted.lower())
        return "nb" if first and first[1] != "en" else "en"

    def cookie(self, kind: Cookie = "") -> str:
        return self.request.cookies.get(self._cookie_name(kind), "")

    async def player(self) -> Player:
        return await self.floors.players.sign_in(self.token, even_banned=self.lets_in_banned)

    async def player_if_known(self) -> Player | None:
        try:
            return await self.player()
        except Refused:
            return None

    async def visitor(self) -> str:
        """The asking player's id, which is empty for a stranger."""
        player = await self.player_if_known()
        return player.id if player else ""

    def guessing(self, secret: str) -> AbstractAsyncContextManager[None]:
        """Around a look-up by a secret. A wrong one counts once, however often it is tried."""
        return self.floors.quotas.guessing(self.caller.address, hash_of(secret))

    async def body(self, model: type[Model], most_bytes: int | None = None) -> Model:
        request = self.request.clone(client_max_size=most_bytes) if most_bytes else self.request
        return _read(model.model_validate_json, await request.read())

    def query(self, model: type[Model]) -> Model:
        return _read(model.model_validate, dict(self.request.query))

    def response(self, reply: Reply) -> web.StreamResponse:
        response = self._compressed(as_json(reply)) if isinstance(reply, BaseModel) else reply
        for kind, value in self.new_cookies.items():
            response.set_cookie(
                self._cookie_name(kind),
                value,
                max_age=_COOKIE_SECONDS if value else 0,
                path=f"{self.floors.settings.base_path}/api",
                httponly=True,
                samesite="Strict",
                secure=self.caller.origin.startswith("https:"),
            )
        return response

    def _compressed(self, response: web.Response) -> web.Response:
        """A large group's standings leave by a home's uplink, to each member every few seconds."""
        body, accepted = response.body, self.request.headers.get("Accept-Encoding", "")
        if isinstance(body, bytes) and len(body) >= _COMPRESSED_FROM_BYTES and "gzip" in accepted:
            # Not by aiohttp, which is slower, and uses a thread that no address is charged for.
            response.body = gzip.compress(body, compresslevel=1)
            response.headers.update({"Content-Encoding": "gzip", "Vary": "Accept-Encoding"})
        return response

    def _cookie_name(self, kind: Cookie) -> str:
        # Cookies ignore ports, so two Kabals on one host need two names.
        return f"kabal_{self.floors.store.installation}{kind and f'_{kind}'}"


_CALL = web.RequestKey("call", Call)

Handler = TypeVar("Handler", bound=Callable[[Call], Awaitable[Reply]])


class Routes(list[web.RouteDef]):
    def add(self, method: str, path: str) -> Callable[[Handler], Handler]:
        def adding(handler: Handler) -> Handler:
            @wraps(handler)
            async def handle(request: web.Request) -> web.StreamResponse:
                call = Call.of(request)
                return call.response(await handler(call))

            self.append(web.route(method, path, handle))
            return handler

        return adding


def as_json(body: BaseModel, status: int = 200) -> web.Response:
    return web.Response(text=body.model_dump_json(), content_type="application/json", status=status)


def spreadsheet(body: bytes, file: str) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="{file}"'}
    return web.Response(body=body, content_type="text/csv", charset="utf-8", headers=headers)


def _read(validate: Callable[[Any], Model], given: object) -> Model:
    try:
        return validate(given)
    except ValidationError as error:
        raise Refused(Reason.BAD_MESSAGE, first_fault(error)) from None
