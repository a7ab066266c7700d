"""Reading the log: by id, or from a position that a follower keeps. A rebuild moves no entry."""

from collections.abc import Iterable, Sequence

from kabal_server.results import keys
from kabal_server.results.log.entries import Deletion, Entry, MatchEnded, RaceEnded, unpack_entry
from kabal_server.store import Store, is_match_id

_AT_A_TIME = 2000


async def log_length(store: Store) -> int:
    return int(await store.call("LLEN", keys.LEDGER_LOG))


async def entries_from(store: Store, position: int, most: int) -> list[Entry]:
    ids = await store.call("LRANGE", keys.LEDGER_LOG, position, position + most - 1)
    return await _entries(store, ids)


async def read_races(store: Store, ids: Sequence[str | bytes]) -> list[RaceEnded]:
    """Those of these that have been counted."""
    return [entry for entry in await _entries(store, ids) if isinstance(entry, RaceEnded)]


async def read_matches(store: Store, ids: Sequence[str | bytes]) -> list[MatchEnded]:
    return [entry for entry in await _entries(store, ids) if isinstance(entry, MatchEnded)]


async def deleted_among(store: Store, players: Iterable[str]) -> set[str]:
    """Those whose deletion is anywhere in the log."""
    ids = {Deletion(player=player, at=0).id: player for player in players}
    found = await store.call("HMGET", keys.LEDGER_ENTRIES, *ids) if ids else ()
    return {player for player, entry in zip(ids.values(), found, strict=True) if entry}


async def matches_from(store: Store, position: int) -> tuple[list[str], int]:
    """The ids of the next matches that have ended, and the position to go on from."""
    ids = await store.call("LRANGE", keys.LEDGER_LOG, position, position + _AT_A_TIME - 1)
    return [*filter(is_match_id, map(bytes.decode, ids))], position + len(ids)


async def _entries(store: Store, ids: Sequence[str | bytes]) -> list[Entry]:
    stored = await store.call("HMGET", keys.LEDGER_ENTRIES, *ids) if ids else ()
    return [*map(unpack_entry, filter(None, stored))]
