"""Making a request happen once, however often a client sends it again."""

from collections.abc import Awaitable, Callable

from kabal_server.store import keys
from kabal_server.store.store import Store

_REMEMBERED_SECONDS = 10 * 60


async def once(
    store: Store, player: str, tab: str, id: int, make: Callable[[], Awaitable[str]]
) -> str:
    """The name of what this request made, now or when it first came.

    If two nodes make one at the same moment, both get the first one's name.
    """
    key = keys.request(player, tab, id)
    first: bytes | None = await store.call("GET", key)
    if first is None:
        made = await make()
        await store.call("SET", key, made, "NX", "EX", _REMEMBERED_SECONDS)
        first = await store.call("GET", key) or made.encode()
    return first.decode()
