"""Reading one websocket from its greeting to its close."""

import asyncio
import logging
from typing import Any

from websockets.frames import Opcode

from kabal_protocol.reasons import PASSING, Reason, Refused
from kabal_protocol.wire.events import CloseCode, Refusal, Welcome
from kabal_protocol.wire.frames import BadMessage, read_request, unpack
from kabal_protocol.wire.requests import (
    AnyMessage,
    AnyRequest,
    AskHint,
    Hello,
    Leave,
    Ping,
    PlayMove,
    React,
    SeeTable,
    TvHello,
)
from kabal_protocol.wire.shapes import VERSION
from kabal_server.runtime import metrics
from kabal_server.store import STORE_FAULTS
from kabal_server.web.addresses import Caller
from kabal_server.web.floors import Floors
from kabal_server.web.sockets.handlers import handle
from kabal_server.web.sockets.link import Link
from kabal_server.web.sockets.room_feeds import RoomFeeds
from kabal_server.web.sockets.sender import Sender
from kabal_server.web.sockets.session import FEATURES, Session
from kabal_server.web.sockets.throttle import Throttle
from kabal_server.web.sockets.tv import Tv
from kabal_server.web.sockets.websocket import WebSocket

log = logging.getLogger(__name__)

# In moves: roughly what each costs the node or, for a reaction, the patience of the room.
_TOKENS_A_REQUEST = 4
_TOKENS: dict[type, int] = {PlayMove: 1, AskHint: 25, SeeTable: 15, React: 25}
_REPLAYED_MOVES_A_TOKEN = 100
_FATAL = {Reason.BAD_FRAME, Reason.UNKNOWN_VERSION}


