"""What the page's first load weighs, how soon it opens, and how soon it draws a move.

Run: python -m benchmarks.page [--games 2] [--slowdown 4] [--only-loading]

A visit lasts from asking for /practice until its table is dealt. The link is slowed at a
proxy, so the service worker's own requests are slowed too. The browser is closed between
the first visit and the second, which thus has nothing in memory.

A move's time starts at the browser's stamp on the input that decides it, while a
rival plays too. It is "painted" when the page has done its work on the first frame
that shows the move: script, style, layout and paint. It is "shown" when Chromium has
also rasterised and presented that frame, here without a graphics card. "Busy" is the
main thread's CPU time until painted, which other work on the machine disturbs less.
All come from Chromium's trace, and include what the tracing costs. Each is set against a
bare page that moves one box for a key, in turns within the same run.

Touches are made in two ways. DevTools stamps a touch of its own, has the page draw a frame,
and only then delivers it, so the move misses that frame. A mouse that Chromium turns into
a finger is delivered at once, as a real finger is. The bare page shows what each costs.

A drag is timed in the same way, for each step of the finger. Chromium hands a page each
step at the start of a frame, so even the bare page's box is about two frames behind.
"""

import argparse
import asyncio
import json
import math
import os
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from playwright.async_api import Browser, Page, Playwright, async_playwright

import hatch_build
from kabal_client import connect
from tests.support.browser.chromium import chromium
from tests.support.browser.table_hands import TABLE, Hands
from tests.support.browser.visitors import FLAGS, wait_until_kept
from tests.support.decks import winning_line
from tests.support.proxy import Proxy
from tests.support.servers import Kabal

TARGET_KB = 100
TARGET_TIMES_BARE = 2.5
TARGET_SECOND_VISIT = 1 / 3
SLOW_LINK = {"delay": 0.2, "bytes_a_second": 50_000}  # Chromium's "3G" has this speed.
VISITS = 3
FRAME_MS = 1000 / 60
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "device_scale_factor": 2}
SEED = "page benchmark"
MOVES_A_GAME = 70
STEPS_A_DRAG = 120
SECONDS_BEFORE_INPUT = 0.03
SECONDS_AFTER_INPUT = 0.15
SECONDS_BETWEEN_RIVALS_MOVES = 0.7

TRACED = ["blink.user_timing", "devtools.timeline", "toplevel"]
TASK = "ThreadControllerImpl::RunTask"
MOUSE_STEPS = {"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}
INPUTS = ["pointerdown", "pointerup", "keydown"]

IS_DEALT = "() => document.querySelector('.table-top:not([data-locked], [data-dealing])')"
HAS_STOCK = "() => /ticket/.test(localStorage['kabal/1/practice-stock'])"

STOPWATCH = """(watched, [inputs, attribute]) => {
    let input = 0;
    for (const type of inputs) {
        addEventListener(type, event => { input = event.timeStamp; }, true);
    }
    new MutationObserver(() => {
        performance.mark("input", {startTime: input});
        requestAnimationFrame(() => performance.mark("redraw"));
    }).observe(watched, {attributeFilter: [attribute]});
}"""

# The least that any page can do: move one box. It shows what the browser and the machine cost.
BARE_PAGE = """<body style="margin: 0; height: 100vh; touch-action: none">
<div style="height: 70px; background: red; will-change: translate"></div>
<script>
    const box = document.querySelector("div");
    onkeydown = onpointerdown = () => {
        box.dataset.moves = Number(box.dataset.moves ?? 0) + 1;
        box.style.translate = `${box.dataset.moves}px`;
    };
    onpointermove = ({x, y}) => { box.style.translate = `${x}px ${y}px`; };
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
        response = min(responses, key=lambda event: abs(event["ts"] - start["ts"]), default=None)
        shown = max(painted, response["args"]["data"]["duration"]) if response else painted
        timings.append(Timing(painted, shown, busy / 1000))
    return timings


def p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def report(name: str, timings: list[Timing], bare: list[Timing], measures: list[str]) -> None:
    print(f"  {name}, {len(timings)} times")
    for measure in measures:
        ours, least = ([getattr(each, f"{measure}_ms") for each in run] for run in (timings, bare))
        print(
            f"    {measure + ':':8} median {median(ours):4.1f} ms, p95 {p95(ours):4.1f} ms"
            f" ({p95(ours) / FRAME_MS:.1f} frames, {p95(ours) / p95(least):.1f} times bare)"
        )


class HumanHands(Hands):
    """Pauses around each input, so that the driver's own scripts do not hold up the frame."""

    _mouse = None

    async def touch_by_mouse(self):
        self._mouse = await self.page.context.new_cdp_session(self.page)
        self._sending = []
        await self._mouse.send("Emulation.setEmitTouchEventsForMouse", {"enabled": True})

    async def press(self, keys):
        await asyncio.sleep(SECONDS_BEFORE_INPUT)
        await super().press(keys)
        await asyncio.sleep(SECONDS_AFTER_INPUT)

    async def poke(self, _):
        await self.point("down", (195, 400))
        await self.point("up")

    async def point(self, action, point=None):
        await asyncio.sleep(SECONDS_BEFORE_INPUT)
        if self._mouse:
            self._send_by_mouse(action, point)
        else:
            await super().point(action, point)
        await asyncio.sleep(SECONDS_AFTER_INPUT)

    def _send_by_mouse(self, action, point):
        """Chromium never answers, since the page gets no mouse event."""
        x, y = self._at = point or self._at
        event = {"type": MOUSE_STEPS[action], "x": x, "y": y, "button": "left", "clickCount": 1}
        sending = asyncio.create_task(self._mouse.send("Input.dispatchMouseEvent", event))
        sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())
        self._sending.append(sending)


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
        await page.locator("[data-sheet]").wait_for(state="attached")
        async with asyncio.TaskGroup() as tasks:
            moving = tasks.create_task(keep_moving())
            yield hands
            moving.cancel()


