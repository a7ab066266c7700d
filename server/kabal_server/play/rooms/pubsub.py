"""Messages between nodes. One may be lost, so it never holds the only copy of anything.

Each node listens on one channel of its own, and a room names its members'
nodes. So a node hears only of rooms that it serves, and a lone node of none.
"""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from kabal_protocol.wire.events import Progress, Reaction
from kabal_protocol.wire.shapes import Shape
from kabal_server.play import keys
from kabal_server.store import STORE_FAULTS, Store

_QUIET_SECONDS = 3


class RoomChanged(Shape):
    kind: Literal["changed"] = "changed"
    code: str


class Forward(Shape):
    kind: Literal["pass_on"] = "pass_on"
    code: str
    message: Annotated[Progress | Reaction, Field(discriminator="type")]


Message = RoomChanged | Forward
_MESSAGES = TypeAdapter(list[Annotated[Message, Field(discriminator="kind")]])


def pack_messages(messages: Sequence[Message]) -> bytes:
    return _MESSAGES.dump_json(list(messages))


class PubSub:
    def __init__(self, store: Store, node: str) -> None:
        self._store = store
        self._node = node
        self._queued: dict[str, list[Message]] = {}
        self._has_queued = asyncio.Event()
        self.is_subscribed = asyncio.Event()

    def publish(self, nodes: Iterable[str], message: Message) -> None:
        for node in nodes:
            self._queued.setdefault(node, []).append(message)
            self._has_queued.set()

    async def flush(self) -> None:
        """Send each node all its messages at once. What is lost is made good after the gap."""
        await self._has_queued.wait()
        self._has_queued.clear()
        queued, self._queued = self._queued, {}
        for node, messages in queued.items():
            await self._store.call("PUBLISH", keys.channel(node), pack_messages(messages))

    async def listen(
        self, deliver: Callable[[Message], None], after_gap: Callable[[], None]
    ) -> None:
        while True:
            try:
                await self._listen_until_cut(deliver, after_gap)
            except STORE_FAULTS as fault:
                await self._store.class_fault(fault)
            await asyncio.sleep(0.25)

    async def _listen_until_cut(
        self, deliver: Callable[[Message], None], after_gap: Callable[[], None]
    ) -> None:
        subscription = self._store.client.pubsub()
        try:
            await subscription.subscribe(keys.channel(self._node))
            pinged = False
            while True:
                message = await subscription.get_message(timeout=_QUIET_SECONDS)
                if message is None and pinged:
                    return
                pinged = message is None
                if message is None:
                    await subscription.ping()
                elif message["type"] == "subscribe":
                    # redis-py also subscribes again by itself, and this is the only sign of it.
                    self.is_subscribed.set()
                    after_gap()
                elif message["type"] == "message":
                    for each in _MESSAGES.validate_json(message["data"]):
                        deliver(each)
        finally:
            await subscription.aclose()
