"""The page in the browser's cache: with no server, across releases, and installed."""

import asyncio
import re
import shutil
import signal
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.async_api import expect

import kabal_client
from kabal_client import connect
from kabal_protocol import deal
from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import (
    SMALL_PHONE,
    button,
    check_screen,
    give_name,
    give_up,
    see,
    wait_until_kept,
)
from tests.support.decks import OPEN_DECK, deal_next
from tests.support.nginx import PASSWORD, USER
from tests.support.practice import shelve
from tests.support.servers import WHOLE_COMMAND, eventually, kabal

KEEPING = {"service_workers": "allow"}
AWAY = "No contact with the server"
NEXT_BUILD = "0123456789abcdef"
KEPT = """async () => {
    const kept = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const asked of await cache.keys()) {
            kept[asked.url] = await (await cache.match(asked)).text();
        }
    }
    return kept;
}"""
KNOWS_ADA = "() => /Ada/.test(localStorage['kabal/1/player'])"
OFFER_INSTALLING = """dispatchEvent(Object.assign(
    new Event("beforeinstallprompt"), {prompt: () => window.wasPrompted = true}))"""


@pytest.fixture(autouse=True)
def cut_off(console):
    console.allow_outage()
    console.allow("status of (401|403|5..)|Manifest")


def release_next(page):
    """Makes another build of the page in this folder, in which every asset has a new name."""
    new = Path(shutil.copytree(page, page.with_name("next"), ignore=without_compressed))
    build = (new / ".built-from").read_text()[:16]
    names = re.compile("|".join(re.escape(file.name) for file in (new / "assets").iterdir()))
    for file in [*new.rglob("*.js"), new / "index.html", new / ".built-from"]:
        file.write_text(names.sub(r"next-\g<0>", file.read_text()).replace(build, NEXT_BUILD))
    for file in list((new / "assets").iterdir()):
        file.rename(file.with_name(f"next-{file.name}"))
    page.rename(page.with_name("last"))
    new.rename(page)


def without_compressed(_, names):
    return [name for name in names if name.endswith((".gz", ".br"))]


def build_of(page):
    return page.locator("meta[name=build]")


async def has_players_cookie(page):
    return any(not each["name"].endswith("_invite") for each in await page.context.cookies())


async def come_back_to(page):
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


async def test_it_opens_with_no_server_says_so_and_comes_back_by_itself(proxy, open_page):
    page = await open_page(proxy.url, **KEEPING, **SMALL_PHONE)
    await wait_until_kept(page)

    await page.wait_for_function("() => /ticket/.test(localStorage['kabal/1/practice-stock'])")

    proxy.cut(stay_down=True)
    await page.goto(f"{proxy.url}/practice")
    await Hands(page).wait_for_deal()
    await page.goto(proxy.url)
    await see(page, AWAY)
    await button(page, "Race friends").click()
    await see(page, "This needs the server")
    await expect(page.get_by_label("Your name")).to_have_count(0)
    await page.goto(f"{proxy.url}/r/ZZZZZZ")
    await see(page, "It will show up by itself")
    await page.goto(f"{proxy.url}/boards")
    await see(page, "It will show up by itself")
    await expect(page.get_by_text("Cannot reach")).to_have_count(0)
    await page.goto(f"{proxy.url}/daily")
    await see(page, AWAY)
    await see(page, "It will show up by itself")
    await expect(page.get_by_role("link", name="Practise")).to_have_attribute("href", "/practice")
    await check_screen(page)
    await button(page, "Settings").click()
    await page.get_by_role("radio", name="Norsk").check()
    await see(page, "Ingen kontakt med serveren")
    await page.get_by_role("radio", name="English").check()
    await page.keyboard.press("Escape")
    proxy.mend()
    await expect(page.get_by_text(re.compile(f"{AWAY}|by itself"))).to_have_count(0)
    await expect(page.get_by_role("heading", level=1)).to_contain_text(re.compile("daily", re.I))

    # A laptop that sleeps answers nothing at all.
    proxy.stall()
    await page.clock.install()
    await page.goto(f"{proxy.url}/daily")
    await expect(button(page, "Settings")).to_be_visible()
    await page.clock.run_for(7000)
    await see(page, "It will show up by itself")


