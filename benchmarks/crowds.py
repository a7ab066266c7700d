"""What a change and a join cost in a crowd, beside a few: python benchmarks/crowds.py [bytes|joins]

The node is a throwaway process on loopback. The two sizes take turns in one run.
"""

import asyncio
import itertools
import json
import sys
from contextlib import AsyncExitStack
from statistics import median

import aiohttp
import msgpack
import uvloop

from kabal_server.cli.bench.servers import kabal_server

CHANGES = ["room_changes"]
TURNS = 3
JOINS_A_TURN = 400
names = (f"Player {number}" for number in itertools.count(1000))


class Member:
    """It unpacks no room, so that it leaves the CPU to the node."""

    def __init__(self, socket):
        self.socket = socket
        self.room_bytes = 0
        self._answers = asyncio.Queue()

    async def read(self):
        async for frame in self.socket:
            if (
                frame.data.find(b"\xa4type\xa4room", 0, 16) > 0
                or b"room_changes" in frame.data[:24]
            ):
                self.room_bytes += len(frame.data)
            elif (event := msgpack.unpackb(frame.data))["type"] in ("welcome", "done", "refused"):
                self._answers.put_nowait(event)

    async def ask(self, type, **fields):
        await self.socket.send_bytes(msgpack.packb({"type": type, "id": 1, **fields}))
        answer = await self._answers.get()
        assert answer["type"] != "refused", answer
        return answer


class Crowd(AsyncExitStack):
    def __init__(self, server, features):
        super().__init__()
        self._server, self._features = server, features
        self._http = aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0))
        self.push_async_callback(self._http.close)

    async def greet(self):
        member = Member(await self.enter_async_context(self._http.ws_connect("/ws")))
        self.callback(asyncio.create_task(member.read()).cancel)
        hello = {"version": 1, "tab": "bench", "name": next(names), "features": self._features}
        welcome = await member.ask("hello", **hello)
        member.id, member.token = welcome["player"], welcome["token"]
        return member

    async def post(self, member, path, **body):
        headers = {"Authorization": f"Bearer {member.token}"}
        async with self._http.post(path, json=body, headers=headers) as reply:
            assert reply.ok, await reply.text()
            return await reply.read()


async def bytes_a_change(server, size, features):
    """For each kind of change, what the room's second member gets."""
    async with Crowd(server, features) as crowd:
        host, member, *others, last = [await crowd.greet() for _ in range(size)]
        code = (await host.ask("create_room", rules={"difficulty": "any"}))["code"]
        for each in (member, *others):
            await each.ask("join", code=code)
        changes = {
            "A join": lambda: last.ask("join", code=code),
            "A new rule": lambda: host.ask("configure", rules={"difficulty": "any", "undo": False}),
            "Help for one": lambda: host.ask("give_help", player=last.id, hints=True),
            "A start": lambda: host.ask("start"),
            "A leaver in mid-race": lambda: others[0].ask("leave"),
        }
        sizes = {}
        for name, change in changes.items():
            await member.ask("ping")
            before = member.room_bytes
            await change()
            await member.ask("ping")
            sizes[name] = member.room_bytes - before
        return sizes


async def sizes_of_changes():
    async with kabal_server() as server:
        for client, features in (("changes", CHANGES), ("whole rooms", [])):
            few, many = [await bytes_a_change(server, size, features) for size in (10, 100)]
            for name in few:
                ratio = many[name] / few[name]
                print(f"{name}, as {client}: {few[name]} and {many[name]} bytes, {ratio:.2f} times")


async def cpu_of_joins(server, size, features):
    """The node's seconds as `size` join a new group at once, and then its room."""
    async with Crowd(server, features) as crowd:
        owner, *members = [await crowd.greet() for _ in range(size + 1)]
        group = json.loads(await crowd.post(owner, "/api/groups", name="Office"))["id"]
        code = json.loads(await crowd.post(owner, f"/api/groups/{group}/room"))["code"]
        began = server.cpu_seconds()
        await asyncio.gather(*(crowd.post(each, f"/api/groups/{group}/join") for each in members))
        between = server.cpu_seconds()
        roles = ["racer"] * 99 + ["watcher"] * size
        await asyncio.gather(
            *(
                each.ask("join", code=code, role=role)
                for each, role in zip(members, roles, strict=False)
            )
        )
        await asyncio.gather(*(each.ask("ping") for each in members))  # All have all the news.
        return between - began, server.cpu_seconds() - between


async def joins():
    for client, features in (("changes", CHANGES), ("whole rooms", [])):
        turns = {20: [], 200: []}
        async with kabal_server(max_group_members=201) as server:
            for _, size in itertools.product(range(TURNS), turns):
                spent = [
                    await cpu_of_joins(server, size, features) for _ in range(JOINS_A_TURN // size)
                ]
                turns[size].append(
                    [1e6 * sum(part) / JOINS_A_TURN for part in zip(*spent, strict=True)]
                )
        for part, name in enumerate(("A group", f"Its room, with {client}")):
            few, many = (median(turn[part] for turn in turns[size]) for size in turns)
            print(f"{name}: {few:.0f} and {many:.0f} µs a join, {many / few:.2f} times", flush=True)


if __name__ == "__main__":
    parts = {"bytes": sizes_of_changes, "joins": joins}
    for name in sys.argv[1:] or parts:
        uvloop.run(parts[name]())
