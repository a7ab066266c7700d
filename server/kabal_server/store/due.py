"""Sorted sets of work by when it is due, from which every node takes."""

from kabal_protocol.wire.shapes import Millis
from kabal_server.store.scripts import Script
from kabal_server.store.store import Store

_CLAIM_DUE = Script(__file__, "claim_due")


async def claim_due(
    store: Store, sets: list[str], *, beat: str | None = None, claim_ms: int = 3000, most: int = 64
) -> tuple[Millis, list[list[str]]]:
    """When the claim ends, and what was due in each set. It is then due again, if still there."""
    until, claimed = await store.run(
        _CLAIM_DUE, [*sets, *filter(None, [beat])], claim_ms, most, len(sets)
    )
    return until, [[member.decode() for member in members] for members in claimed]
