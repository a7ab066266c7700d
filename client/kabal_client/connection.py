"""A websocket that reconnects by itself: it greets, rejoins its room and resends requests."""

import asyncio
import errno
import itertools
import random
import secrets
import time
from contextlib import suppress
from typing import Protocol

import aiohttp

from kabal_client.servers import PasswordRefused, asks_for_password, unreachable
from kabal_protocol.reasons import PASSING, Reason, Refused
from kabal_protocol.wire.events import (
    AnyEvent,
    Clock,
    CloseCode,
    Done,
    Refusal,
    StoreState,
    Welcome,
)
from kabal_protocol.wire.frames import encode, event_of, unpack
from kabal_protocol.wire.requests import Hello, Join, PlayMove, Request
from kabal_protocol.wire.room_changes import Gap, RoomAssembler
from kabal_protocol.wire.shapes import VERSION, Feature, Millis

_HEARTBEAT_SECONDS = 10
_CONNECT_SECONDS = 5
_LONGEST_PAUSE_SECONDS = 1
_TRIES_BEFORE_BLOCKED = 3
_NOBODY_BEHIND_THE_PROXY = (502, 503, 504)
_ENDINGS = (aiohttp.WSMsgType.CLOSE, aiohttp.WSMsgType.CLOSING, aiohttp.WSMsgType.CLOSED)
_FEATURES: tuple[Feature, ...] = ("unique_ids", "room_changes", "pause", "draw_one")


class WebsocketBlocked(ConnectionError):
    """Something answers at the address, but not with a websocket."""


class Owner(Protocol):
    def rejoin(self) -> Join | None:
        """How to get back into the room, if in one."""

    def receive(self, event: AnyEvent) -> None: ...

    def rejoin_refused(self, refusal: Refused) -> None: ...

    def connection_changed(self) -> None: ...


