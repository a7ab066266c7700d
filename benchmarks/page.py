"""What the page's first load weighs, and how soon it draws a move on a slow phone.

Run: python -m benchmarks.page [--games 2] [--slowdown 4]

A move's time starts at the browser's stamp on the input that decides it, while a
rival plays too. It is "painted" when the page has done its work on the first frame
that shows the move: script, style, layout and paint. It is "shown" when Chromium has
also rasterised and presented that frame, here without a graphics card. "Busy" is the
main thread's CPU time until painted, which other work on the machine disturbs less.
All come from Chromium's trace, and include what the tracing costs.
"""

import argparse
import asyncio
import json
import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from playwright.async_api import Browser, Page, async_playwright

import hatch_build
from kabal_client import connect
from tests.decks import winning_line
from tests.page.chromium import chromium
from tests.page.table_hands import TABLE, Hands
from tests.page.visitors import FLAGS
from tests.servers import Kabal

TARGET_KB = 100
FRAME_MS = 1000 / 60
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "device_scale_factor": 2}
SEED = "page benchmark"
MOVES_A_GAME = 70
SECONDS_BEFORE_INPUT = 0.03
SECONDS_AFTER_INPUT = 0.15
SECONDS_BETWEEN_RIVALS_MOVES = 0.7

TRACED = ["blink.user_timing", "devtools.timeline", "toplevel"]
TASK = "ThreadControllerImpl::RunTask"
INPUTS = ["pointerdown", "pointerup", "keydown"]

STOPWATCH = """(table, inputs) => {
    let input = 0;
    for (const type of inputs) {
        addEventListener(type, event => { input = event.timeStamp; }, true);
    }
    new MutationObserver(() => {
        performance.mark("input", {startTime: input});
        requestAnimationFrame(() => performance.mark("redraw"));
    }).observe(table, {attributeFilter: ["data-moves"]});
}"""

# The least that any page can do: move one box. It shows what the browser and the machine cost.
BARE_PAGE = """<div style="height: 70px; background: red; will-change: translate"></div>
<script>
    const box = document.querySelector("div");
    onkeydown = () => {
        box.dataset.moves = Number(box.dataset.moves ?? 0) + 1;
        box.style.translate = `${box.dataset.moves}px`;
    };
</script>"""


class Timing(NamedTuple):
    painted_ms: float
    shown_ms: float
    busy_ms: float


def timings_in(trace: bytes) -> list[Timing]:
    """From each input to the frame that follows the change of the table."""
    events = sorted(json.loads(trace)["traceEvents"], key=lambda event: event["ts"])
    inputs = [event for event in events if event["name"] == "input"]
    redraws = [event for event in events if event["name"] == "redraw"]
    tasks = [
        event
        for event in events
        if event["name"] == TASK and event["tid"] == redraws[0]["tid"] and "tdur" in event
    ]
    responses = [
        event
        for event in events
        if event["name"] == "EventTiming" and event["args"].get("data", {}).get("type") in INPUTS
    ]
    timings = []
    for start, redraw in zip(inputs, redraws, strict=True):
        between = [
            task for task in tasks if start["ts"] - task["dur"] <= task["ts"] <= redraw["ts"]
        ]
        end = between[-1]["ts"] + between[-1]["dur"]
        busy = sum(task["tdur"] for task in between)
        painted = (end - start["ts"]) / 1000
        # Chromium times the first frame after an input, which a late move would have missed.
        response = min(responses, key=lambda event: abs(event["ts"] - start["ts"]))
        shown = max(painted, response["args"]["data"]["duration"])
        timings.append(Timing(painted, shown, busy / 1000))
    return timings


def spread(times: list[float]) -> str:
    p95 = quantiles(times, n=20, method="inclusive")[-1]
    return f"median {median(times):.1f} ms, p95 {p95:.1f} ms ({p95 / FRAME_MS:.1f} frames)"


