"""Makes the SDK calls that arrive on standard input, a JSON line each, and prints their outcomes.

`from_git.py` runs it with a release on the path.
"""

import asyncio
import inspect
import json
import sys
import traceback
from contextlib import AsyncExitStack

from pydantic_core import to_jsonable_python

from kabal_client import Refused, connect


class Session:
    def __init__(self, exits):
        self._exits = exits
        self.players = []

    async def connect(self, url, name, **options):
        self.players.append(await self._exits.enter_async_context(connect(url, name, **options)))
        return len(self.players) - 1

    def failure(self, number):
        """What has stopped this player for good, if anything has."""
        failure = self.players[number]._mirror.connection.failure
        return failure and repr(failure)

    async def answer(self, id, path, arguments, options):
        try:
            value = self
            for step in path:
                value = value[step] if isinstance(step, int) else getattr(value, step)
            value = value if arguments is None else value(*arguments, **options)
            value = await value if inspect.isawaitable(value) else value
            outcome = "done", to_jsonable_python(value, fallback=repr)
        except Refused as refusal:
            outcome = "refused", [refusal.reason, refusal.detail]
        except Exception:
            outcome = "failed", traceback.format_exc()
        print(json.dumps([id, *outcome]), flush=True)


async def main():
    async with AsyncExitStack() as exits, asyncio.TaskGroup() as calls:
        session = Session(exits)
        while line := await asyncio.to_thread(sys.stdin.readline):
            calls.create_task(session.answer(*json.loads(line)))
        raise SystemExit  # The tests have gone.


if __name__ == "__main__":
    asyncio.run(main())
