"""Reading one websocket from its greeting to its close."""

import asyncio
import logging
from typing import Any

from aiohttp import WSMsgType, web

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.events import CloseCode, Refusal, Welcome
from kabal_protocol.wire.frames import BadMessage, read_request, unpack
from kabal_protocol.wire.requests import AnyRequest, AskHint, Hello, PlayMove, React, SeeTable
from kabal_protocol.wire.shapes import VERSION
from kabal_server.limits.throttle import Throttle
from kabal_server.nodes import metrics
from kabal_server.nodes.services import Services
from kabal_server.sockets.answers import answer
from kabal_server.sockets.audiences import Audiences
from kabal_server.sockets.outlet import Outlet
from kabal_server.sockets.visit import Visit
from kabal_server.store.store import STORE_FAULTS
from kabal_server.web.addresses import Caller

log = logging.getLogger(__name__)

# In moves: roughly what each costs the node or, for a reaction, the patience of the room.
_TOKENS_A_REQUEST = 4
_TOKENS: dict[type, int] = {PlayMove: 1, AskHint: 25, SeeTable: 15, React: 25}
_REPLAYED_MOVES_A_TOKEN = 100
_WORTH_ANOTHER_TRY = {Reason.STORE_AWAY, Reason.TOO_FAST, Reason.SERVER_FAULT}
_NO_WAY_ON = {Reason.BAD_FRAME, Reason.UNKNOWN_VERSION}


class Conversation:
    def __init__(
        self, node: Services, audiences: Audiences, outlet: Outlet, caller: Caller
    ) -> None:
        self._node = node
        self._audiences = audiences
        self._caller = caller
        self.outlet = outlet
        self.visit: Visit | None = None
        self.silent_beats = 0

    async def hold(self, socket: web.WebSocketResponse) -> None:
        try:
            await self._read(socket)
        except Refused as refusal:
            await self.end(refusal)
        except STORE_FAULTS:
            # The client comes back and asks again, so no request needs a retry of its own.
            await self.end(Refused(Reason.STORE_AWAY))
        except ConnectionError:
            self.outlet.abort()
        except Exception:
            log.exception("A socket failed")
            await self.end(Refused(Reason.SERVER_FAULT))

    async def end(self, refusal: Refused) -> None:
        self._refuse(None, refusal)
        is_passing = refusal.reason in _WORTH_ANOTHER_TRY
        await self.outlet.say_goodbye(CloseCode.TRY_LATER if is_passing else CloseCode.REFUSED)

    async def _read(self, socket: web.WebSocketResponse) -> None:
        throttle = Throttle(self._node.settings)
        while not self.outlet.is_closed:
            frame = await socket.receive()
            if self.outlet.is_closed:
                return
            if self.visit:  # Only a greeting shows life in a socket that has not greeted.
                self.silent_beats = 0
            tokens = 1
            if frame.type is WSMsgType.BINARY:
                fields = unpack(frame.data)
                table = self.visit and self.visit.table
                if not (table and table.play_at_once(fields)):
                    tokens = await self._take(self._read_request(fields))
            elif frame.type is WSMsgType.PING:
                await socket.pong(frame.data)
            elif frame.type is WSMsgType.TEXT:
                raise Refused(Reason.BAD_FRAME, "frames are binary msgpack, not text")
            elif frame.type is not WSMsgType.PONG:
                return
            if pause := throttle.pause_after(tokens):
                await asyncio.sleep(pause)

    def _read_request(self, fields: dict[str, Any]) -> Hello | PlayMove | AnyRequest | None:
        try:
            return read_request(fields, deepest=self._node.settings.max_frame_depth)
        except BadMessage as fault:
            if fault.reason in _NO_WAY_ON or self.visit is None:
                raise
            self._refuse(fault.request, fault)
            return None

    async def _take(self, message: Hello | PlayMove | AnyRequest | None) -> int:
        """Deal with anything but the usual move, and say how many tokens it cost."""
        if self.visit is None:
            if not isinstance(message, Hello):
                raise Refused(Reason.HELLO_FIRST)
            self.visit = await self._greet(message)
        elif isinstance(message, Hello):
            self._refuse(None, Refused(Reason.OUT_OF_TURN, "a socket says hello once"))
        elif isinstance(message, PlayMove):
            await self.visit.play(message)
        elif message:
            await self._answer(self.visit, message)
        # A snapshot, a hint and a join each cost in step with the record's length.
        table = self.visit.table
        replaying = table.moves_stored // _REPLAYED_MOVES_A_TOKEN if table else 0
        return _TOKENS.get(type(message), _TOKENS_A_REQUEST) + replaying

    async def _answer(self, visit: Visit, request: AnyRequest) -> None:
        try:
            self.outlet.send(await answer(visit, request))
        except Refused as refusal:
            self._refuse(request.id, refusal)
        except STORE_FAULTS:
            raise
        except Exception:
            # Closing would only have the client come back and ask the same again.
            log.exception("A request failed", extra={"type": request.type})
            self._refuse(request.id, Refused(Reason.SERVER_FAULT))

    async def _greet(self, hello: Hello) -> Visit:
        node, caller = self._node, self._caller
        if hello.token is None:
            await node.quotas.players.spend(caller.address)
            player, token = await node.players.create(hello.name or "", bot=hello.bot)
        else:
            player, token = await node.players.sign_in(hello.token), hello.token
            if hello.bot and not player.bot:
                await node.players.update(player.id, bot=1)
        self.outlet.send(
            Welcome(
                version=VERSION,
                player=player.id,
                name=player.name,
                token=token,
                now=node.store.now(),
                room=player.room,
                address=caller.links_start,
                reach=caller.reach,
            )
        )
        return Visit(node, self._audiences, self.outlet, player, token, hello.tab, caller.address)

    def _refuse(self, request: int | None, refusal: Refused) -> None:
        metrics.REFUSALS.labels(refusal.reason).inc()
        self.outlet.send(Refusal(id=request, reason=refusal.reason, detail=refusal.detail))
