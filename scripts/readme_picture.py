"""Take the README's picture of a real race: `python -m scripts.readme_picture`.

Made-up players race on a throwaway server, and Chromium shows it on a TV and two phones. It needs
`pngquant` on PATH, which makes the file small.
"""

import asyncio
import base64
import shutil
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from playwright.async_api import Browser, Page, async_playwright, expect

import hatch_build
from kabal_client import Player, connect
from kabal_protocol.tips import hint
from tests.support.browser.chromium import chromium
from tests.support.browser.visitors import FLAGS, PHONE, TV
from tests.support.servers import PATIENCE, Kabal

PICTURE = hatch_build.ROOT / "docs/race.png"
SEED = "monday"
"""Following the hints wins it, so nobody gets stuck."""
HIDDEN_LEFT = {"Fox": 2, "Owl": 11, "Moose": 6, "Puffin": 13, "Hare": 16}
"""Each player stops with so many cards still hidden. The first two have the phones."""
SECONDS_A_MOVE = 0.6
SHORT_PHONE = PHONE | {"viewport": {"width": 390, "height": 720}, "device_scale_factor": 2}
STYLE = """
body { margin: 0; display: flex; gap: 24px; align-items: center; width: max-content }
img { height: 600px; border: 10px solid #16201d; border-radius: 34px; background: #16201d }
img:nth-child(2) { height: 480px; border-radius: 18px }
"""


async def play_until(player: Player, hidden: int) -> None:
    await player.wait_for_deal()
    while (view := player.view) and sum(view.hidden) > hidden and (best := hint(view)):
        await player.play(best.move)
        await asyncio.sleep(SECONDS_A_MOVE)


async def phone_of(player: Player, browser: Browser, url: str, code: str) -> Page:
    device = await browser.new_context(**SHORT_PHONE, reduced_motion="reduce")
    await device.request.get(f"{url}/api/me", headers={"Authorization": f"Bearer {player.token}"})
    phone = await device.new_page()
    await phone.goto(f"{url}/r/{code}")
    await expect(phone.get_by_role("application")).to_be_visible()
    return phone


async def screens(browser: Browser, url: str) -> list[bytes]:
    async with AsyncExitStack() as stack:
        players = [await stack.enter_async_context(connect(url, name=name)) for name in HIDDEN_LEFT]
        host, *guests = players
        code = await host.create_room(seed=SEED)
        for guest in guests:
            await guest.join(code)
        tv = await browser.new_page(**TV)
        await tv.goto(f"{url}/tv/{code}")
        await expect(tv.get_by_text("Scan to join")).to_be_visible()
        await host.start_match(races=3)
        await asyncio.gather(*map(play_until, players, HIDDEN_LEFT.values()))
        left, right = [await phone_of(player, browser, url, code) for player in players[:2]]
        await asyncio.sleep(3)  # The cards are drawn, and the lanes come to rest.
        return await asyncio.gather(*(page.screenshot() for page in (left, tv, right)))


async def side_by_side(url: str) -> bytes:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium(), args=FLAGS)
        shots = [base64.b64encode(shot).decode() for shot in await screens(browser, url)]
        images = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in shots)
        page = await browser.new_page(viewport={"width": 1800, "height": 800})
        await page.set_content(f"<!doctype html><style>{STYLE}</style>{images}")
        return await page.locator("body").screenshot(omit_background=True)


def main() -> None:
    if not shutil.which("pngquant"):
        sys.exit("This needs pngquant. On Debian or Ubuntu: sudo apt install pngquant")
    expect.set_options(timeout=PATIENCE * 1000)
    hatch_build.build_page()
    with tempfile.TemporaryDirectory() as folder:
        server = Kabal(Path(folder))
        try:
            picture = asyncio.run(side_by_side(server.start().url))
        finally:
            server.stop()
    PICTURE.write_bytes(subprocess.check_output(["pngquant", "--nofs", "-"], input=picture))


if __name__ == "__main__":
    main()
