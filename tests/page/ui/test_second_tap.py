"""A second tap, or Enter, never lands on what took the first one's place."""

import asyncio
import itertools
import time

import pytest
from aiohttp.test_utils import TestServer
from playwright.async_api import TimeoutError as PlaywrightTimeout
from playwright.async_api import expect

from tests.support.browser.visitors import DESKTOP, PHONE, button, open_as_operator, tap_made_at
from tests.support.chat_services import StandIn
from tests.support.operating import as_operator
from tests.support.servers import eventually

# Rows that differ only in their numbers are one action.
_WATCH = """
window.clicks = 0;
document.addEventListener("click", (event) => {
    if (!event.target.matches("label input") || !window.onLabel) window.clicks++;
    window.onLabel = !event.target.matches("input") && !!event.target.closest("label");
}, true);
window.actions = () => {
    for (const fold of document.querySelectorAll("main details:not(dialog *)")) fold.open = true;
    const dialog = document.querySelector("dialog[open]");
    const plain = (text) => text.replace(/[\\d\\s\\u2066-\\u2069]+/g, " ").trim();
    const all = (dialog ?? document.querySelector("main"))
        .querySelectorAll("button:enabled, a, summary, label:not(.field)");
    const once = [...all].filter((it) => it.checkVisibility() && !it.closest("[data-repeats]"));
    // Links first, since they use nothing up.
    return once.sort((one, other) => !one.href - !other.href).map((it) => {
        const name = plain(it.ariaLabel ?? it.innerText.split("\\n")[0])
            .replace(/^Draw \\w+ ·.*/, "The rules");
        const heading = it.closest("dialog, section")?.querySelector("h2")?.innerText ?? "";
        return [/^(Close|Cancel)$/.test(name) ? name : `${plain(heading)}: ${name}`, it];
    });
};
"""
LAST = [
    "Change the match: Save",
    "Stop the posts",
    "Remove: This device: Remove",
    "Hand the group over",
]
"""In this order, since each takes other actions away."""


class Walk:
    """Finds every action on a page and in its dialogs, and double-taps each."""

    def __init__(self, page, *, touch):
        self.page, self.url, self.touch = page, page.url, touch
        self.gaps = itertools.cycle([0.27, 0.4, 0.33])
        self.writes, self.open_requests, self.done = [], set(), {}
        page.on("request", self.note)
        for ended in ("requestfinished", "requestfailed"):
            page.on(ended, self.open_requests.discard)

    def note(self, request):
        self.open_requests.add(request)
        if request.method != "GET" and not request.url.endswith(("/qr", "/practice/stock")):
            self.writes.append(f"{request.method} {request.url.partition('/api/')[2]}")

    async def run(self):
        """Each action's name, with the changes that it asked the server for."""
        self.input = await self.page.context.new_cdp_session(self.page)
        await self.page.context.add_init_script(_WATCH)
        await self.page.reload()
        await expect(self.page.get_by_role("heading", level=2).first).to_be_visible()
        ways = {name: [] for name in await self.on_screen()}
        while left := [name for name in ways if name not in self.done]:
            name = min(left, key=lambda it: ([*map(it.startswith, LAST[::-1])], len(ways[it])))
            for steps, opener in enumerate(ways[name], 1):
                await (await self.find(opener)).click()
                ways = dict.fromkeys(await self.on_screen(), ways[name][:steps]) | ways
            await self.double_tap(name)
            if self.page.url != self.url:
                await self.page.go_back()
                continue
            dialog = self.page.get_by_role("dialog")
            way = [*ways[name], name] if await dialog.count() else []
            ways = dict.fromkeys(await self.on_screen(), way) | ways
            while await dialog.count():
                await self.page.keyboard.press("Escape")
        return self.done

    async def double_tap(self, name):
        control = await self.find(name)
        await control.evaluate("it => it.scrollIntoView({block: 'center'})")
        await control.hover()
        box = await control.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        await self.page.evaluate("clicks = 0")
        self.writes.clear()
        first, gap = time.time(), next(self.gaps)
        await tap_made_at(self.input, x, y, first, touch=self.touch)
        await self.settle()
        await asyncio.sleep(first + gap - time.time())
        await tap_made_at(self.input, x + 3, y + 2, first + gap, touch=self.touch)
        await self.settle()
        assert await self.page.evaluate("clicks") == 1, name
        assert len(self.writes) == len({*self.writes}), (name, self.writes)
        self.done[name] = [*self.writes]

    async def settle(self):
        async def is_still():
            was_busy = bool(self.open_requests)
            await self.page.evaluate("""new Promise((done) =>
                requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))""")
            return not was_busy and not self.open_requests

        await eventually(is_still)

    async def on_screen(self):
        await self.settle()
        return await self.page.evaluate("actions().map(([name]) => name)")

    async def find(self, name):
        search = "name => actions().find(([found]) => found === name)?.[1]"
        try:
            return (await self.page.wait_for_function(search, arg=name)).as_element()
        except PlaywrightTimeout:
            pytest.fail(f"an earlier action has used up {name!r}: set up one more")


