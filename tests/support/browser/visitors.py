"""Devices, the steps that every visitor takes, and the check of a screen."""

from functools import cache

from playwright.async_api import expect

import hatch_build
from tests.support.operating import as_operator

LAN_HOST = "kabal.lan"
"""Leads to this machine, but is not trusted as localhost is: plain http as on a Wi-Fi."""

FLAGS = [
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
    # Without a graphics card, emulating one costs far more than drawing plainly.
    "--disable-gpu",
    "--disable-software-rasterizer",
]

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "locale": "en-GB"}
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
SIDEWAYS_PHONE = PHONE | {"viewport": {"width": 667, "height": 375}}
DESKTOP = {"viewport": {"width": 1440, "height": 900}, "has_touch": False}
TV = DESKTOP | {"viewport": {"width": 1920, "height": 1080}}

_AUDIT = """async () => {
    const ending = document.getAnimations().filter(
        animation => animation.effect.getComputedTiming().endTime < Infinity);
    await Promise.allSettled(ending.map(animation => animation.finished));
    // Cards are pictures, hidden from screen readers, and only make axe slow.
    const judged = {exclude: [".table-cards", ".fan"]};
    const {violations} = await axe.run(judged, {resultTypes: ["violations"], preload: false});
    return violations
        .filter(({impact}) => impact === "serious" || impact === "critical")
        .flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`));
}"""

_HARD_TO_READ = """() => [...document.querySelectorAll(".tv-screen li bdi")].flatMap(name => {
    const {top, bottom, right, width} = name.parentNode.getBoundingClientRect();
    const isWhole = top >= 0 && bottom <= innerHeight && right <= innerWidth && width > 40;
    return isWhole && parseFloat(getComputedStyle(name).fontSize) >= 24 ? [] : name.textContent;
})"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def give_name(page, name):
    """As a newcomer, also where another test has had a player of that name."""
    await page.get_by_label("Your name").fill(name)
    async with page.expect_request("**/api/names") as asking:
        await page.keyboard.press("Enter")
    reply = await (await asking.value).response()
    if reply and reply.ok and (await reply.json())["known"]:
        await button(page, "No, I am new").click()


async def open_as_operator(open_page, server, **device):
    """The page first asks whether it is the operator's already, so allow a 403 in the console."""
    async with as_operator(server) as services:
        link = await services.admin.operators.make_link("", server.url)
    page = await open_page(link.url, **device)
    await button(page, "Use this device").click()
    await page.wait_for_url("**/operator")
    return page


async def play_alone(page, opponent):
    """From the front page: against "Nobody", "A rival" or "Bots"."""
    await button(page, "Choose").click()
    await page.get_by_role("radio", name=opponent).check()
    await button(page.get_by_role("dialog"), "Play").click()


async def unfold(page, title):
    await page.locator("summary").get_by_text(title, exact=True).click()


async def open_the_log(operator):
    """By a key: it can scroll in under a dialog's button, and a second tap presses nothing."""
    await expect(operator.get_by_role("dialog")).to_have_count(0)
    await operator.locator("summary", has_text="What has been done").press("Enter")


async def from_menu(page, item):
    await button(page, "Menu").click()
    if item in ("Last minute", "Players", "Nine tips", "Controls"):
        await page.get_by_role("dialog").get_by_text("More choices").click()
    await button(page.get_by_role("dialog"), item).click()


async def open_choices(page, *, more=False):
    """The host's dialog behind the lobby's line of rules."""
    await page.get_by_role("button", name="Change the race:").click()
    if more:
        await page.get_by_role("dialog").get_by_text("More choices").click()


async def open_more(page, title="More"):
    """The sheet behind a race's results."""
    await button(page, title).click()
    return page.get_by_role("dialog", name=title)


async def give_up(page):
    await from_menu(page, "Give up")
    await button(page.get_by_role("dialog", name="Give up?"), "Give up").click()


async def see(page, text):
    """Wait until the screen shows this text. What only a screen reader hears does not count."""
    await expect(page.locator("#page").get_by_text(text).first).to_be_visible()


async def check_counting(page, word, meaning):
    """The game is "Ranked" or "Friendly", and a tap on that word says this."""
    await button(page, word).click()
    told = page.get_by_role("dialog", name=word)
    await expect(told).to_contain_text(meaning)
    await button(told, "Close").click()


async def check_screen(page):
    """axe finds nothing serious, and nothing sticks out at the side."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(_axe())
    faults = await page.evaluate(_AUDIT)
    assert not faults, "\n".join(faults)
    too_wide = await page.evaluate("document.documentElement.scrollWidth - innerWidth")
    assert too_wide <= 0, f"the page is {too_wide} pixels too wide"


async def check_from_the_sofa(tv, names):
    """So many names are on a TV's screen at once, none in type under 24 pixels."""
    await expect(tv.locator(".tv-screen li bdi")).to_have_count(names)
    assert await tv.evaluate(_HARD_TO_READ) == []


@cache
def _axe():
    return (hatch_build.ROOT / "client/web/node_modules/axe-core/axe.min.js").read_text()


async def tap_made_at(devtools, x, y, at, *, touch=True):
    """The tap says when it was made, as a real one does, so a busy machine cannot part two."""
    if touch:
        steps = [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])]
        events = [("Touch", {"type": step, "touchPoints": points}) for step, points in steps]
    else:
        left = {"x": x, "y": y, "button": "left", "clickCount": 1}
        events = [("Mouse", left | {"type": f"mouse{it}"}) for it in ("Pressed", "Released")]
    for kind, event in events:
        await devtools.send(f"Input.dispatch{kind}Event", event | {"timestamp": at})


async def wait_until_kept(page):
    """The service worker has all the page's files, and answers for them."""
    await page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")
