"""Letters between nodes, over pub/sub. A letter is a nudge, never the truth.

Each node listens on one channel of its own, and a room names its members'
nodes. So a node hears only of rooms that it serves, and a lone node of none.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from kabal_protocol.wire.events import Progress, Reaction
from kabal_protocol.wire.shapes import Shape
from kabal_server.store import keys
from kabal_server.store.store import STORE_FAULTS, Store

log = logging.getLogger(__name__)

_QUIET_SECONDS = 3


class RoomChanged(Shape):
    kind: Literal["changed"] = "changed"
    code: str


class PassOn(Shape):
    kind: Literal["pass_on"] = "pass_on"
    code: str
    message: Annotated[Progress | Reaction, Field(discriminator="type")]


Letter = RoomChanged | PassOn
_LETTERS = TypeAdapter(list[Annotated[Letter, Field(discriminator="kind")]])


def pack_letters(letters: Sequence[Letter]) -> bytes:
    return _LETTERS.dump_json(list(letters))


class Mail:
    def __init__(self, store: Store, node: str) -> None:
        self._store = store
        self._node = node
        self._posted: dict[str, list[Letter]] = {}
        self._has_post = asyncio.Event()
        self.is_open = asyncio.Event()

    def post(self, nodes: Iterable[str], letter: Letter) -> None:
        for node in nodes:
            self._posted.setdefault(node, []).append(letter)
            self._has_post.set()

    async def send(self) -> None:
        """Send each node all its letters at once. What is lost is made good after the gap."""
        await self._has_post.wait()
        self._has_post.clear()
        posted, self._posted = self._posted, {}
        for node, letters in posted.items():
            await self._store.call("PUBLISH", keys.mailbox(node), pack_letters(letters))

    async def listen(
        self, deliver: Callable[[Letter], None], after_gap: Callable[[], None]
    ) -> None:
        while True:
            with suppress(*STORE_FAULTS):
                await self._listen_until_cut(deliver, after_gap)
            await asyncio.sleep(0.25)

    async def _listen_until_cut(
        self, deliver: Callable[[Letter], None], after_gap: Callable[[], None]
    ) -> None:
        subscription = self._store.client.pubsub()
        try:
            await subscription.subscribe(keys.mailbox(self._node))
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
                    self.is_open.set()
                    after_gap()
                elif message["type"] == "message":
                    for letter in _unpack_letters(message["data"]):
                        deliver(letter)
        finally:
            await subscription.aclose()


def _unpack_letters(packed: bytes) -> list[Letter]:
    try:
        return _LETTERS.validate_json(packed)
    except ValidationError:
        log.warning("Ignored a letter that this version cannot read")
        return []
