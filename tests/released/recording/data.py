"""Recording a data set: the story's data folder and backup, and what a visit to each shows."""

import asyncio
import gzip
import json
import shutil
import subprocess
from contextlib import AsyncExitStack
from fnmatch import fnmatchcase

from tests.released import webhook
from tests.released.recording import story
from tests.released.visit import AWAY_MS, SETTINGS, visit
from tests.support.servers import Kabal, environment, eventually
from tests.support.store_clock import store_clock

KINDS_OF_KEY = {
    "{s*}:": "room:* record:* race:* match:* handicaps:* due outbox beat",
    "{day:*}:": "deal attempts running over",  # And `drawing`, a lock of three seconds.
    "{challenges}:": """one:*:deal one:*:attempts one:*:running one:*:over one:*:ended one:*:next
        due open:* secret-deals changed of:*""",
    "{boards}:": "log entries struck editions revision",
    "{boards}:edition:*:": """board:* runs:* totals:* ratings:* rivals:* days:* races:* matches:*
        ghost-races:*
        group-races:* group-matches:* group-week:* scheduled-matches:* left:* kept:*
        challenge:* group-challenges:* gone""",
    "{groups}:": """group:* of:* left:* link:* seasons:* schedule:* schedules-due
        calendar-secrets calendar-holders""",
    "{operator}:": "devices links",
    "{chat}:": "chats work:cursor work:due work:outbox:* work:seen:* work:attempts:*",
    "{push}:": "key work:marks work:told:*",
    "{rivals}:": "runs runs:draw-one cursor",
    "": """meta player:* played:* merged deletions ticket-key shelf:* names upkeep
        code:* way-back:* invitation actions pool:* review:*
        nodes restore:newest nodes:colour quota:* request:*""",
}
"""As in docs/storage.md. The story must leave one of each, and no other."""


async def record(command, folder, scratch):
    with store_clock(scratch) as clock:
        plan = await _live_the_story(command, folder, scratch, clock)
        opens_at = clock.now() + AWAY_MS

        clock.set(opens_at)
        shutil.unpack_archive(folder / "data.tar.gz", scratch / "data" / "data")
        seen = await _visit(Kabal(scratch / "data", command=command, **SETTINGS), plan)

        clock.set(opens_at)
        restored = Kabal(scratch / "backup", command=command, **SETTINGS)
        _run(restored, "restore", folder / "backup")
        in_backup = await _visit(restored, plan)

    differs = {name: value for name, value in in_backup.items() if value != seen[name]}
    expected = {"opens_at": opens_at, "plan": plan, "seen": seen, "seen_after_a_restore": differs}
    text = json.dumps(expected, ensure_ascii=False, indent=1)
    (folder / "expected.json.gz").write_bytes(gzip.compress(text.encode()))


async def _live_the_story(command, folder, scratch, clock):
    clock.set(story.noon(story.THURSDAY))
    server = Kabal(scratch / "story", command=command, **story.SETTINGS)
    async with webhook.listening() as chat, AsyncExitStack() as exits:
        try:
            plan = await story.Story(server.start(), clock, chat, exits).tell()
            with server.redis() as store:
                (beat,) = store.keys("kabal:*:beat")  # The story takes it out to pass the time.
                await eventually(lambda: store.hexists(beat, "at"), "the next heartbeat")
                store.bgrewriteaof()
                await eventually(lambda: not store.info()["aof_rewrite_in_progress"])
                _check_kinds([key.decode() for key in store.scan_iter()])
        finally:
            await asyncio.to_thread(server.stop)
    shutil.make_archive(folder / "data", "gztar", server.data_dir, "appendonlydir")
    _run(server, "backup", folder / "backup")
    return json.loads(json.dumps(plan))


def _check_kinds(keys):
    kinds = [f"kabal:{start}{end}" for start, ends in KINDS_OF_KEY.items() for end in ends.split()]
    missing = [kind for kind in kinds if not any(fnmatchcase(key, kind) for key in keys)]
    unknown = [key for key in keys if not any(fnmatchcase(key, kind) for kind in kinds)]
    assert not missing + unknown, f"the story leaves no {missing}, and no kind fits {unknown}"


async def _visit(server, plan):
    async with webhook.listening() as chat:
        try:
            return await visit(await asyncio.to_thread(server.start), plan, chat)
        finally:
            server.stop()


def _run(server, *arguments):
    subprocess.run([*server.command, *arguments], env=environment(**server.settings), check=True)
