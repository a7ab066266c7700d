"""What every route and command costs, on a family's data and on ten times an office's.

Run: python -m benchmarks.everything [--only family] [--keep FOLDER] [PART OF A ROUTE OR COMMAND]...

Each is one group with a year behind it: dailies, races of four, a planned match each week, weekly
seasons and one of the whole year. An office has 25 people, who play each workday's daily and four
races. Times are CPU time, with the store's and the workers'. A route is cold the first time that a
new node is asked for it, and a command is always a whole new process. It reads /proc, as on Linux.

What needs a secret, a game under way or a real record is timed as it is refused, and says so.
"""

import argparse
import asyncio
import json
import resource
import shutil
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median_low

import aiohttp
import psutil
import typer

from benchmarks.counting import race_of
from benchmarks.large_history import RUN
from benchmarks.seasons import DAY_MS, play_match
from kabal_client import connect
from kabal_protocol.api.seasons import NewSeason
from kabal_server.cli.main import app
from kabal_server.hosting.node import Node
from kabal_server.play.kinds import DailyTry
from kabal_server.play.races.archived import pack_race
from kabal_server.runtime.loop import collect_rarely
from kabal_server.settings import Settings
from kabal_server.store.opening import open_store
from tests.support.history import History, every_route
from tests.support.races import ended_race, seat
from tests.support.servers import WHOLE_COMMAND, Kabal, environment
from tests.support.typist import Command, home_in

SIZES = {"family": (5, 1), "offices": (250, 40)}
"""People, and races on a workday."""
MOST_MEMBERS, WARM_TURNS = 300, 3
REBUILDING = "ban", "struck", "strike", "merge", "rebuild"
"""These come last, since the rebuild behind one would be charged to whatever follows."""


async def play_a_year(folder: Path, people: int, races: int) -> dict[str, str]:
    settings, random = Settings(data_dir=folder, max_group_members=MOST_MEMBERS), Random(7)
    async with open_store(settings) as store:
        node = Node(store, settings)
        today, now = node.contests.daily.today(), store.now()
        signed = [await node.players.create(f"Player {n}") for n in range(people)]
        ids = [player.id for player, _ in signed]
        group = await node.groups.membership.create(ids[0], "Everyone")
        for id in ids:
            group = await node.groups.membership.join(group.id, id)
        for ago in range(364, 0, -1):
            day, at = today - timedelta(ago), now - ago * DAY_MS
            if day.weekday() == 5:
                await play_match(node, group.id, random.sample(ids, min(people, 100)), at)
            elif day.weekday() < 5:
                kind = DailyTry(day=day, is_first=True)
                seats = (seat(id, 52, random.uniform(60, 300), run=RUN) for id in ids)
                ended = [ended_race(one, kind=kind, started_at=at) for one in seats]
                ended += [race_of(random.sample(ids, 4), random, at, RUN) for _ in range(races)]
                await store.call_each(
                    [("SET", store.shards.race(race.id), pack_race(race)) for race in ended]
                )
                await asyncio.gather(*map(node.results.ledger.count, ended))
        first = today - timedelta(364)
        for days in (7, 365):
            last = first + timedelta(days - 1)
            asked = NewSeason(name="Season", first_day=first, last_day=last, repeats=True)
            season = await node.groups.seasons.start(group, group.owner, asked)
    return {"token": signed[0][1], "group": group.id, "season": season.id, "other": ids[-1]}


def cpu_ms(pid: int) -> float:
    """Of a process and all below it."""
    spent = 0
    for process in (top := psutil.Process(pid), *top.children(recursive=True)):
        with suppress(OSError):
            threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
            spent += sum(int(thread.read_text().split()[0]) for thread in threads)
    return spent / 1e6


async def until_quiet(pid: int) -> None:
    before = 0.0
    while (spent := cpu_ms(pid)) > before + 30:
        before = spent
        await asyncio.sleep(1)


@asynccontextmanager
async def serving(folder: Path, year: dict[str, str]) -> AsyncIterator[tuple[Kabal, History]]:
    """A node that has just started, and has been asked for nothing."""
    server = Kabal(folder, command=WHOLE_COMMAND, max_group_members=MOST_MEMBERS, fsync="always")
    try:
        server.start()
        settings = Settings(data_dir=server.data_dir, max_group_members=MOST_MEMBERS)
        async with open_store(settings) as store, connect(server.url, token=year["token"]) as owner:
            node = Node(store, settings)
            history = await History.made(node, owner, members=20, races=20, group=year["group"])
            history.ids["seasons"] = year["season"]
        await until_quiet(server.process.pid)  # The day's backup.
        server.stop()
        began = time.monotonic()
        server.start()
        show("kabal serve, until ready", cpu_ms(server.process.pid), began)
        await until_quiet(server.process.pid)
        yield server, history
    finally:
        server.stop()


def show(what: str, cpu: float, began: float, more: str = "") -> None:
    print(f"{cpu:8.1f} {1000 * (time.monotonic() - began):8.0f}  {what} {more}", flush=True)


