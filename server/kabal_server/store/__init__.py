"""Redis: reaching it, running one of our own, and what every feature does with it."""

from kabal_server.store.batches import Batches, SharedReads
from kabal_server.store.contention import Locks, retry_on_conflict
from kabal_server.store.due import claim_due
from kabal_server.store.quotas import Quotas
from kabal_server.store.scripts import Script
from kabal_server.store.shards import is_match_id
from kabal_server.store.store import STORE_FAULTS, CommandFailed, Store, failing_alone

__all__ = [
    "STORE_FAULTS",
    "Batches",
    "CommandFailed",
    "Locks",
    "Quotas",
    "Script",
    "SharedReads",
    "Store",
    "claim_due",
    "failing_alone",
    "is_match_id",
    "retry_on_conflict",
]
