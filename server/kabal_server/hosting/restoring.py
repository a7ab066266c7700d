"""Putting a backup into a store, in any number of shards."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from kabal_server.admin.backups.file import Backup
from kabal_server.admin.backups.left_out import is_left_out
from kabal_server.admin.backups.pieces import Piece
from kabal_server.admin.keys import OUTLASTS_A_RESTORE
from kabal_server.hosting.leases import is_served
from kabal_server.hosting.migrations import migrate
from kabal_server.results import log_copy
from kabal_server.settings import Settings, SetupError
from kabal_server.store import Store, keys
from kabal_server.store.embedded import store_url
from kabal_server.store.shards import Shards, in_shard, moved_to
from kabal_server.store.store import FORMAT, reached, read_meta, store_faults_as_setup_errors
from kabal_server.web.floors import Floors

_PIECES_AT_A_TIME = 200


async def restore_backup(
    settings: Settings,
    backup: Backup,
    *,
    replace: bool,
    on_saved: Callable[[Path], None] = lambda _: None,
) -> None:
    """`on_saved` is told where the data that is replaced has been saved."""
    # Not shared, so a server that runs on the embedded store is refused here.
    async with store_url(settings) as url, reached(url) as store:
        with store_faults_as_setup_errors(store):
            if settings.redis_url and await is_served(store):
                raise SetupError("Kabal is serving from this store: stop every node, then restore")
            if not replace and await _holds_data(store):
                raise SetupError("This store holds data already: add --replace to erase it")
            is_ours, is_half_restored = await store.call("HMGET", keys.META, "format", "restoring")
            if is_ours and not is_half_restored:
                await _save(await _floors_on(store, settings), backup, on_saved)
            await _fill(store, backup, settings)


async def _save(floors: Floors, backup: Backup, on_saved: Callable[[Path], None]) -> None:
    """All that the store holds goes to a file, and what no restore undoes is noted beside it."""
    store, access = floors.store, floors.admin.access
    is_behind = await access.is_behind(backup.heading)
    if saved := await floors.admin.backups.before("restore", sparing=backup.path):
        on_saved(saved)
    if store.format < FORMAT:
        await migrate(store, store.format)
    await access.note()
    await floors.admin.shown_cards.note()
    if is_behind:
        await access.give_way(backup.heading)


async def _floors_on(store: Store, settings: Settings) -> Floors:
    await read_meta(store, settings.shards, to_restore=True)
    return Floors(store, settings)


async def _fill(store: Store, backup: Backup, settings: Settings) -> None:
    heading = backup.heading
    shards = settings.shards if "shards" in settings.model_fields_set else heading.shards
    store.shards = Shards(shards)
    # No node starts while this mark is there, so nobody plays on half a backup.
    marks = ("format", heading.data_format, "shards", shards, "installation", heading.installation)
    await store.call("HSET", keys.META, "restoring", 1, *marks)
    await store.call("HDEL", keys.META, "migrating")
    for name, value in (("timezone", heading.timezone), ("release", heading.release)):
        await store.call(*("HSET", keys.META, name, value) if value else ("HDEL", keys.META, name))
    if heading.address:  # A store that has been served knows of a later start than the backup's.
        await store.call("HSETNX", keys.META, "address", heading.address)
    if heading.private:  # A restore can close a server, and never opens one.
        await store.call("HSET", keys.META, "private", 1)
    async for found in store.scan(f"{keys.PREFIX}*"):
        erased = [key for key in found if not key.startswith((keys.META, OUTLASTS_A_RESTORE))]
        await store.call_each([("UNLINK", key) for key in erased])

    pieces = (moved for piece in backup.pieces() for moved in _regrouped(piece, store.shards))
    while batch := list(islice(pieces, _PIECES_AT_A_TIME)):
        await store.call_each([command for piece in batch for command in piece.commands()])
        await _queue_uncounted(store, batch)
    # The client sends a batch again after a lost connection, which a list would take twice.
    if not await log_copy.is_log_whole(store):
        raise SetupError("The connection to Redis broke: run this again with --replace")
    await migrate(store, heading.data_format)
    floors = await _floors_on(store, settings)
    await floors.admin.access.uphold(heading)
    await floors.results.ledger.rebuild()
    await floors.admin.shown_cards.uphold()
    await store.call("HDEL", keys.META, "restoring")


async def _holds_data(store: Store) -> bool:
    async for found in store.scan(f"{keys.PREFIX}*"):
        if any(not is_left_out(key) and in_shard(key)[0] != "beat" for key in found):
            return True
    return False


def _regrouped(piece: Piece, shards: Shards) -> Iterator[Piece]:
    kind, name = in_shard(piece.key)
    if kind in ("due", "outbox"):
        key_of, shard_of = (
            (shards.due, shards.of_room) if kind == "due" else (shards.outbox, shards.of_race)
        )
        for score, member in zip(piece.values[::2], piece.values[1::2], strict=True):
            yield Piece(key_of(shard_of(member.decode())), "zset", None, False, [score, member])
    elif name:
        shard = shards.of_room(name) if kind == "room" else shards.of_race(name)
        yield piece._replace(key=moved_to(shard, piece.key))
    else:
        yield piece


async def _queue_uncounted(store: Store, written: list[Piece]) -> None:
    """Races and matches that ended after the log was read wait for a node to count them."""
    found = (in_shard(piece.key) for piece in written)
    ids = [name for kind, name in found if kind in ("race", "match")]
    shards = store.shards
    late = await log_copy.uncounted(store, ids)
    await store.call_each([("ZADD", shards.outbox(shards.of_race(id)), 0, id) for id in late])
