"""The backups that Kabal takes by itself, into the data folder, which several nodes may share.

Each kind is counted by itself, so that no number of taps on "back up now" pushes out last week.
"""

import asyncio
import hashlib
import logging
import re
import shutil
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import get_args

import kabal_protocol
import kabal_server
from kabal_protocol.api.operator import BackupKind, KeptBackup, KeptBackups
from kabal_protocol.wire.shapes import Millis
from kabal_server.admin.action_log import ActionLog
from kabal_server.admin.backups.file import UNFINISHED, installation_in
from kabal_server.admin.backups.taking import take_backup
from kabal_server.admin.turns import turn_at
from kabal_server.players.players import has_players
from kabal_server.results.days import day_at
from kabal_server.settings import DAY, Settings, SetupError
from kabal_server.store import STORE_FAULTS, CommandFailed, Store, keys
from kabal_server.store.health import BACKUP_FAILURE
from kabal_server.store.store import FORMAT, RELEASE, cause_of

log = logging.getLogger(__name__)

_TIME = "%Y-%m-%dT%H%M%SZ"
_NAME = re.compile(rf"({'|'.join(get_args(BackupKind))})-(\d{{4}}-\d\d-\d\dT\d{{6}}Z)\.backup")
_SPARE_BYTES = 2_000_000
_CLOCKS_DIFFER_MS = 3_600_000
_A_JUMP_MS = 2 * DAY * 1000


class NoBackup(SetupError):
    """Says why one could not be taken."""


