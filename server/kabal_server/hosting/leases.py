"""Whether any node serves from a store, for what may be done only while none does."""

import asyncio
import time

from kabal_server.store import Script, Store, keys

_LEASES = Script(__file__, "leases")
_POLL_SECONDS = 0.1
_LONGEST_SECONDS = 30  # A lease that was taken while the clock was ahead may last for years.


async def is_served(store: Store) -> bool:
    """A node that has stopped leaves its lease behind, so wait to see if any is renewed."""
    before, give_up_at = None, time.monotonic() + _LONGEST_SECONDS
    while time.monotonic() < give_up_at and (leases := await store.run(_LEASES, [keys.NODES])):
        if before is not None and not set(leases) <= before:
            return True
        before = set(leases)
        await asyncio.sleep(_POLL_SECONDS)
    return False