async def first_load_kb(browser: Browser, server: Kabal, locale: str) -> float:
    """All that a new browser fetches, headers too, from the home page to a dealt table."""
    page = await browser.new_page(**PHONE, service_workers="block", locale=locale)
    network = await page.context.new_cdp_session(page)
    sizes: list[int] = []
    network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    await network.send("Network.enable")
    await page.goto(server.url, wait_until="networkidle")
    async with seated(page, server):
        await page.wait_for_load_state("networkidle")
    await page.close()
    return sum(sizes) / 1000


async def visits_ms(playwright: Playwright, server: Kabal) -> list[float]:
    """The first and the second, by a browser of their own."""
    times = []
    with Proxy(server.port, **SLOW_LINK) as link, tempfile.TemporaryDirectory() as profile:
        for _ in range(2):
            phone = await playwright.chromium.launch_persistent_context(
                profile, executable_path=chromium(), args=FLAGS, **PHONE, reduced_motion="reduce"
            )
            page, start = phone.pages[0], time.perf_counter()
            await page.goto(f"{link.url}/practice", wait_until="commit")
            await page.wait_for_function(IS_DEALT)
            times.append((time.perf_counter() - start) * 1000)
            await wait_until_kept(page)
            # Or the second visit would take up this game, and need no deal.
            await page.wait_for_function(HAS_STOCK)
            await page.goto(f"{link.url}/icon.svg")
            await page.evaluate("localStorage.removeItem('kabal/1/practice-game')")
            await phone.close()
    return times


async def measure_loading(server: Kabal) -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium(), args=FLAGS)
        for locale in ("en", "nb"):
            size = await first_load_kb(browser, server, locale)
            print(f"First load, {locale}: {size:.1f} KB compressed (target {TARGET_KB})")
        await browser.close()
        pairs = [await visits_ms(playwright, server) for _ in range(VISITS)]
    first, second = map(median, zip(*pairs, strict=True))
    print(
        f"A dealt table at {SLOW_LINK['bytes_a_second'] * 8 / 1000:g} kbit/s with a round trip of"
        f" {SLOW_LINK['delay'] * 2000:g} ms: {first:.0f} ms at the first visit, {second:.0f} ms at"
        f" the second ({second / first:.2f} of it, target {TARGET_SECOND_VISIT:.2f})"
    )


