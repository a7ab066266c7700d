"""The backups that Kabal takes of its embedded store, in a folder beside it.

Each kind is counted by itself, so that no number of taps on "back up now" pushes out last week.
"""

import asyncio
import logging
import re
import shutil
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from kabal_protocol.api.operator import BackupKind, KeptBackup, KeptBackups
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.admin.action_log import ActionLog
from kabal_server.admin.backups.file import UNFINISHED
from kabal_server.admin.backups.taking import take_backup
from kabal_server.players.players import has_players
from kabal_server.results.days import day_at
from kabal_server.settings import DAY, Settings, SetupError
from kabal_server.store import STORE_FAULTS, Store, keys
from kabal_server.store.health import BACKUP_FAILURE
from kabal_server.store.store import FORMAT, RELEASE, cause_of

log = logging.getLogger(__name__)

_TIME = "%Y-%m-%dT%H%M%SZ"
_NAME = re.compile(r"(daily|upgrade|manual)-(\d{4}-\d\d-\d\dT\d{6}Z)\.backup")
_SPARE_BYTES = 2_000_000


class Backups:
    def __init__(self, store: Store, settings: Settings, actions: ActionLog) -> None:
        self._store = store
        self._settings = settings
        self._actions = actions
        self._folder = settings.data_dir.expanduser().absolute() / "backups"
        self._is_embedded = not settings.redis_url
        self._is_automatic = self._is_embedded and settings.backups_kept > 0
        self._one_at_a_time = asyncio.Lock()

    async def state(self) -> KeptBackups:
        failure = await self._store.call("HGET", keys.META, BACKUP_FAILURE)
        listed = self._listed()  # An outside Redis has those from before its migrations.
        return KeptBackups(
            folder=str(self._folder) if self._is_embedded or listed else None,
            kept=self._settings.backups_kept,
            backups=listed,
            failure=failure and failure.decode(),
        )

    async def before_upgrade(self) -> None:
        """Call it before a starting server writes anything."""
        store, will_migrate = self._store, self._store.format < FORMAT
        if store.release == RELEASE and not will_migrate:
            return
        is_wanted = self._settings.backups_kept and (self._is_embedded or will_migrate)
        is_wanted = is_wanted and await has_players(store)
        if is_wanted and (failure := await self._take("upgrade", self._store.now())):
            raise SetupError(
                f"This version backs up the data before it first runs, and could not. {failure}. "
                "Mend that, or start with KABAL_BACKUPS_KEPT=0 to go on without"
            )
        await store.call("HSET", keys.META, "release", RELEASE)
        store.release = RELEASE

    async def take_daily(self, now: Millis) -> None:
        """Unless the day has one, or there is nothing to lose."""
        if not self._is_automatic:
            return
        zone = self._settings.timezone
        days = {day_at(one.taken_at, zone) for one in self._listed() if one.kind == "daily"}
        if day_at(now, zone) not in days and await has_players(self._store):
            await self._take("daily", now)

    async def take_now(self, by: str) -> KeptBackups:
        if not self._is_embedded:
            raise Refused(Reason.NOT_FOUND, "back up an outside Redis with `kabal backup FILE`")
        if failure := await self._take("manual", self._store.now()):
            return (await self.state()).model_copy(update={"failure": failure})
        await self._actions.add(by, "back_up")
        return await self.state()

    async def _take(self, kind: BackupKind, now: Millis) -> str | None:
        """Why it failed, which the store's health tells until a backup succeeds."""
        path = self._folder / f"{kind}-{datetime.fromtimestamp(now // 1000, UTC):{_TIME}}.backup"
        try:
            async with self._one_at_a_time:
                self._prepare_folder()
                await take_backup(self._store, path)
                self._delete_oldest(kind, path)
        except OSError as fault:
            failure = f"Cannot write in {self._folder} ({fault.strerror})"
        except (SetupError, ValueError, *STORE_FAULTS) as fault:
            failure = cause_of(fault)
        else:
            log.info("Backup taken", extra={"file": str(path)})
            await self._store.call("HDEL", keys.META, BACKUP_FAILURE)
            return None
        with suppress(*STORE_FAULTS):
            await self._store.call("HSET", keys.META, BACKUP_FAILURE, failure)
        return failure

    def _prepare_folder(self) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for left in self._folder.glob(f"{UNFINISHED}*"):  # By a server that was killed.
            if left.stat().st_mtime < time.time() - DAY:
                left.unlink()
        # A backup that filled the disk would stop the store.
        largest = max((one.bytes for one in self._listed()), default=0)
        if shutil.disk_usage(self._folder).free < largest * 1.25 + _SPARE_BYTES:
            raise SetupError(f"There is too little room in {self._folder}")

    def _delete_oldest(self, kind: BackupKind, taken: Path) -> None:
        # Never the one just taken, which looks old after the clock was set back.
        others = [one for one in self._listed() if one.kind == kind and one.file != taken.name]
        for old in others[max(0, self._settings.backups_kept - 1) :]:
            (self._folder / old.file).unlink(missing_ok=True)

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
