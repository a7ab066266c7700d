"""Whether any node serves from a store, for what may be done only while none does."""

import asyncio

from kabal_server.store import Script, Store, keys

_LEASES = Script(__file__, "leases")
_POLL_SECONDS = 0.1


async def is_served(store: Store) -> bool:
    """A node that has stopped leaves its lease behind, so wait to see if any is renewed."""
    before = None
    while leases := await store.run(_LEASES, [keys.NODES]):
        if before is not None and not set(leases) <= before:
            return True
        before = set(leases)
        await asyncio.sleep(_POLL_SECONDS)
    return False