async def test_every_action_of_an_operator_and_an_owner_happens_once_on_a_double_tap(
    server, start_server, arrive, open_page, console, exits
):
    console.allow("status of 40[034]")
    private, chat = start_server("--private"), StandIn("discord")
    chat.serve_at(await exits.enter_async_context(TestServer(chat.app)))
    async with as_operator(private) as services:
        invite = (await services.admin.invitation.state("")).secret
    *_, racer = [await arrive(private, f"Kim {n}", invite=invite) for n in range(10)]
    for _ in range(5):
        await racer.api.ask_way_back("Kim 7")
    await racer.play_daily()
    await racer.play("d")
    await racer.give_up()
    await racer.wait_for_results()
    operator = await open_as_operator(open_page, private, **PHONE)
    await operator.request.put(
        f"{private.url}/api/operator/groups/{(await racer.api.create_group('Chatty')).id}/chat",
        data={"service": "discord", "address": chat.address, "language": "en"},
    )
    striking = await open_as_operator(open_page, private, **DESKTOP)
    await striking.goto(f"{private.url}/operator/races/{racer.race_id}")

    # On another server, where the operator cannot ban them in mid-walk.
    owner, *members = [await arrive(server, f"Lee {n}") for n in range(7)]
    group = (await owner.api.create_group("Office")).id
    for n, member in enumerate(members):
        await owner.api.ask_approval(group, n >= 2)
        await member.api.join_group(group)
    await owner.api.schedule_match(group, int(time.time() + 86400) * 1000, weekly=True)
    manage = await open_page(f"{server.url}/g/{group}/manage", player=owner, **DESKTOP)
    other = await owner.api.create_group("League")
    season = await owner.api.start_season(other.id, "Cup", other.today, other.today)
    cup = await open_page(f"{server.url}/g/{other.id}/seasons/{season.id}", player=owner)

    struck = await Walk(striking, touch=False).run()
    walks = Walk(operator, touch=True), Walk(manage, touch=False), Walk(cup, touch=True)
    walked = await asyncio.gather(*(walk.run() for walk in walks))
    writes = [write for done in (struck, *walked) for made in done.values() for write in made]
    for end in ("/struck/0", "/ban", "/merge", "/backups", "/chat/test", "/owner", season.id):
        assert any(write.endswith(end) for write in writes), f"the walk never came to {end}"


async def test_a_doubled_or_held_enter_presses_once_and_a_stepper_takes_every_press(
    server, arrive, open_page
):
    owner = await arrive(server)
    group = (await owner.api.create_group("Keys")).id
    page = await open_page(f"{server.url}/g/{group}/manage", player=owner, **DESKTOP)
    fold = page.get_by_role("dialog").locator("details")
    await button(page, "Start a season").click()
    await fold.locator("summary").focus()
    await asyncio.gather(*(page.keyboard.down("Enter") for _ in range(4)))
    await page.keyboard.up("Enter")
    await expect(fold).to_have_attribute("open", "")
    await page.keyboard.press("Shift")
    keys = page.keyboard
    await asyncio.gather(keys.down("Enter"), keys.up("Enter"), keys.down("Enter"), keys.up("Enter"))
    await expect(fold).not_to_have_attribute("open", "")

    span = page.locator(".season-span")
    before = await span.inner_text()
    # From a month that has passed, so that the presses cross today on any date.
    await span.get_by_role("button").first.click()
    await expect(span).not_to_have_text(before)
    before = await span.inner_text()
    await span.get_by_role("button").last.click(click_count=3)
    for _ in range(3):
        await expect(span).not_to_have_text(before)
        await span.get_by_role("button").first.press("Enter")
    await expect(span).to_have_text(before)
