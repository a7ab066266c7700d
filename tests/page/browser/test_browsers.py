"""Old browsers, and what a browser does to a page by itself: translating, darkening, sleeping."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser.pixels import ground_and_contrast
from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import DESKTOP, check_screen, give_name, give_up
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all
from tests.support.servers import eventually

TOO_OLD = ["This browser is too old", "Denne nettleseren er for gammel"]

# As Chrome does it, with capitals for the other language.
TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
        if (!text.data.trim() || text.parentElement.closest("font, svg")) continue;
        const font = document.createElement("font");
        font.appendChild(document.createElement("font")).append(text.data.toUpperCase());
        text.replaceWith(font);
    }
}"""

# Headless Chromium has no screen to keep on.
WAKE_LOCKS = """
    window.locks = new Set();
    navigator.wakeLock.request = async () => {
        const lock = new EventTarget();
        lock.release = async () => locks.delete(lock) && lock.dispatchEvent(new Event("release"));
        locks.add(lock);
        return lock;
    };"""


async def rewrite(page, ending, change):
    """The page gets its script or its styles as `change` leaves them."""

    async def answer(route):
        reply = await route.fetch()
        await route.fulfill(response=reply, body=change(await reply.text()))

    await page.route(re.compile(ending), answer)


async def look_at(page, element):
    await element.scroll_into_view_if_needed()
    box = await element.bounding_box()
    # The edge's pixels may belong to what lies around it.
    inside = {name: box[name] + (2 if name in ("x", "y") else -4) for name in box}
    return ground_and_contrast(await page.screenshot(clip=inside))


@pytest.mark.parametrize(
    "lack",
    ["delete Array.prototype.at", "delete window.HTMLDialogElement", "CSS.supports = () => false"],
)
async def test_a_browser_that_lacks_what_the_page_needs_is_told_so(server, open_page, lack):
    page = await open_page(viewport={"width": 320, "height": 568})
    await page.add_init_script(lack)
    await page.goto(server.url)
    await expect(page.get_by_role("heading")).to_have_text(TOO_OLD)
    await expect(page.get_by_role("button")).to_have_count(0)


async def test_a_browser_that_cannot_parse_the_script_is_told_so_in_its_own_language_first(
    server, open_page, console
):
    console.allow("Unexpected token")
    page = await open_page(locale="nb-NO", viewport={"width": 320, "height": 568})
    await rewrite(page, r"/index-.*\.js$", lambda script: script + "\n?? ??")
    await page.goto(server.url)
    await expect(page.get_by_role("heading")).to_have_text(TOO_OLD[::-1])
    await expect(page.get_by_role("main")).to_contain_text("Safari 15.4")
    await check_screen(page)


@pytest.mark.parametrize("device", [{}, DESKTOP], ids=["phone", "desktop"])
async def test_without_colour_mixing_or_container_units_borders_show_and_pictures_fit(
    server, open_page, arrive, device
):
    host = await arrive(server)
    await host.create_room()
    page = await open_page(server.url, **device)
    unknown = re.compile(r"(?=color-mix\()|(?<=\d)(?=cq[a-z]+\b)|(?=container-type)|(?<=@)(?=cont)")
    await rewrite(page, r"\.css$", lambda styles: unknown.sub("x", styles))

    async def share(part, whole):
        boxes = [await page.locator(each).first.bounding_box() for each in (part, whole)]
        return max(boxes[0][side] / boxes[1][side] for side in ("width", "height"))

    await page.reload()
    await expect(page.locator(".fan")).to_have_css("container-type", "normal")
    assert 0.25 < await share(".fan-cards > div", ".fan") < 0.9
    await page.get_by_role("button", name="Use a code").click()
    await expect(page.get_by_role("textbox")).to_have_css("border-top-style", "solid")
    await page.goto(host.link)
    await give_name(page, "Guest")
    assert 0.15 < await share(".room-code", ".invite") <= 1
    assert 0.3 < await share(".poster img", ".invite") < 0.8
    await check_screen(page)