async def time_route(server: Kabal, history: History, method: str, pattern: str) -> None:
    async def ask() -> tuple[float, int, str]:
        asked = history.request_to(method, pattern)
        reads, cpu = store.info("stats")["total_reads_processed"], cpu_ms(server.process.pid)
        async with http.request(**asked) as reply:
            size = len(await reply.read())
        cpu = cpu_ms(server.process.pid) - cpu
        trips = store.info("stats")["total_reads_processed"] - reads - 1
        return cpu, trips, f"{size / 1000:.0f} KB, status {reply.status}"

    store, jar = server.redis(), aiohttp.DummyCookieJar()
    async with aiohttp.ClientSession(server.url, cookie_jar=jar, auto_decompress=False) as http:
        began = time.monotonic()
        cold, _, reply = await ask()
        # Only the first request of one that changes something is sure to have work to do.
        warm = median_low([await ask() for _ in range(WARM_TURNS)]) if method == "GET" else None
    more = f"({reply}" + ("; warm {:.1f} ms, {} round trips)".format(*warm) if warm else ")")
    show(f"{method} {pattern}", cold, began, more)


def every_command(command: object = None, words: tuple[str, ...] = ()) -> Iterator[str]:
    command = command or typer.main.get_command(app)
    for name, below in getattr(command, "commands", {}).items():
        yield from every_command(below, (*words, name))
    if not hasattr(command, "commands") and words[0] not in ("serve", "play", "bench"):
        yield " ".join(words)


async def time_command(server: Kabal, history: History, year: dict[str, str], name: str) -> None:
    folder, group, other = server.log.parent, year["group"], year["other"]
    race = history.request_to("GET", "/api/races/{id}")["url"]
    arguments = {
        "board": ["wins"],
        "deal": ["seed"],
        "solve": ["--seed", "seed"],
        "verify": ["-"],
        "backup": [folder / "backup"],
        "restore": [folder / "backup", "--data-dir", folder / "restored"],
        "admin find": ["Player 1"],
        "admin rename": [other, "Renamed"],
        "admin merge": [history.ids["players"], other],
        "admin strike": [race.rpartition("/")[2]],
        "admin chat connect": [group, "json"],
        "admin chat language": [group, "nb"],
        **{f"admin {it}": ["1"] for it in ("approve", "decline")},
        **{f"admin {it}": [other] for it in ("ban", "unban")},
        **{f"admin chat {it}": [group] for it in ("test", "disconnect")},
    }.get(name, [])
    given = server.fetch(race)[2] if name == "verify" else f"{server.url}/chat".encode()

    def spent() -> float:
        return 1000 * sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) + cpu_ms(pid)

    pid, pipe = server.process.pid, asyncio.subprocess.PIPE
    began, cpu = time.monotonic(), spent()
    process = await asyncio.create_subprocess_exec(
        *(*WHOLE_COMMAND, *name.split(), *arguments),
        env=environment(**server.settings),
        **dict.fromkeys(("stdin", "stdout", "stderr"), pipe),
    )
    _, complaint = await process.communicate(given)
    refusal = f"(refused: {complaint.decode().strip()})" if process.returncode else ""
    show(f"kabal {name}", spent() - cpu, began, refusal)


async def time_play(folder: Path, what: str, *flags: str) -> None:
    began = time.monotonic()
    with Command("play", "--name", "Typist", *flags, env=home_in(folder)) as command:
        await command.see("Practi")
        show(f"kabal play {what}, until its first screen", cpu_ms(command.process.pid), began)


async def measure(kept: Path, folder: Path, size: str, wanted: list[str]) -> None:
    def chosen(names: list[str]) -> list[str]:
        return [name for name in names if any(part in name for part in wanted or [""])]

    if not (ids := kept / f"{size}.json").exists():
        ids.write_text(json.dumps(await play_a_year(kept / size, *SIZES[size])))
    year = json.loads(ids.read_text())
    shutil.copytree(kept / size, folder / "data")
    print(f"\n  CPU ms Clock ms  {size}")
    async with serving(folder, year) as (server, history):
        routes = chosen([" ".join(route) for route in every_route()])
        reading = [route for route in routes if route.startswith("GET")]
        rest = [*chosen([f"kabal {name}" for name in every_command()]), *routes[len(reading) :]]
        if chosen(["kabal play"]):
            await time_play(folder / "guest", "on a server", "--server", server.url)
            await time_play(folder / "alone", "alone")
        for name in (
            *reading,
            *sorted(rest, key=lambda name: any(it in name for it in REBUILDING)),
        ):
            first, _, after = name.partition(" ")
            if first == "kabal":
                await time_command(server, history, year, after)
            else:
                await time_route(server, history, first, after)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--only", choices=SIZES)
    parser.add_argument("--keep", type=Path, help="a folder for the data, to use it again")
    given = parser.parse_args()
    collect_rarely()
    for size in [given.only] if given.only else SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            asyncio.run(measure(given.keep or folder / "kept", folder, size, given.parts))