class Connection:
    def __init__(
        self, http: aiohttp.ClientSession, url: str, owner: Owner, patience: float | None
    ) -> None:
        self._http = http
        self._url = url
        self._owner = owner
        self._patience = patience
        self._ids = itertools.count(1)
        self._rejoin_id: int | None = None
        """Of the request that puts the present socket back in its room."""
        self._unanswered: dict[int, tuple[bytes, asyncio.Future[Done]]] = {}
        self._outgoing: asyncio.Queue[bytes] = asyncio.Queue()
        self._clock_offset = 0.0
        self._hello = Hello(version=VERSION, tab=secrets.token_hex(8))
        self.welcome: Welcome | None = None
        self.is_up = False
        """Greeted, and back in the room."""
        self.is_server_away = False
        """Known to be, so the trouble is not at this end."""
        self._declined_handshakes = 0
        """In a row."""
        self.failure: Exception | None = None
        """Why the connection has ended for good."""

    @property
    def is_blocked(self) -> bool:
        return self._declined_handshakes >= _TRIES_BEFORE_BLOCKED

    def now(self) -> Millis:
        """The server's time."""
        return int(time.monotonic() * 1000 + self._clock_offset)

    def send_move(self, move: PlayMove) -> None:
        """Lost when the connection is down. The snapshot after it shows what to send again."""
        self._outgoing.put_nowait(encode(move))

    async def ask(self, request: Request) -> Done:
        if self.failure:
            raise self.failure
        id = next(self._ids)
        frame = encode(request.model_copy(update={"id": id}))
        answer: asyncio.Future[Done] = asyncio.get_running_loop().create_future()
        self._unanswered[id] = frame, answer
        if self.is_up:
            self._outgoing.put_nowait(frame)
        try:
            return await answer
        finally:
            del self._unanswered[id]

    async def run(self, name: str | None, token: str | None, bot: bool, invite: str | None) -> None:
        """Keep the connection up until it fails for good or is cancelled."""
        failure: Exception = ConnectionError("the connection is closed")
        try:
            self._hello = Hello(
                version=VERSION,
                tab=self._hello.tab,
                name=name,
                token=token,
                bot=bot,
                invite=invite,
                features=[*_FEATURES],
            )
            await self._keep_connecting()
        except Exception as fault:
            failure = fault
        finally:
            self.failure = failure
            for _, answer in self._waiting():
                answer.set_exception(failure)
            self._owner.connection_changed()

    async def _keep_connecting(self) -> None:
        tries, down_since = 0, time.monotonic()
        while True:
            try:
                await self._run_socket()
            except (aiohttp.ClientError, OSError) as fault:
                if self.welcome is None:
                    raise self._first_failure(fault) from None
            except Refused as refusal:
                if self.welcome is None or refusal.reason not in PASSING:
                    raise
            finally:
                was_up, self.is_up = self.is_up, False
            if was_up:
                tries, down_since = 0, time.monotonic()
            self._owner.connection_changed()
            if self._patience is not None and time.monotonic() - down_since > self._patience:
                raise ConnectionError(f"lost Kabal at {self._url} for {self._patience:g} s")
            await asyncio.sleep(random.uniform(0, min(_LONGEST_PAUSE_SECONDS, 0.05 * 2**tries)))
            tries = min(tries + 1, 10)

    def _first_failure(self, fault: Exception) -> ConnectionError:
        failure = unreachable(self._url, fault)
        if isinstance(fault, aiohttp.ClientResponseError) and asks_for_password(fault.headers):
            return PasswordRefused(self._url)
        if self._declined_handshakes:
            return WebsocketBlocked(f"{failure}. A proxy must pass on the Upgrade header")
        return failure

    async def _open_socket(self) -> aiohttp.ClientWebSocketResponse[bool]:
        is_declined = False
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                return await self._http.ws_connect(f"{self._url}/ws", heartbeat=_HEARTBEAT_SECONDS)
        except aiohttp.WSServerHandshakeError as fault:
            is_declined = fault.status < 500  # From 500 up, the server is only away.
            self.is_server_away = fault.status in _NOBODY_BEHIND_THE_PROXY
            raise
        except aiohttp.ClientConnectorError as fault:
            self.is_server_away = fault.errno == errno.ECONNREFUSED  # Its machine has answered.
            raise
        finally:
            self._declined_handshakes = self._declined_handshakes + 1 if is_declined else 0

    async def _run_socket(self) -> None:
        socket = await self._open_socket()
        self._outgoing = asyncio.Queue()
        self._outgoing.put_nowait(encode(self._hello))
        writer = asyncio.create_task(_write(socket, self._outgoing))
        closing_refusal, rooms = None, RoomAssembler()
        try:
            while (frame := await socket.receive()).type not in _ENDINGS:
                is_binary = frame.type is aiohttp.WSMsgType.BINARY
                event = event_of(rooms.take(unpack(frame.data))) if is_binary else None
                if isinstance(event, Refusal) and event.id is None:
                    closing_refusal = _refused(event)
                    self.is_server_away = event.reason == Reason.STORE_AWAY
                elif event:
                    closing_refusal = None
                    self._take(event)
            # `socket.close_code` turns into 1006 if the server is gone before we have answered.
            code = frame.data if frame.type is aiohttp.WSMsgType.CLOSE else socket.close_code
            if code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG:
                self._refuse_largest_request()
            elif closing_refusal and not self._is_invited_back(code):
                raise closing_refusal
            raise ConnectionResetError("the server closed the connection")
        except Gap:
            raise ConnectionResetError("a change of the room was missed") from None
        finally:
            writer.cancel()
            # Not `wait_for`, which drops a cancellation that comes just as the socket closes.
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await socket.close()

    def _is_invited_back(self, close_code: int | None) -> bool:
        """A newer server's reason may pass without our knowing, so its close code counts too."""
        if close_code == CloseCode.TRY_LATER:
            return self.welcome is not None
        return close_code == CloseCode.RECONNECT

    def _take(self, event: AnyEvent) -> None:
        if isinstance(event, Welcome | Done | Clock):
            self._clock_offset = event.now - time.monotonic() * 1000
        elif isinstance(event, StoreState):
            self.is_server_away = event.away
        if isinstance(event, Welcome):
            self.welcome = event
            self._hello = self._hello.model_copy(update={"token": event.token})
            if join := self._owner.rejoin():
                self._rejoin_id = next(self._ids)
                self._outgoing.put_nowait(encode(join.model_copy(update={"id": self._rejoin_id})))
            else:
                self._come_up()
        elif isinstance(event, Done | Refusal):
            self._answer(event)
        else:
            self._owner.receive(event)

    def _answer(self, event: Done | Refusal) -> None:
        refusal = _refused(event) if isinstance(event, Refusal) else None
        if event.id == self._rejoin_id:
            if refusal and refusal.reason in PASSING:
                raise refusal  # The room is still ours, so the next socket asks again.
            if refusal:
                self._owner.rejoin_refused(refusal)
            self._come_up()
        elif event.id in self._unanswered and not (answer := self._unanswered[event.id][1]).done():
            if isinstance(event, Done):
                answer.set_result(event)
            elif refusal:
                answer.set_exception(refusal)

    def _come_up(self) -> None:
        self.is_up, self.is_server_away = True, False
        self._owner.connection_changed()
        for frame, _ in self._waiting():
            self._outgoing.put_nowait(frame)

    def _refuse_largest_request(self) -> None:
        """Asking again would only close the next socket too."""
        refusal = Refused(Reason.BAD_FRAME, "the request is larger than the server takes")
        waiting = self._waiting()
        if not waiting:
            raise refusal
        max(waiting, key=lambda asked: len(asked[0]))[1].set_exception(refusal)

    def _waiting(self) -> list[tuple[bytes, asyncio.Future[Done]]]:
        return [(frame, answer) for frame, answer in self._unanswered.values() if not answer.done()]


def _refused(event: Refusal) -> Refused:
    return Refused(event.reason, event.detail, event.causes)


async def _write(
    socket: aiohttp.ClientWebSocketResponse[bool], frames: asyncio.Queue[bytes]
) -> None:
    with suppress(ConnectionError):  # The reader finds out too.
        while True:
            await socket.send_bytes(await frames.get())