class Backups:
    def __init__(self, store: Store, settings: Settings, actions: ActionLog) -> None:
        self._store = store
        self._settings = settings
        self._actions = actions
        self._folder = settings.data_dir.expanduser().absolute() / "backups"
        self._one_at_a_time = asyncio.Lock()

    async def state(self) -> KeptBackups:
        failure = await self._store.call("HGET", keys.META, BACKUP_FAILURE)
        return KeptBackups(
            folder=str(self._folder),
            kept=self._settings.backups_kept,
            backups=self._listed(),
            failure=failure and failure.decode(),
        )

    async def before(self, kind: BackupKind, *, sparing: Path | None = None) -> Path | None:
        """Ahead of a step that nothing else can undo, unless there is nothing to lose."""
        if not self._settings.backups_kept or not await has_players(self._store):
            return None
        try:
            return await self._take(kind, self._store.now(), sparing)
        except NoBackup as failure:
            raise NoBackup(
                f"Kabal backs up the data before this {kind}, and could not. {failure}. "
                "Mend that, or set KABAL_BACKUPS_KEPT=0 to go on without"
            ) from None

    async def before_upgrade(self) -> None:
        """Call it before a starting server writes anything."""
        store, build = self._store, _this_build()
        if store.release == build and store.format == FORMAT:
            return
        async with turn_at(store, "backup"):
            is_done = await store.call("HGET", keys.META, "release") == build.encode()
            if not is_done or store.format < FORMAT:
                await self.before("upgrade")
            await store.call("HSET", keys.META, "release", build)
        store.release = build

    async def take_daily(self, now: Millis) -> None:
        """Unless the day has one, or there is nothing to lose."""
        if await self._wants_daily(now):
            async with turn_at(self._store, "backup"):
                if await self._wants_daily(now):  # Another node may have taken it meanwhile.
                    with suppress(NoBackup):
                        await self._take("daily", now)

    async def take_now(self, by: str) -> KeptBackups:
        try:
            await self._take("manual", self._store.now())
        except NoBackup as failure:
            return (await self.state()).model_copy(update={"failure": str(failure)})
        await self._actions.add(by, "back_up")
        return await self.state()

    async def _wants_daily(self, now: Millis) -> bool:
        zone = self._settings.timezone
        days = {day_at(one.taken_at, zone) for one in self._own("daily", now)}
        is_due = self._settings.backups_kept > 0 and day_at(now, zone) not in days
        return is_due and await has_players(self._store)

    async def _take(self, kind: BackupKind, now: Millis, sparing: Path | None = None) -> Path:
        """The store's health tells of a failure until a backup succeeds."""
        try:
            async with self._one_at_a_time:
                self._prepare_folder()
                path, surplus = self._free_path(kind, now), self._pushed_out(kind, now)
                await take_backup(self._store, path)
                for old in surplus:
                    if not (sparing and sparing.name == old.name):
                        old.unlink(missing_ok=True)
        except OSError as fault:
            failure = f"Cannot write in {self._folder} ({fault.strerror})"
        except (SetupError, ValueError, CommandFailed, *STORE_FAULTS) as fault:
            failure = cause_of(fault)
        else:
            log.info("Backup taken", extra={"file": str(path)})
            await self._store.call("HDEL", keys.META, BACKUP_FAILURE)
            return path
        with suppress(*STORE_FAULTS):
            await self._store.call("HSET", keys.META, BACKUP_FAILURE, failure)
        raise NoBackup(failure)

    def _prepare_folder(self) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for left in self._folder.glob(f"{UNFINISHED}*"):  # By a server that was killed.
            if left.stat().st_mtime < time.time() - DAY:
                left.unlink()
        # A backup that filled the disk would stop the store.
        largest = max((one.bytes for one in self._listed()), default=0)
        if shutil.disk_usage(self._folder).free < largest * 1.25 + _SPARE_BYTES:
            raise SetupError(f"There is too little room in {self._folder}")

    def _free_path(self, kind: BackupKind, now: Millis) -> Path:
        """Of two merges in one second, the later must not replace the earlier's backup."""
        path = self._folder / f"{kind}-{datetime.fromtimestamp(now // 1000, UTC):{_TIME}}.backup"
        return self._free_path(kind, now + 1000) if path.exists() else path

    def _pushed_out(self, kind: BackupKind, now: Millis) -> list[Path]:
        """By one more. After a gap the clock may be wrong, so then that one is not counted yet."""
        earlier = self._own(kind, now)
        is_jump = kind == "daily" and bool(earlier) and now - earlier[0].taken_at > _A_JUMP_MS
        staying = self._settings.backups_kept - (0 if is_jump else 1)
        return [self._folder / old.file for old in earlier[max(0, staying) :]]

    def _own(self, kind: BackupKind, now: Millis) -> list[KeptBackup]:
        """Those that count: not another server's, nor dated by a clock that was ahead of this."""
        return [
            one
            for one in self._listed()
            if one.kind == kind
            and one.taken_at <= now + _CLOCKS_DIFFER_MS
            and installation_in(self._folder / one.file) == self._store.installation
        ]

    def _listed(self) -> list[KeptBackup]:
        """Newest first. A file with another name is the host's own, and is left alone."""
        found = []
        for path in self._folder.glob("*.backup"):
            with suppress(OSError, ValueError):
                if name := _NAME.fullmatch(path.name):
                    taken = datetime.strptime(name[2], _TIME).replace(tzinfo=UTC)
                    facts = {"kind": name[1], "taken_at": int(taken.timestamp()) * 1000}
                    stat = path.stat()
                    size = {"file": path.name, "bytes": stat.st_size}
                    found.append((KeptBackup.model_validate(facts | size), stat.st_mtime_ns))
        # A name tells only the second, which an upgrade's backup and the day's often share.
        found.sort(key=lambda pair: (pair[0].taken_at, pair[1]), reverse=True)
        return [backup for backup, _ in found]


def _this_build() -> str:
    """The version with a digest of the code, since a `git pull` seldom changes the number."""
    digest = hashlib.sha256()
    for package in (kabal_protocol, kabal_server):
        root = Path(*package.__path__)
        for file in sorted([*root.rglob("*.py"), *root.rglob("*.lua")]):
            digest.update(file.read_bytes())
    return f"{RELEASE}+{digest.hexdigest()[:12]}"
