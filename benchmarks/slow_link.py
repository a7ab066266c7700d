"""Whether a slow link costs a racer any time.

Run: python -m benchmarks.slow_link [--browser]

Two racers make the same moves with the same thinking, for about a minute. One is behind a proxy on
loopback that delays. Each looks at a card that they have turned before thinking on, except that in
the last race they first make any next move that does not need it. All races run at once.
"""

import argparse
import asyncio
import random
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.async_api import async_playwright

import hatch_build
from kabal_client import Player, connect
from kabal_protocol import Game, deal
from kabal_protocol.tips.finish import finishing_moves
from kabal_protocol.verify import verify_race
from tests.support.browser.chromium import chromium
from tests.support.browser.table_hands import TABLE
from tests.support.browser.visitors import FLAGS
from tests.support.decks import winning_line
from tests.support.proxy import Proxy
from tests.support.servers import Kabal
from tests.support.typist import keys_for

SEED = "t9"
"""Its line takes no card down from a foundation, which has other keys."""
SECONDS = 60
SECONDS_TO_PLAY_ON = 0.08
TARGET_PERCENT = 1

# In the page, so that no driver's delay is in the time.
TYPE = """async ([table, steps]) => {
    const until = holds => new Promise(function look(done) {
        holds() ? done() : setTimeout(look, 1, done);
    });
    for (const [seconds, keys] of steps) {
        await until(() => document.querySelector(`${table}:not([data-locked], [data-dealing])`)
            && !document.querySelector("[data-awaited]"));
        await new Promise(done => setTimeout(done, 1000 * seconds));
        const {dataset} = document.querySelector(table), before = dataset.moves;
        for (const key of keys) {
            dispatchEvent(new KeyboardEvent("keydown", {key}));
        }
        await until(() => dataset.moves !== before);
    }
}"""


class Link(NamedTuple):
    round_trip_ms: int
    jitter_ms: int = 0
    """Give or take, in each direction."""
    plays_on: bool = False


class Step(NamedTuple):
    move: str
    keys: str
    turns: bool
    thinking: float


def steps_of(*, finishes_itself: bool) -> list[Step]:
    game, steps, chance = Game(deal(SEED)), list[Step](), random.Random(1)
    for move in winning_line(SEED):
        if finishes_itself and finishing_moves(game):
            break
        keys, known = keys_for(game, move), len(game.seen)
        game.play(move)
        steps.append(Step(move, keys, len(game.seen) > known, chance.uniform(0.2, 1.8)))
    scale = SECONDS / sum(step.thinking for step in steps)
    return [step._replace(thinking=step.thinking * scale) for step in steps]


async def play_by_sdk(player: Player, link: Link) -> None:
    await player.wait_for_deal()
    face, has_played_on = None, False
    for step in steps_of(finishes_itself=False):
        is_blind = link.plays_on and face and not has_played_on and step.move == "d"
        if face and not is_blind:
            await face
            face = None
        await asyncio.sleep(SECONDS_TO_PLAY_ON if is_blind else step.thinking)
        stored, has_played_on = player.queue(step.move), bool(is_blind)
        face = stored if step.turns else face
    await stored


@asynccontextmanager
async def room_of_two(server: Kabal, link: Link) -> AsyncIterator[tuple[Player, Player, str]]:
    """The near racer, the far one, and the far one's way to the server."""
    async with AsyncExitStack() as exits:
        slow = Proxy(server.port, delay=link.round_trip_ms / 2000, jitter=link.jitter_ms / 1000)
        exits.enter_context(slow)
        near = await exits.enter_async_context(connect(server.url, name="Near"))
        far = await exits.enter_async_context(connect(slow.url, name="Far"))
        await far.join(await near.create_room(seed=SEED))
        yield near, far, slow.url


async def race_by_sdk(server: Kabal, link: Link) -> str:
    async with room_of_two(server, link) as (near, far, _):
        await near.start()
        await asyncio.gather(play_by_sdk(near, link), play_by_sdk(far, link))
        return await report(near, link)


async def race_in_browsers(server: Kabal, link: Link) -> str:
    hatch_build.build_page()
    async with async_playwright() as playwright, room_of_two(server, link) as (near, far, slow_url):
        browser = await playwright.chromium.launch(executable_path=chromium(), args=FLAGS)
        assert near.room
        code, pages = near.room.code, []
        for player, url in ((near, server.url), (far, slow_url)):
            context = await browser.new_context(
                reduced_motion="reduce", locale="en", service_workers="block"
            )
            signed_in = {"Authorization": f"Bearer {player.token}"}
            await context.request.get(f"{url}/api/me", headers=signed_in)
            pages.append(page := await context.new_page())
            await page.goto(f"{url}/r/{code}")
            await page.locator(".members li").first.wait_for()
        async with connect(server.url, name="Watcher") as watcher:
            await watcher.join(code, watch=True)
            await pages[0].get_by_role("button", name="Start").click()
            steps = [(step.thinking, step.keys) for step in steps_of(finishes_itself=True)]
            await asyncio.gather(*(page.evaluate(TYPE, [TABLE, steps]) for page in pages))
            return await report(watcher, link)


async def report(player: Player, link: Link) -> str:
    near, far = sorted(await player.wait_for_results(), key=lambda result: result.seat)
    assert near.won and far.won and near.time_ms and far.time_ms
    verify_race(await player.api.race(player.race_id))
    gap_ms = far.time_ms - near.time_ms
    return (
        f"{link.round_trip_ms:3} ms ± {link.jitter_ms:2}{', playing on' * link.plays_on}:"
        f" near {near.time_ms} ms (credit {near.credit_ms}), far {far.time_ms} ms"
        f" (credit {far.credit_ms}): {100 * gap_ms / near.time_ms:+.2f}%,"
        f" and {100 * (gap_ms + far.credit_ms - near.credit_ms) / near.time_ms:+.1f}% by the clock"
    )


async def main(server: Kabal, *, in_browsers: bool) -> None:
    links = [Link(ms, jitter) for ms in (50, 200, 250) for jitter in (0, 10)]
    if in_browsers:
        races = [race_in_browsers(server, Link(200, 10))]
    else:
        races = [race_by_sdk(server, link) for link in (*links, Link(250, 10, plays_on=True))]
    print(f"The far racer's time against the near one's (target: within {TARGET_PERCENT}%)")
    async with asyncio.timeout(3 * SECONDS):
        print(*await asyncio.gather(*races), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browser", action="store_true", help="one race of two pages in Chromium")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        kabal = Kabal(Path(folder), countdown_seconds=3).start()
        try:
            asyncio.run(main(kabal, in_browsers=arguments.browser))
        finally:
            kabal.stop()