async def test_it_keeps_only_its_own_files_and_a_deleted_player_leaves_nothing(
    server, arrive, open_page, console
):
    host, guest = await arrive(server, "Zebulon"), await arrive(server, "Quentina")
    code = await host.create_room(deck=OPEN_DECK)
    assert b"Zebulon" in server.fetch(f"/r/{code}")[2]
    page = await open_page(host.link, player=guest, **KEEPING)
    await wait_until_kept(page)
    assert (await page.reload()).from_service_worker
    await see(page, "Zebulon")
    await host.start()
    await (hands := Hands(page)).wait_for_deal()
    await hands.play_line("d", by=hands.type)
    await page.wait_for_function("() => /game\\//.test(Object.keys(localStorage))")

    kept = await page.evaluate(KEPT)
    files = [url.removeprefix(server.url) for url in kept]
    assert sorted(at for at in files if "/assets/" not in at) == ["/icon.svg", "/index.html"]
    assert len(files) - 2 == len(list(Path(kabal_client.__file__).parent.glob("page/assets/*.br")))
    assert not re.search(f"Zebulon|Quentina|{code}", "".join(kept.values()))
    console.allow("inline")  # How the browser itself shows text and pictures.
    other = await page.context.new_page()
    for path in ("/healthz", "/metrics", "/api/me", f"/r/{code}/qr.svg", "/preview.png", "/wiki"):
        assert not (await other.goto(server.url + path)).from_service_worker, path

    others = {"kabal/1/theme": '"dark"', "kabal/1/next/door/player": "{}"}
    await page.evaluate("others => Object.assign(localStorage, others)", others)
    server.fetch("/api/me", method="DELETE", token=guest.token)
    await come_back_to(page)
    await page.wait_for_function("() => !localStorage['kabal/1/player']")
    await page.goto(f"{server.url}/icon.svg")
    left = await page.evaluate("({...localStorage})")
    devices = {f"kabal/1/{name}" for name in ("guide-offer", "install-offer", "practice-stock")}
    assert {key for key, value in left.items() if value != "[]"} - devices == set(others)


@pytest.mark.parametrize("path", ["", "/games/kabal"])
async def test_a_release_reaches_each_tab_between_games(
    start_server, nginx, open_page, exits, tmp_path, path, chromium_program
):
    client = shutil.copytree(Path(kabal_client.__file__).parent, tmp_path / "own/kabal_client")
    front = nginx(path, password=bool(path))
    command = ["env", f"PYTHONPATH={client.parent}", *WHOLE_COMMAND]
    server = start_server("--public-url", front.url, command=command, trusted_proxies="127.0.0.1")
    front.before(server, cuts_path=bool(path))
    login = {"http_credentials": {"username": USER, "password": PASSWORD}}
    # A fresh deal that is a second late gives way to one from the stock, so both are the same.
    shelve(server, deck=deal("t1"))
    host = await exits.enter_async_context(connect(front.with_password, "Ada"))
    await host.create_room(deck=OPEN_DECK)
    racing = await open_page(host.link, **KEEPING, **login)
    await give_name(racing, "Bo")
    await wait_until_kept(racing)
    await host.start()
    await (hands := Hands(racing)).wait_for_deal()
    await host.wait_for_deal()
    await host.give_up()
    line = deal_next(server, 1, "t1")
    practising = await racing.context.new_page()
    await practising.goto(f"{front.url}/practice")
    await Hands(practising).wait_for_deal()
    old_build = await build_of(racing).get_attribute("content")
    old_chunk = max(url for url in await racing.evaluate(KEPT) if "/assets/" in url)

    release_next(client / "page")
    idle = await racing.context.new_page()
    assert (await idle.goto(f"{front.url}/boards/wins?a=b")).from_service_worker
    for tab in (racing, practising):
        await come_back_to(tab)
    await expect(build_of(idle)).to_have_attribute("content", NEXT_BUILD)
    await expect(idle).to_have_url(f"{front.url}/boards/wins?a=b")
    await hands.play_line("d", by=hands.type)
    for tab in (racing, practising):
        await expect(build_of(tab)).to_have_attribute("content", old_build)
    assert await racing.evaluate("url => fetch(url).then(reply => reply.status)", old_chunk) == 200

    await Hands(practising).play_line(line, by=Hands(practising).type)
    await expect(button(practising, "New deal")).to_be_visible()
    await expect(build_of(practising)).to_have_attribute("content", old_build)
    await button(practising, "New deal").click()
    await expect(build_of(practising)).to_have_attribute("content", NEXT_BUILD)
    await Hands(practising).wait_for_deal()

    # A new tab says its build, and has closed before the worker hears from the server.
    await idle.close()
    server.process.send_signal(signal.SIGSTOP)
    await practising.evaluate(
        "it => navigator.serviceWorker.controller.postMessage(it)", NEXT_BUILD
    )
    await practising.close()
    server.process.send_signal(signal.SIGCONT)
    await hands.play_line("d", by=hands.type)
    await hands.wait_for_faces()
    assert old_chunk in await racing.evaluate(KEPT)
    await give_up(racing)
    await expect(build_of(racing)).to_have_attribute("content", NEXT_BUILD)
    await eventually(lambda: racing.evaluate("caches.keys().then(all => all.length === 1)"))

    server.stop()  # nginx now answers 502.
    await racing.goto(f"{front.url}/daily")
    await see(racing, AWAY)
    await expect(build_of(racing)).to_have_attribute("content", NEXT_BUILD)


