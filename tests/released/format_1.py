"""A store with 1.1.0's keys in it, before any migration."""

from pathlib import Path

from kabal_server.admin.backups.file import open_backup
from kabal_server.store import keys
from tests.released import from_git

FORMAT_1 = Path(from_git.__file__).parent / "1.1.0-full" / "backup"


def put_in_place(redis):
    """Key for key and for good, so that no expiry decides what a test sees."""
    with open_backup(FORMAT_1) as backup, redis.client() as client:
        client.flushall()
        writes = client.pipeline(transaction=False)
        for piece in backup.pieces():
            for command in piece._replace(expires_at=None).commands():
                writes.execute_command(*command)
        heading = backup.heading
        meta = {"format": 1, "shards": heading.shards, "installation": heading.installation}
        writes.hset(keys.META, mapping=meta | {"release": heading.release}).execute()
