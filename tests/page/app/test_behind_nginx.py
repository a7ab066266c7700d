"""The page works whole under a path and behind a password, through real nginx."""

import re

from playwright.async_api import expect

import hatch_build
from kabal_client import connect
from tests.support.browser.visitors import button, give_name, see
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.nginx import PASSWORD, USER
from tests.support.playing import play_all

SOURCE = hatch_build.ROOT / "client/web/src"
ADDRESSES = """() => [...document.querySelectorAll("[href], [src]")]
    .map(each => each.getAttribute("href") ?? each.getAttribute("src"))
    .filter(address => address.startsWith("/"))"""


async def test_every_page_works_under_a_path_and_behind_a_password(
    start_server, nginx, open_page, console, exits
):
    proxy = nginx("/games/kabal", password=True)
    server = start_server("--public-url", proxy.url, trusted_proxies="127.0.0.1")
    proxy.before(server, cuts_path=True)
    login = {"http_credentials": {"username": USER, "password": PASSWORD}}
    host = await exits.enter_async_context(connect(proxy.with_password, "Ada"))
    code = await host.create_room(deck=OPEN_DECK)
    group = await host.api.create_group("Family")
    assert host.link == f"{proxy.url}/r/{code}"

    page = await open_page(f"{host.link}.", **login)
    await give_name(page, "Bo")
    await see(page, f"{proxy.url}/r/{code}")
    await page.wait_for_function("() => document.querySelector('.poster img').naturalWidth > 0")
    await host.start()
    await host.wait_for_deal()
    table = page.locator(".table-top")
    await page.locator(".table-top:not([data-locked], [data-dealing])").wait_for()
    await page.keyboard.press("Space")
    await expect(table).to_have_attribute("data-moves", "1")
    await page.reload()
    await expect(table).to_have_attribute("data-moves", "1")
    await host.practise(deck=OPEN_DECK)
    await play_all(host, OPEN_LINE)
    await host.wait_for_results()

    # With its storage cleared, the cookie brings the player back.
    assert "kabal/1/games/kabal/player" in await page.evaluate("Object.keys(localStorage)")
    assert {cookie["path"] for cookie in await page.context.cookies()} == {"/games/kabal/api"}
    await page.evaluate("localStorage.clear()")
    await page.goto(proxy.url)
    await page.get_by_role("link", name="Me: Bo").click()
    await page.get_by_role("link", name="Name and data").click()
    await expect(page).to_have_url(f"{proxy.url}/me")
    await page.go_back()
    await page.go_back()
    await expect(button(page, "Race friends")).to_be_visible()
    session = await page.context.new_cdp_session(page)
    manifest = (await session.send("Page.getAppManifest"))["manifest"]
    assert manifest["startUrl"] == f"{proxy.url}/"

    # Whatever the page has a route for, so that a new one is tried without being listed here.
    console.allow("status of 40[034]")
    ids = {"g": group.id, "p": host.id}
    names = {"code": code, "seat": "0", "name": "wins", "day": "2020-01-01"}
    for route in re.findall(r'^  "(/.*?)":', (SOURCE / "app/routes.ts").read_text(), re.M):
        id = ids.get(route.split("/")[1], host.room.race.id)
        path = re.sub(r":(\w+)", lambda name, id=id: names.get(name[1], id), route)
        await page.goto(proxy.url + path)
        await page.locator("#page :is(h1, h2, .table-top)").first.wait_for(state="attached")
        astray = [
            at for at in await page.evaluate(ADDRESSES) if not at.startswith(f"{proxy.path}/")
        ]
        assert (astray, page.url.startswith(proxy.url)) == ([], True), route
    assert [path for path, _ in proxy.requests() if not path.startswith(proxy.path)] == []

    # At the server's own port, and with the password typed into the address.
    for address in (server.url, proxy.with_password):
        other = await open_page(f"{address}/r/{code}?watch")
        await expect(other.locator(".tv-screen")).to_contain_text("Bo")
        await expect(other).to_have_url(re.compile(f"/games/kabal/tv/{code}$"))
        await other.goto(f"{address}/", wait_until="commit")
        await other.get_by_role("link", name="Leaderboards").first.click()
        await see(other, "Wins")
        assert await other.evaluate("location.pathname") == "/games/kabal/boards/wins"


async def test_the_front_page_asks_about_a_closed_room_once(server, open_page, arrive):
    page = await open_page(server.url, player=await arrive(server))
    for name, code in (("room", "CCCCCC"), ("friends-room", "DDDDDD")):
        await page.evaluate(f"localStorage.setItem('kabal/1/{name}', '\"{code}\"')")
    await page.reload()
    await page.wait_for_function("() => !/room/.test(Object.keys(localStorage))")