async def test_it_makes_way_for_another_site_at_its_address(
    start_server, open_page, tmp_path, console
):
    console.allow("status of 404")
    server = start_server()
    page = await open_page(server.url, **KEEPING)
    await wait_until_kept(page)
    server.stop()

    (tmp_path / "index.html").write_text("<h1>My blog</h1>")
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", server.port), files) as blog:
        Thread(target=blog.serve_forever).start()
        try:
            assert (await page.reload()).from_service_worker
            await expect(page.get_by_role("heading")).to_have_text("My blog")
            await page.goto(server.url)
            assert "My blog" in await page.content()
        finally:
            blog.shutdown()


async def test_a_proxy_that_wants_its_password_again_gets_to_ask(start_server, nginx, open_page):
    front = nginx(password=True).before(start_server())
    login = {"http_credentials": {"username": USER, "password": PASSWORD}}
    page = await open_page(front.url, **KEEPING, **login)
    await wait_until_kept(page)
    passwords = front.folder / "passwords"
    known = passwords.read_text()

    passwords.write_text("")
    await page.reload()
    await see(page, "The server wants its password again")
    passwords.write_text(known)
    async with page.expect_response(re.compile("fresh$")) as asking:
        await button(page, "Type it").click()
    assert not (await asking.value).from_service_worker
    await expect(page).to_have_url(f"{front.url}/")
    await expect(page.get_by_text("password again")).to_have_count(0)


async def test_an_installed_page_that_got_only_the_cookies_is_let_in_and_knows_its_player(
    start_server, open_page
):
    server = start_server("--private")
    ran = await asyncio.to_thread(kabal, "admin", "invite", data_dir=server.data_dir)
    browser = await open_page(f"{server.url}/#{ran.stdout.strip().partition('#')[2]}", **KEEPING)

    async def installed():
        page = await open_page(**KEEPING)
        await page.context.add_cookies(await browser.context.cookies())
        await page.goto(server.url)
        return page

    await wait_until_kept(browser)
    app = await installed()
    await app.goto(f"{server.url}/me")
    await app.locator("main .primary").click()
    await give_name(app, "Ada")
    await app.wait_for_function(KNOWS_ADA)
    await eventually(lambda: has_players_cookie(app))

    browser = app
    app = await installed()
    await app.wait_for_function(KNOWS_ADA)


@pytest.mark.parametrize("device", ["android", "iphone"])
async def test_installing_is_offered_once_on_coming_back_and_then_in_settings(
    server, open_page, device
):
    page = await open_page(**KEEPING, **SMALL_PHONE)
    offer = page.get_by_role("complementary", name="Install")
    if device == "iphone":
        await page.add_init_script("navigator.standalone = false")

    async def visit(day):
        await page.clock.set_system_time(f"2030-01-0{day}T12:00:00Z")
        await page.goto(server.url)
        await expect(button(page, "Settings")).to_be_visible()
        if device == "android":
            await page.evaluate(OFFER_INSTALLING)
        return await page.evaluate("document.documentElement.scrollHeight")

    for _ in range(2):
        height = await visit(1)
        await expect(offer).to_have_count(0)
    assert await visit(2) == height
    await expect(offer).to_contain_text("Install" if device == "android" else "Add to Home Screen")
    await check_screen(page)
    await button(offer, "No thanks").click()
    await expect(offer).to_have_count(0)

    await visit(3)
    await button(page, "Settings").click()
    await expect(offer).to_have_count(0)
    if device == "android":
        await button(page, "Install").click()
        assert await page.evaluate("wasPrompted")
    else:
        await see(page, "Add to Home Screen")