async def traced(browser: Browser, page: Page, slowdown: float, inputs: Awaitable[None]) -> bytes:
    device = await page.context.new_cdp_session(page)
    await device.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    await browser.start_tracing(page=page, categories=TRACED)
    await inputs
    return await browser.stop_tracing()


async def move_times(
    browser: Browser, server: Kabal, way: str, by_mouse: bool, slowdown: float
) -> list[Timing]:
    async def play(hands: HumanHands, table: str, moves: list[str]) -> list[Timing]:
        if by_mouse:
            await hands.touch_by_mouse()
        await page.locator(table).evaluate(STOPWATCH, [INPUTS, "data-moves"])
        line = hands.play_line(moves, getattr(hands, way))
        return timings_in(await traced(browser, page, slowdown, line))

    page = await browser.new_page(**PHONE, service_workers="block")
    if way in ("press", "poke"):
        await page.set_content(BARE_PAGE)
        times = await play(HumanHands(page), "div", ["Enter"] * MOVES_A_GAME)
    else:
        async with seated(page, server) as hands:
            times = await play(hands, TABLE, winning_line(SEED)[:MOVES_A_GAME])
    await page.close()
    assert len(times) == MOVES_A_GAME, f"{len(times)} redraws for {MOVES_A_GAME} moves"
    return times


async def drag_times(browser: Browser, server: Kabal | None, slowdown: float) -> list[Timing]:
    """A finger takes a card round and round the table. With no server, the bare page's box."""

    async def circle() -> None:
        for step in range(STEPS_A_DRAG):
            angle = (step + 1) / 10
            await finger.point("move", (195 + 120 * math.sin(angle), 300 - 120 * math.cos(angle)))
        await asyncio.sleep(SECONDS_AFTER_INPUT)

    async def drag(dragged: str, start: tuple[float, float]) -> list[Timing]:
        await finger.point("down", start)
        await finger.point("move", (195, 180))
        await page.locator(dragged).evaluate(STOPWATCH, [["pointermove"], "style"])
        return timings_in(await traced(browser, page, slowdown, circle()))

    page = await browser.new_page(**PHONE, service_workers="block")
    finger = Hands(page)
    if server:
        async with seated(page, server) as hands:
            times = await drag("[data-lie=dragged]", await hands.middle("column-1"))
    else:
        await page.set_content(BARE_PAGE)
        times = await drag("div", (30, 30))
    await page.close()
    # The browser merges steps that come within one frame.
    assert len(times) > STEPS_A_DRAG / 2, f"{len(times)} redraws for {STEPS_A_DRAG} steps"
    return times


async def measure(server: Kabal, games: int, slowdown: float) -> None:
    ways = {
        "bare page": ("press", False),
        "bare page, touch delivered at once": ("poke", True),
        "bare page, DevTools' touch": ("poke", False),
        "touch delivered at once": ("tap_or_drag", True),
        "DevTools' touch": ("tap_or_drag", False),
        "keyboard": ("type", False),
    }
    moves: dict[str, list[Timing]] = {name: [] for name in ways}
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium(), args=FLAGS)
        for _ in range(games):
            for name, way in ways.items():
                moves[name] += await move_times(browser, server, *way, slowdown)
        bare_drag = await drag_times(browser, None, slowdown)
        drag = await drag_times(browser, server, slowdown)
        await browser.close()
    print(f"CPU slowed {slowdown:g} times")
    print(f"Input to drawn move (target: painted in {TARGET_TIMES_BARE} times bare, at p95)")
    for name, timings in moves.items():
        report(name, timings, moves["bare page"], ["painted", "shown", "busy"])
    print("A step of a drag")
    report("bare page", bare_drag, bare_drag, ["painted", "busy"])
    report("a card", drag, bare_drag, ["painted", "busy"])
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument("--slowdown", type=float, default=4)
    parser.add_argument("--only-loading", action="store_true")
    options = parser.parse_args()
    hatch_build.build_page()
    winning_line(SEED)
    with tempfile.TemporaryDirectory() as folder:
        server = Kabal(Path(folder))
        try:
            asyncio.run(measure_loading(server.start()))
            if not options.only_loading:
                asyncio.run(measure(server, options.games, options.slowdown))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
