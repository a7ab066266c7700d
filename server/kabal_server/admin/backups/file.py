"""A backup file: a line that names its format, then gzip around a series of msgpack values.

The values are a heading, the pieces, and the count of the pieces. The gzip may have many members.
"""

import asyncio
import gzip
import os
import tempfile
import zlib
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, BinaryIO

import msgpack
from pydantic import Field, TypeAdapter

from kabal_protocol.wire.shapes import Millis
from kabal_server.admin.backups.pieces import Piece
from kabal_server.settings import SetupError
from kabal_server.store import keys, store
from kabal_server.store.shards import in_shard

FORMAT = 1

UNFINISHED = ".kabal-backup-"
"""How a file's name starts until it is whole."""

_NAME = b"Kabal backup "
_BYTES_AT_A_TIME = 1 << 18
_LEVEL = 3
_AS_GZIP = 16 + zlib.MAX_WBITS


@dataclass(frozen=True, slots=True, kw_only=True)
class Heading:
    data_format: int
    taken_at: Annotated[Millis, Field(ge=0, lt=2**47)]
    shards: Annotated[int, Field(ge=1, le=256)]
    installation: str
    timezone: str | None = None
    release: str | None = None
    address: str | None = None
    """Of the last start, so that a server which is restored elsewhere knows that it has moved."""
    private: bool = False


_HEADING = TypeAdapter(Heading)
_PIECE = TypeAdapter(Piece)


async def write_backup(path: Path, heading: Heading, pieces: AsyncIterator[Piece]) -> None:
    """Compressing and syncing are left to a thread, since moves may be waiting on this loop."""
    with _replacing(path) as file:
        file.write(b"%s%d\n" % (_NAME, FORMAT))
        waiting, count, race_bytes = bytearray(msgpack.packb(asdict(heading))), 0, 0
        async for piece in pieces:
            _check(piece)
            waiting += (packed := msgpack.packb(piece))
            count += 1
            if in_shard(piece.key)[0] == "race":
                race_bytes += len(packed)
            if len(waiting) > _BYTES_AT_A_TIME:
                level = 0 if race_bytes == len(waiting) else _LEVEL  # Races are compressed already.
                file.write(await asyncio.to_thread(zlib.compress, waiting, level, _AS_GZIP))
                waiting, race_bytes = bytearray(), 0
        file.write(zlib.compress(waiting + msgpack.packb(count), _LEVEL, _AS_GZIP))
        file.flush()
        await asyncio.to_thread(os.fsync, file.fileno())


def installation_in(path: Path) -> str | None:
    """Whose backup this is, if it is one."""
    if not path.is_file():
        return None
    with (
        suppress(OSError, EOFError, StopIteration, ValueError, zlib.error),
        path.open("rb") as file,
    ):
        if file.readline(30).startswith(_NAME):
            heading = next(msgpack.Unpacker(gzip.GzipFile(fileobj=file)))
            return _HEADING.validate_python(heading).installation
    return None


_KINDS_IN_A_SHARD = ("beat", "room", "record", "race", "match", "handicaps", "due", "outbox")


class Backup:
    """An open backup file that has been read to its end once, and found whole."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path = path
        self._file = file
        if file.read(len(_NAME)) != _NAME:
            raise SetupError(f"{path} is not a Kabal backup: name a file that `kabal backup` wrote")
        newer = SetupError(f"{path} was written by a newer Kabal: upgrade Kabal to restore it")
        try:
            if int(file.readline(10)) > FORMAT:
                raise newer
            self._start = file.tell()
            self.heading = _HEADING.validate_python(next(self._values()))
            if self.heading.data_format > store.FORMAT:
                raise newer
            for piece in self.pieces():
                _check(piece)
        except (EOFError, StopIteration):
            raise SetupError(f"{path} is cut short: copy it again, or use another") from None
        except (ValueError, gzip.BadGzipFile, zlib.error, msgpack.UnpackException):
            raise SetupError(f"{path} is damaged: copy it again, or use another") from None

    def pieces(self) -> Iterator[Piece]:
        values = self._values()
        next(values)
        for count, value in enumerate(values):
            if value == count and next(values, None) is None:
                return
            yield _PIECE.validate_python(value)
        raise EOFError

    def _values(self) -> Iterator[object]:
        self._file.seek(self._start)
        yield from msgpack.Unpacker(gzip.GzipFile(fileobj=self._file))


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    try:
        file = path.open("rb")
    except OSError as fault:
        raise SetupError(f"Cannot read {path} ({fault.strerror})") from None
    with file:
        if not file.seekable():
            raise SetupError(f"{path} is read twice, and so cannot be a pipe: save it to a file")
        yield Backup(path, file)


def _check(piece: Piece) -> None:
    if piece.type in ("hash", "zset") and len(piece.values) % 2:
        raise ValueError("a value lacks its pair")
    if not piece.key.startswith(keys.PREFIX) or piece.key == keys.META:
        raise ValueError("the key is not for a backup to write")
    if in_shard(piece.key)[0] not in ("", *_KINDS_IN_A_SHARD):
        raise ValueError("a restore would not know which shard the key belongs in")


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """A file for its owner alone, which takes the name only when it is whole."""
    aside = None
    try:
        target = path.resolve()
        if target.exists() and not _may_replace(target):
            raise SetupError(f"{path} exists, and is not a Kabal backup: choose another name")
        descriptor, aside = tempfile.mkstemp(prefix=UNFINISHED, dir=target.parent)
        with os.fdopen(descriptor, "wb") as file:
            yield file
        Path(aside).replace(target)
    except OSError as fault:
        raise SetupError(f"Cannot write {path} ({fault.strerror})") from None
    finally:
        if aside:
            Path(aside).unlink(missing_ok=True)


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_NAME)) in (b"", _NAME)