async def test_a_translated_race_keeps_its_clock_and_lanes_running(server, open_page, arrive):
    rival = await arrive(server, "Rita")
    await rival.create_room(deck=OPEN_DECK)
    page = await open_page(rival.link, player=await arrive(server))
    await rival.wait_until(lambda: len(rival.room.members) == 2)
    await rival.start()
    await rival.wait_for_deal()
    clock, lane = page.get_by_role("timer"), page.locator(".lane:not(.mine)")
    # A browser is asked to leave these alone. They must run even if it does not.
    for kept in (clock, lane.get_by_text("Rita")):
        await expect(kept).to_have_js_property("translate", False)

    for played in (3, 7):
        await page.evaluate(TRANSLATE)
        await expect(clock).not_to_have_text(await clock.text_content())
        await expect(clock).to_have_text(re.compile(r"^\d+:\d\d$"))
        await play_all(rival, OPEN_LINE[len(rival.view.record) : played])
        await expect(lane.locator(".lane-count")).to_have_text(str(played))
        await expect(lane.locator("bdi")).to_have_text("RITA")


async def test_translated_text_stays_until_the_page_changes_or_removes_it(server, open_page):
    page = await open_page(server.url)
    await page.get_by_role("main").wait_for()
    # The same calls as Preact makes, on the nodes that it holds.
    said = await page.evaluate(f"""async () => {{
        const line = document.querySelector("main").appendChild(document.createElement("p"));
        const [one, two, three] = ["one ", "two ", "three "].map(words => new Text(words));
        line.append(one, two, three);
        const said = [];
        for (const change of [
            () => {{}},
            () => two.data = "2 ",
            () => line.insertBefore(new Text("and "), three),
            () => line.insertBefore(three, one),
            () => one.remove(),
            () => line.querySelectorAll(":scope > font").forEach(font => font.replaceWith("copy")),
        ]) {{
            await ({TRANSLATE})();
            await change();
            said.push(line.textContent.trim());
        }}
        return said;
    }}""")
    assert said == [
        "ONE TWO THREE",
        "one 2 three",
        "one 2 and three",
        "three one 2 and",
        "three 2 and",
        "three 2 and",
    ]


@pytest.mark.parametrize("system", ["light", "dark"])
async def test_forced_dark_mode_leaves_the_light_look_readable(server, open_page, arrive, system):
    host = await arrive(server)
    await host.create_room()
    page = await open_page(host.link, player=await arrive(server), color_scheme=system)
    await page.evaluate("""localStorage.setItem("kabal/1/theme", '"light"')""")
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    await page.reload()

    ground, contrast = await look_at(page, page.get_by_role("heading", level=1))
    # Only on a dark system does Chromium let a page refuse.
    assert (ground > 0.5) == (system == "dark")
    assert contrast > 7
    avatar = page.locator(".avatar").first
    await avatar.evaluate("avatar => avatar.style.borderRadius = 0")
    assert (await look_at(page, avatar))[1] > 4.5
    assert (await look_at(page, page.locator(".poster img")))[1] > 15


async def test_the_screen_stays_on_in_the_lobby_and_the_race_and_on_a_tv(server, open_page, arrive):
    async def enter(link):
        page = await open_page(f"{server.url}/icon.svg", player=await arrive(server))
        await page.add_init_script(WAKE_LOCKS)
        await page.goto(link)
        return page

    def holds(page, count):
        return eventually(lambda: is_holding(page, count), f"{count} wake locks")

    async def is_holding(page, count):
        return await page.evaluate("locks.size") == count

    host = await arrive(server)
    await host.create_room()
    phone, tv = await enter(host.link), await enter(f"{host.link}?watch")
    await holds(phone, 1)
    await holds(tv, 1)

    await host.start()
    await Hands(phone).wait_for_deal()
    await holds(phone, 1)
    # A browser takes the lock away when its tab is hidden.
    await phone.evaluate("locks.forEach(lock => lock.release())")
    await phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await holds(phone, 1)

    await host.wait_for_deal()
    await host.give_up()
    await give_up(phone)
    await holds(phone, 0)
    await tv.locator(".tv-standings").wait_for()
    await holds(tv, 1)