class Connection:
    def __init__(
        self, floors: Floors, feeds: RoomFeeds, sender: Sender, caller: Caller, page: str | None
    ) -> None:
        self._floors = floors
        self._feeds = feeds
        self._caller = caller
        self._page = page
        self._throttle = Throttle(floors.settings)
        self.sender = sender
        self.link = Link(sender)
        self.session: Session | None = None
        self.greeted: Session | Tv | None = None
        self.silent_beats = 0

    async def serve(self, socket: WebSocket) -> None:
        socket.shortcut = self._try_fast_frame
        try:
            await self._read(socket)
        except Refused as refusal:
            self.end(refusal)
        except STORE_FAULTS:
            # The client comes back and asks again, so no request needs a retry of its own.
            self.end(Refused(Reason.STORE_AWAY))
        except ConnectionError:
            self.sender.abort()
        except Exception:
            log.exception("A socket failed")
            self.end(Refused(Reason.SERVER_FAULT))

    def end(self, refusal: Refused, code: CloseCode | None = None) -> None:
        self._refuse(None, refusal)
        usual = CloseCode.TRY_LATER if refusal.reason in PASSING else CloseCode.REFUSED
        self.sender.close(code or usual)

    async def _read(self, socket: WebSocket) -> None:
        message = b""
        while (frame := await socket.receive()) and not self.sender.is_closed:
            if self.greeted:  # Only a greeting shows life in a socket that has not greeted.
                self.silent_beats = 0
            tokens = 1
            if frame.opcode in (Opcode.BINARY, Opcode.CONT):
                message += frame.data
                if frame.fin:
                    tokens, message = await self._take_message(unpack(message)), b""
            elif frame.opcode is Opcode.TEXT:
                raise Refused(Reason.BAD_FRAME, "frames are binary msgpack, not text")
            elif frame.opcode is Opcode.PONG and self.session:
                self.link.hear_pong(bytes(frame.data))
            if pause := self._throttle.pause_after(tokens):
                await asyncio.sleep(pause)

    async def _take_message(self, fields: dict[str, Any]) -> int:
        game = self.session and self.session.game
        is_usual = game and game.try_fast_move(fields)
        return 1 if is_usual else await self._take(self._read_request(fields))

    def _try_fast_frame(self, payload: bytes) -> bool:
        game = self.session and self.session.game
        if not game or self.sender.is_closed or not self._throttle.has_spare:
            return False
        try:
            if not game.try_fast_move(unpack(payload)):
                return False
        except BadMessage:
            return False  # The reader will say what is wrong with it.
        self._throttle.pause_after(1)
        self.silent_beats = 0
        return True

    def _read_request(self, fields: dict[str, Any]) -> AnyMessage | None:
        try:
            return read_request(fields, deepest=self._floors.settings.max_frame_depth)
        except BadMessage as fault:
            if fault.reason in _FATAL or self.session is None:
                raise
            self._refuse(fault.request, fault)
            return None

    async def _take(self, message: AnyMessage | None) -> int:
        """Deal with anything but the usual move, and say how many tokens it cost."""
        if self.session is None:
            if self.greeted:
                raise Refused(Reason.OUT_OF_TURN, "a TV only listens")
            if isinstance(message, TvHello):
                tv = Tv(self._floors, self._feeds, self.sender)
                await tv.greet(message, self._caller, self._page)
                self.greeted = tv
                return _TOKENS_A_REQUEST
            if not isinstance(message, Hello):
                raise Refused(Reason.HELLO_FIRST)
            self.greeted = self.session = await self._greet(message)
        elif isinstance(message, Hello | TvHello):
            self._refuse(None, Refused(Reason.OUT_OF_TURN, "a socket says hello once"))
        elif isinstance(message, PlayMove):
            await self.session.play(message)
        elif message:
            await self._reply_to(self.session, message)
        # A snapshot, a hint and a join each cost in step with the record's length.
        game = self.session.game
        replaying = game.moves_stored // _REPLAYED_MOVES_A_TOKEN if game else 0
        return _TOKENS.get(type(message), _TOKENS_A_REQUEST) + replaying

    async def _reply_to(self, session: Session, request: AnyRequest) -> None:
        try:
            if isinstance(request, Ping | Leave | React) or await session.sign_in_again():
                self.sender.send(await handle(session, request))
            else:
                self.sender.close(CloseCode.RECONNECT)
        except Refused as refusal:
            self._refuse(request.id, refusal)
        except STORE_FAULTS:
            raise
        except Exception:
            # Closing would only have the client come back and ask the same again.
            log.exception("A request failed", extra={"type": request.type})
            self._refuse(request.id, Refused(Reason.SERVER_FAULT))

    async def _greet(self, hello: Hello) -> Session:
        floors, caller = self._floors, self._caller
        if hello.token is None:
            await floors.admin.invitation.check(caller.address, hello.invite)
            await floors.quotas.players.spend(caller.address)
            player, token = await floors.players.create(hello.name or "", bot=hello.bot)
        else:
            player, token = await floors.players.sign_in(hello.token), hello.token
            if hello.bot and not player.bot:
                await floors.players.update(player.id, bot=1)
        invite = await floors.admin.invitation.for_links()
        self.link.ping()  # Its pong then comes before any request, which may be to deal.
        self.sender.send(
            Welcome(
                version=VERSION,
                player=player.id,
                name=player.name,
                token=token,
                now=floors.store.now(),
                room=player.room,
                address=caller.links_start,
                reach=caller.reach,
                features=[*FEATURES],
                page=self._page,
                private=floors.settings.private,
                temporary=floors.settings.share,
                invite=invite,
            )
        )
        sender, link = self.sender, self.link
        return Session(floors, self._feeds, sender, link, player, token, hello, caller.address)

    def _refuse(self, request: int | None, refusal: Refused) -> None:
        metrics.REFUSALS.labels(refusal.reason).inc()
        reason, detail, causes = refusal.reason, refusal.detail, refusal.causes
        self.sender.send(Refusal(id=request, reason=reason, detail=detail, causes=causes))
