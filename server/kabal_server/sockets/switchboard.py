"""All the websockets of one node: letting them in, keeping them alive, and seeing them out."""

import asyncio
from collections import Counter

from aiohttp import web

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.events import Clock, CloseCode, StoreState
from kabal_server.nodes import metrics
from kabal_server.nodes.services import Services
from kabal_server.sockets.audiences import Audiences
from kabal_server.sockets.conversation import Conversation
from kabal_server.sockets.outlet import PING, Outlet, frame_of
from kabal_server.web.addresses import Caller

_MOST_SILENT_BEATS = 6
_SOCKETS_AT_A_TIME = 20
_DRAIN_SECONDS = 3


class Switchboard:
    def __init__(self, node: Services) -> None:
        self._node = node
        self.audiences = Audiences(node)
        self._conversations: dict[Conversation, None] = {}
        """In order of arrival, so that each keeps its place in the round of heartbeats."""
        self._per_address = Counter[str]()
        metrics.SOCKETS.set_function(lambda: node.open_sockets)

    async def connect(self, request: web.Request, caller: Caller) -> web.WebSocketResponse:
        node, settings = self._node, self._node.settings
        if node.presence.is_leaving:
            raise Refused(Reason.BUSY, "this node is stopping")
        socket = web.WebSocketResponse(
            max_msg_size=settings.max_frame_bytes + 1, compress=False, autoping=False
        )
        if not socket.can_prepare(request) or request.transport is None:
            raise Refused(Reason.BAD_MESSAGE, "/ws takes websockets only")
        outlet = Outlet(socket, request.transport, settings.max_send_buffer_bytes, node.tasks)
        await socket.prepare(request)
        conversation = Conversation(node, self.audiences, outlet, caller)
        most = settings.connections_per_address
        if settings.rate_limits and self._per_address[caller.address] >= most:
            await conversation.end(Refused(Reason.TOO_MANY_CONNECTIONS, f"at most {most}"))
            return socket

        self._conversations[conversation] = None
        self._per_address[caller.address] += 1
        node.open_sockets += 1
        try:
            await conversation.hold(socket)
        finally:
            del self._conversations[conversation]
            self._per_address[caller.address] -= 1
            if not self._per_address[caller.address]:
                del self._per_address[caller.address]
            node.open_sockets -= 1
            if conversation.visit:
                conversation.visit.step_out(tell=not node.presence.is_leaving)
            await outlet.say_goodbye(CloseCode.RECONNECT)
        return socket

    async def beat(self) -> None:
        """Hidden tabs cannot keep time, so the server is the one that pings."""
        conversations = list(self._conversations)
        # Spread over the whole beat, since pinging all at once would hold up moves.
        starts = range(0, len(conversations) or 1, _SOCKETS_AT_A_TIME)
        for start in starts:
            frames = PING + frame_of(Clock(now=self._node.store.now()))
            for conversation in conversations[start : start + _SOCKETS_AT_A_TIME]:
                conversation.silent_beats += 1
                if conversation.silent_beats > _MOST_SILENT_BEATS:
                    conversation.outlet.abort()
                elif conversation.visit:
                    conversation.outlet.write(frames)
            await asyncio.sleep(self._node.settings.heartbeat_seconds / len(starts))

    def tell_of_store(self, *, away: bool) -> None:
        frame = frame_of(StoreState(away=away))
        for conversation in self._conversations:
            if conversation.visit:
                conversation.outlet.write(frame)

    def after_gap(self) -> None:
        """Letters may have been lost and, in a failover, moves too: read everything again."""
        self.audiences.start_over()

    async def drain(self) -> None:
        """Send every client to another node. Each resends whatever was not acknowledged."""
        self._node.presence.is_leaving = True
        goodbyes = [
            asyncio.create_task(conversation.outlet.say_goodbye(CloseCode.RECONNECT))
            for conversation in self._conversations
        ]
        if goodbyes:
            await asyncio.wait(goodbyes, timeout=_DRAIN_SECONDS)
