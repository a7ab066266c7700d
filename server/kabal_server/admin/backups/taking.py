"""Taking a backup while people play. Nothing is locked, so the order of reading matters.

1. The log. No entry ever leaves it, so any length of it is a true past. The boards follow from it,
   so they are left out, and a restore rebuilds them.
2. Each room, at one moment with its records.
3. Matches. One that was running in step 2 is taken as its room had it, and one that has begun
   since is taken as ended, since no room in the backup would end it.
4. Ended races. Each in the log or in a match had ended by then, and so is there. One that was
   still running in step 2 is left out, and ends again after a restore.
5. The rest, so that every player and daily attempt that a race names is there.
6. The deletions that have begun. A restore finishes any that the steps above saw a part of.
"""

from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from pydantic import TypeAdapter
from redis.exceptions import ResponseError

from kabal_server.admin.backups.file import Heading, installation_in, write_backup
from kabal_server.admin.backups.left_out import is_left_out
from kabal_server.admin.backups.pieces import PIECE_SIZE, Piece, read_keys
from kabal_server.admin.keys import NEWEST_BACKUP
from kabal_server.play.races.match import Match, pack_match, unpack_match
from kabal_server.players.keys import DELETIONS
from kabal_server.players.players import has_players
from kabal_server.results import log_copy
from kabal_server.settings import Settings, SetupError
from kabal_server.store import Store, keys
from kabal_server.store.clock import Clock
from kabal_server.store.opening import open_existing_store
from kabal_server.store.shards import in_every_shard, in_shard
from kabal_server.store.store import FORMAT, read_meta, store_faults_as_setup_errors

_READ_BEFORE_THE_REST = ("beat", "due", "room", "record", "match", "race")


@dataclass(frozen=True, slots=True)
class _Race:
    id: str
    seats: list[object]
    results: object


@dataclass(frozen=True, slots=True)
class _Room:
    """The little that a backup reads of one. It is alike in every format, so any can be copied."""

    race: _Race | None
    match: Match | None = None


_ROOM = TypeAdapter(_Room)


async def back_up(settings: Settings, path: Path) -> None:
    async with open_existing_store(settings) as store:
        with store_faults_as_setup_errors(store):
            earlier = installation_in(path)
            if earlier not in (None, store.installation) and not await has_players(store):
                raise SetupError(
                    f"This store has no players, and {path} is a backup of another: "
                    "check --data-dir or --redis-url, or choose another name"
                )
            if store.is_half_migrated:
                raise SetupError(
                    "An upgrade of this data has not finished: start Kabal, and then back up"
                )
            await take_backup(store, path)


async def take_backup(store: Store, path: Path) -> None:
    # For the time, since the machine may have slept. A restore copies even a newer Kabal's data.
    await read_meta(store, store.shards.count, to_restore=store.format > FORMAT)
    zone, release, address, private = await store.call(
        "HMGET", keys.META, "timezone", "release", "address", "private"
    )
    heading = Heading(
        data_format=store.format,
        taken_at=store.now(),
        shards=store.shards.count,
        installation=store.installation,
        timezone=zone and zone.decode(),
        release=release and release.decode(),
        address=address and address.decode(),
        private=private == b"1",
    )
    with suppress(ResponseError):  # A Redis that is full can still be backed up.
        await store.call("ZADD", NEWEST_BACKUP, "GT", heading.taken_at, store.installation)
    await write_backup(path, heading, everything_in(store))


async def everything_in(store: Store) -> AsyncIterator[Piece]:
    running: set[str] = set()
    """The keys of the races and matches that their rooms had not seen the end of."""
    in_shards = _rooms(store, running), _matches(store, running), _races(store, running)
    rest = _time_away(store), _rest(store), read_keys(store, [DELETIONS])
    for part in (_log(store), *in_shards, *rest):
        async for piece in part:
            yield piece


async def _log(store: Store) -> AsyncIterator[Piece]:
    async for key, type, values in log_copy.read_log(store, PIECE_SIZE):
        yield Piece(key, type, None, False, values)


async def _rooms(store: Store, running: set[str]) -> AsyncIterator[Piece]:
    shards = store.shards
    seen: set[str] = set()
    async for found in store.scan(in_every_shard("room")):
        async for room in read_keys(store, [*set(found) - seen]):
            race, pieces = await _with_records(store, room)
            match = _room_in(pieces[0]).match if pieces else None
            if match := match if match and match.ended_at is None else None:
                running.add(shards.match(match.id))
                pieces.append(_piece_of(store, match))
            if race:
                running.add(shards.race(race.id))
            if pieces:  # Due at once, so that a node works out when it next is.
                pieces[0] = _without_running_time(pieces[0])
                code = room.key.rpartition(":")[2]
                due = shards.due(shards.of_room(code))
                pieces.append(Piece(due, "zset", None, False, [b"0", code.encode()]))
            for piece in pieces:
                yield piece
        seen.update(found)


async def _with_records(store: Store, room: Piece) -> tuple[_Race | None, list[Piece]]:
    """Read again until the records that were asked for are those that the room names."""
    race, pieces = _running_in(room), [room]
    while race:
        records = [store.shards.record(race.id, seat) for seat in range(len(race.seats))]
        pieces = [piece async for piece in read_keys(store, [room.key, *records])]
        asked_for, race = race, _running_in(pieces[0]) if pieces else None
        if race and (race.id, len(race.seats)) == (asked_for.id, len(asked_for.seats)):
            break
    return race, pieces


def _without_running_time(room: Piece) -> Piece:
    """A restore may put it under another heartbeat, and the time until then is no time away."""
    fields = dict(zip(room.values[::2], room.values[1::2], strict=True))
    kept = (pair for pair in fields.items() if pair[0] not in (b"away", b"idle_at"))
    return room._replace(values=[*chain.from_iterable(kept)])


def _room_in(piece: Piece) -> _Room:
    return _ROOM.validate_json(
        dict(zip(piece.values[::2], piece.values[1::2], strict=True))[b"room"]
    )


def _running_in(room: Piece) -> _Race | None:
    race = _room_in(room).race
    return race if race and race.results is None else None


async def _matches(store: Store, running: set[str]) -> AsyncIterator[Piece]:
    async for found in store.scan(in_every_shard("match")):
        async for piece in read_keys(store, [key for key in found if key not in running]):
            match = unpack_match(piece.values[0])
            is_over = match.ended_at is not None
            yield piece if is_over else _piece_of(store, replace(match, ended_at=store.now()))


def _piece_of(store: Store, match: Match) -> Piece:
    return Piece(store.shards.match(match.id), "string", None, True, [pack_match(match)])


async def _races(store: Store, running: set[str]) -> AsyncIterator[Piece]:
    async for found in store.scan(in_every_shard("race")):
        async for piece in read_keys(store, [key for key in found if key not in running]):
            yield piece


async def _time_away(store: Store) -> AsyncIterator[Piece]:
    """Challenges are dated in running time. The last beat is left out, so a restore is no gap."""
    _, away_ms = await Clock(store).running_time()
    if away_ms:
        yield Piece(store.beat_of(0), "hash", None, True, [b"away", b"%d" % away_ms])


async def _rest(store: Store) -> AsyncIterator[Piece]:
    async for found in store.scan(f"{keys.PREFIX}*"):
        wanted = [
            key
            for key in found
            if not is_left_out(key)
            and not log_copy.comes_with_the_log(key)
            and in_shard(key)[0] not in _READ_BEFORE_THE_REST
        ]
        async for piece in read_keys(store, wanted):
            yield piece