class HumanHands(Hands):
    """Pauses around each input, so that the driver's own scripts do not hold up the frame."""

    async def press(self, keys):
        await asyncio.sleep(SECONDS_BEFORE_INPUT)
        await super().press(keys)
        await asyncio.sleep(SECONDS_AFTER_INPUT)

    async def point(self, action, point=None):
        await asyncio.sleep(SECONDS_BEFORE_INPUT)
        await super().point(action, point)
        await asyncio.sleep(SECONDS_AFTER_INPUT)


@asynccontextmanager
async def seated(page: Page, server: Kabal) -> AsyncIterator[HumanHands]:
    """Opens the link of a race that has just been dealt, in which a rival keeps moving."""

    async def keep_moving() -> None:
        await rival.wait_for_deal()
        for move in winning_line(SEED):
            await asyncio.sleep(SECONDS_BETWEEN_RIVALS_MOVES)
            await rival.play(move)

    async with connect(server.url, name="Rival") as rival:
        async with connect(server.url, name="Phone") as phone:
            code = await phone.create_room(seed=SEED)
            await rival.join(code)
            await phone.start()
            signed_in = {"Authorization": f"Bearer {phone.token}"}
            await page.request.get(f"{server.url}/api/me", headers=signed_in)
        await page.goto(f"{server.url}/r/{code}")
        hands = HumanHands(page)
        await hands.wait_for_deal()
        async with asyncio.TaskGroup() as tasks:
            moving = tasks.create_task(keep_moving())
            yield hands
            moving.cancel()


async def first_load_kb(browser: Browser, server: Kabal, locale: str) -> float:
    """All that a new browser fetches, headers too, from the home page to a dealt table."""
    page = await browser.new_page(**PHONE, locale=locale)
    network = await page.context.new_cdp_session(page)
    sizes: list[int] = []
    network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    await network.send("Network.enable")
    await page.goto(server.url, wait_until="networkidle")
    async with seated(page, server):
        await page.wait_for_load_state("networkidle")
    await page.close()
    return sum(sizes) / 1000


async def move_times(browser: Browser, server: Kabal, way: str, slowdown: float) -> list[Timing]:
    async def play(hands: HumanHands, table: str, moves: list[str]) -> list[Timing]:
        await page.locator(table).evaluate(STOPWATCH, INPUTS)
        device = await page.context.new_cdp_session(page)
        await device.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        await browser.start_tracing(page=page, categories=TRACED)
        for move in moves:
            await getattr(hands, way)(move)
        return timings_in(await browser.stop_tracing())

    page = await browser.new_page(**PHONE)
    if way == "press":
        await page.set_content(BARE_PAGE)
        times = await play(HumanHands(page), "div", ["Enter"] * MOVES_A_GAME)
    else:
        async with seated(page, server) as hands:
            times = await play(hands, TABLE, winning_line(SEED)[:MOVES_A_GAME])
    await page.close()
    assert len(times) == MOVES_A_GAME, f"{len(times)} redraws for {MOVES_A_GAME} moves"
    return times


async def measure(server: Kabal, games: int, slowdown: float) -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium(), args=FLAGS)
        for locale in ("en", "nb"):
            size = await first_load_kb(browser, server, locale)
            print(f"First load, {locale}: {size:.1f} KB compressed (target {TARGET_KB})")
        print(f"Input to drawn move, CPU slowed {slowdown:g} times (target: 2 frames at p95)")
        for name, way in [("bare page", "press"), ("touch", "tap_or_drag"), ("keyboard", "type")]:
            timings = []
            for _ in range(games):
                timings += await move_times(browser, server, way, slowdown)
            print(f"  {name}, {len(timings)} moves")
            print(f"    painted: {spread([each.painted_ms for each in timings])}")
            print(f"    shown:   {spread([each.shown_ms for each in timings])}")
            print(f"    busy:    {spread([each.busy_ms for each in timings])}")
        await browser.close()
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument("--slowdown", type=float, default=4)
    options = parser.parse_args()
    hatch_build.build_page()
    winning_line(SEED)
    with tempfile.TemporaryDirectory() as folder:
        server = Kabal(Path(folder))
        try:
            asyncio.run(measure(server.start(), options.games, options.slowdown))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
