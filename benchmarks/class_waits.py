"""How long a class waits when all ask at once: python -m benchmarks.class_waits

35 players come to a server that has just become ready, first the last release and then today's.
They ask for an easy deal three times running. On today's, each then starts a race with three bots,
and asks for the review of a game.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from kabal_client import Api, Player, Refused, connect
from tests.released.from_git import PREVIOUS, unpack
from tests.support.servers import WHOLE_COMMAND, Kabal

PUPILS = 35
ROUNDS = 3
MOVES_TO_REVIEW = 40


@asynccontextmanager
async def class_on(folder: Path, command: Sequence[str]) -> AsyncIterator[list[Player]]:
    server = Kabal(folder, command=command)
    del server.settings["pool_size"]
    server.start()
    async with AsyncExitStack() as exits:
        exits.callback(server.stop)
        pupils = (connect(server.url, name=f"Pupil {number}") for number in range(PUPILS))
        yield [await exits.enter_async_context(pupil) for pupil in pupils]


async def waits_for(what: str, asks: Iterable[Awaitable[object]]) -> list[float]:
    began = time.perf_counter()

    async def wait(ask: Awaitable[object]) -> float:
        await ask
        return time.perf_counter() - began

    waits = await asyncio.gather(*map(wait, asks))
    print(
        f"{what:34} first {min(waits):5.2f}, median {median(waits):5.2f}, last {max(waits):5.2f} s"
    )
    return waits


async def longest_wait_for_deals(release: str, pupils: list[Player]) -> float:
    waits, grades = [], []
    for _ in range(ROUNDS):
        waits += await waits_for(f"A deal, {release}", (it.practise() for it in pupils))
        grades += [pupil.room.race.rules.difficulty for pupil in pupils]
    print(f"{len(grades) - grades.count('easy')} of {len(grades)} got another grade")
    return max(waits)


async def race_bots(pupils: list[Player]) -> None:
    for pupil in pupils:
        await pupil.create_room(difficulty="any")
        for level in "beginner", "regular", "expert":
            await pupil.add_bot(level)
    await waits_for("A start with three bots", (pupil.start() for pupil in pupils))


async def play_and_give_up(pupil: Player) -> None:
    await pupil.practise(difficulty="any")
    for _ in range(MOVES_TO_REVIEW):
        await pupil.play(pupil.view.legal_moves()[-1])
    await pupil.give_up()
    await pupil.wait_for_results()


async def ask_as_the_page_does(api: Api, race: str) -> object:
    while True:
        try:
            return await api.review(race, 0)
        except Refused as refusal:
            if refusal.reason != "busy":
                raise
            await asyncio.sleep(3)


async def review(pupils: list[Player]) -> None:
    await asyncio.gather(*map(play_and_give_up, pupils))
    games = [(pupil.api, pupil.race_id) for pupil in pupils]
    await asyncio.gather(
        waits_for("A review by the solver", (ask_as_the_page_does(*game) for game in games)),
        waits_for(
            "Its cards and times, meanwhile",
            (asyncio.gather(api.race(race), api.analysis(race, 0)) for api, race in games),
        ),
    )


async def main(folder: Path) -> None:
    released = *unpack(PREVIOUS, folder / "release"), "-m", "kabal_server"
    async with class_on(folder / "then", released) as pupils:
        then = await longest_wait_for_deals(PREVIOUS, pupils)
    async with class_on(folder / "now", WHOLE_COMMAND) as pupils:
        now = await longest_wait_for_deals("today", pupils)
        print(f"The longest wait is {now / then:.2f} of {PREVIOUS}'s")
        await race_bots(pupils)
        await review(pupils)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
