"""Practice needs no name and no connection, and is counted once when there is one."""

import json
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from tests.support.browser.table_hands import TABLE, Hands
from tests.support.browser.visitors import (
    DESKTOP,
    LAN_HOST,
    button,
    check_screen,
    give_name,
    see,
    wait_until_kept,
)
from tests.support.decks import OPEN_LINE, deal_next
from tests.support.practice import shelve
from tests.support.servers import eventually

RECORDS = "**/api/me/practice/records"
# The server gets this device's first record, and its answer is thrown away.
LOSE_FIRST_REPLY = """const send = fetch;
window.fetch = async (url, init) => {
    const reply = await send(url, init);
    if (!String(url).endsWith("/records") || localStorage.hasLostOne) return reply;
    localStorage.hasLostOne = true;
    throw new TypeError("lost");
}"""
# Another tab has stored all this while the page slept.
WAKE_UP_TO = """stored => {
    const keys = Object.keys(stored).map(name => `kabal/1/${name}`);
    Object.values(stored).forEach((value, at) => localStorage[keys[at]] = JSON.stringify(value));
    for (const key of keys) dispatchEvent(new StorageEvent("storage", {key}));
}"""
ROOM_FOR_GAME_OR_RECORD = """() => {
    const store = Storage.prototype.setItem;
    Storage.prototype.setItem = function (key, text) {
        if (key.endsWith("outbox") && this["kabal/1/practice-game"]) throw new Error("full");
        store.call(this, key, text);
    };
}"""


@pytest.fixture
def server(start_server, console):
    console.allow_outage()
    own = start_server()
    shelve(own)
    return own


def named(server, name="Ada"):
    return SimpleNamespace(**server.json("/api/players", method="POST", body={"name": name}))


async def kept(page, name):
    return json.loads(await page.evaluate(f"localStorage['kabal/1/practice-{name}']") or "null")


async def tickets_in_stock(page):
    shelves = (await kept(page, "stock") or {}).values()
    return {deal["ticket"] for shelf in shelves for deal in shelf["deals"]}


async def wait_for_stock(page):
    async def is_full():
        return len(await tickets_in_stock(page)) == 25

    await eventually(is_full, "a full stock")


async def follow_link(page, path):
    """With no page load, as any link in the page leads there."""
    script = "to => { history.pushState(0, '', to); dispatchEvent(new Event('popstate')) }"
    await page.evaluate(script, path)


async def dealt(page, moves=0):
    await page.locator(f"{TABLE}[data-moves='{moves}']").wait_for()
    hands = Hands(page)
    await hands.wait_for_deal()
    return hands


async def win(page, line=OPEN_LINE, *, played=0):
    hands = await dealt(page, played)
    await hands.play_line(line[played:], by=hands.type)
    await expect(button(page, "New deal")).to_be_visible()


async def counted(server, player, played):
    def stats():
        reply = server.json(f"/api/players/{player}/stats")
        return reply["played"] >= played and reply

    return await eventually(stats, "the games to be counted")


async def test_a_win_with_the_server_stopped_is_counted_once_from_two_tabs_after_a_lost_reply(
    server, open_page, console
):
    ada = named(server)
    first = await open_page(player=ada, url=server.url, service_workers="allow", **DESKTOP)
    await first.context.add_init_script(LOSE_FIRST_REPLY)
    await wait_until_kept(first)
    await wait_for_stock(first)
    server.stop()

    await first.goto(f"{server.url}/practice")
    hands = await dealt(first)
    await hands.play_line(OPEN_LINE[:3], by=hands.type)
    await first.reload()
    await win(first, played=3)
    await first.keyboard.press("n")
    await (await dealt(first)).type("d")
    second = await first.context.new_page()
    await second.goto(f"{server.url}/practice")
    await dealt(second, 1)
    assert len(await kept(second, "outbox")) == 1

    server.start()

    async def is_sent():
        return await kept(second, "outbox") == []

    await eventually(is_sent, "the record to be taken")
    assert await second.evaluate("localStorage.hasLostOne")
    stats = await counted(server, ada.player, 1)
    assert (stats["played"], stats["won"], stats["best_ms"]) == (1, 1, None)


async def test_an_open_page_plays_on_with_no_signal_and_its_games_count_with_the_first_name(
    server, open_page
):
    page = await open_page(f"http://{LAN_HOST}:{server.port}/", **DESKTOP)
    await wait_for_stock(page)
    await page.context.set_offline(True)
    await follow_link(page, "/practice")
    hands = await dealt(page)
    await see(page, "Draw three")
    await hands.type("d")
    await button(page, "Hint").click()
    await see(page, "Hints need the server")

    await page.keyboard.press("n")
    await see(page, "The game on the table ends")
    await page.get_by_label("Hard").check()
    await check_screen(page)
    await button(page, "New deal").click()
    await win(page)
    await see(page, "will count later")
    await check_screen(page)

    await page.context.set_offline(False)
    await button(page, "Choose a name, and your games count").click()
    await give_name(page, "Ada")
    await see(page, "Your first win!")
    player = json.loads(await page.evaluate("localStorage['kabal/1/player']"))["player"]
    stats = await counted(server, player, 2)
    assert [(it["difficulty"], it["won"]) for it in stats["difficulties"]] == [
        ("easy", 0),
        ("hard", 1),
    ]


async def test_the_last_deal_in_stock_says_what_it_is_and_that_no_more_are_left(server, open_page):
    page = await open_page(f"{server.url}/", **DESKTOP)
    await wait_for_stock(page)
    await page.context.set_offline(True)
    last = json.dumps({"hard/3": {"deals": (await kept(page, "stock"))["hard/3"]["deals"][:1]}})
    await page.evaluate("last => localStorage['kabal/1/practice-stock'] = last", last)
    await follow_link(page, "/practice")
    await see(page, "This deal is: Draw three · Hard")
    await win(page)
    await page.keyboard.press("n")
    await see(page, "There are no more deals")


async def test_a_fresh_deal_sets_a_best_across_a_pause_a_reload_and_a_second_device(
    server, open_page, console
):
    console.allow("status of 400")
    ada, line = named(server), deal_next(server, 1)
    first = await open_page(f"{server.url}/practice", player=ada, **DESKTOP)
    hands = await dealt(first)
    await hands.play_line(line[:2], by=hands.type)
    await first.reload()
    await dealt(first, 2)
    async with first.expect_response("**/pause"):
        await first.keyboard.press("p")
    await expect(first.locator("[data-card]")).to_have_count(0)
    await check_screen(first)

    second = await open_page(f"{server.url}/practice", player=ada, **DESKTOP)
    await win(second, line, played=2)
    await see(second, "Your first best time")
    await button(first, "Play on").click()
    await see(first, "That game ended on another device")
    await dealt(first)


async def test_one_tab_plays_at_a_time_and_the_clock_can_be_hidden(server, open_page):
    first = await open_page(f"{server.url}/practice", **DESKTOP)
    await (await dealt(first)).type("d")
    await button(first, "Hint").click()
    await expect(first.locator(".tip")).to_be_visible()
    await button(first, "Menu").click()
    await first.get_by_label("Show the clock").uncheck()
    await expect(first.get_by_role("timer")).to_have_count(0)

    second = await first.context.new_page()
    await second.goto(f"{server.url}/practice")
    await (await dealt(second, 1)).type("d")
    await button(first, "Play on").click()
    await dealt(first, 2)
    await see(second, "Paused")
    await expect(second.get_by_role("timer")).to_have_count(0)


async def test_a_refused_record_holds_up_no_other_and_a_sign_out_clears_what_was_left(
    server, open_page, console
):
    console.allow("status of 40[01]")
    ada = named(server)
    deal_next(server, 5)
    page = await open_page(f"{server.url}/practice", player=ada, **DESKTOP)

    async def play_and_deal_again():
        await (await dealt(page)).type("d")
        await page.keyboard.press("n")
        await button(page, "New deal").click()
        await expect(page.get_by_role("dialog")).to_have_count(0)

    await page.route(RECORDS, lambda route: route.abort())
    for _ in range(2):
        await play_and_deal_again()
    bad, good = await kept(page, "outbox")
    await wait_for_stock(page)
    stale = await tickets_in_stock(page)
    outbox = json.dumps([bad | {"ticket": "x"}, good])
    await page.evaluate("outbox => localStorage['kabal/1/practice-outbox'] = outbox", outbox)
    await page.goto("about:blank")  # Or a retry could send the record before it is spoilt.
    await page.unroute(RECORDS)
    await page.go_back()
    await see(page, "A practice game was not counted. That deal is not from this Kabal.")
    assert (await counted(server, ada.player, 1))["played"] == 1
    await wait_for_stock(page)
    assert not stale & await tickets_in_stock(page)

    await page.route(RECORDS, lambda route: route.abort())
    await play_and_deal_again()
    await (await dealt(page)).type("d")
    server.fetch("/api/me", method="DELETE", token=ada.token)
    await page.keyboard.press("p")
    await see(page, "There is no game on the table")
    assert (await kept(page, "game"), await kept(page, "outbox")) == (None, [])


async def test_practice_leaves_no_room_and_waits_while_the_next_race_is_played(
    server, open_page, arrive
):
    host = await arrive(server, "Bo")
    code = await host.create_room(difficulty="any")
    deal_next(server, 1)
    page = await open_page(f"{server.url}/r/{code}", player=named(server))
    await see(page, code)
    await follow_link(page, "/practice")
    hands = await dealt(page)
    await hands.tap("d")
    bar = await page.get_by_role("complementary").bounding_box()
    assert (await hands.table.bounding_box())["y"] >= bar["y"] + bar["height"]

    await host.start()
    await page.wait_for_url(f"**/r/{code}")
    await dealt(page)
    assert (await kept(page, "game"))["moves"] == ["d"]


async def test_a_hidden_page_pauses_and_another_player_gets_nothing_of_the_game(server, open_page):
    deal_next(server, 2)
    page = await open_page(f"{server.url}/practice", player=named(server), **DESKTOP)
    await (await dealt(page)).type("d")
    await page.evaluate("""Object.defineProperty(document, "hidden", {value: true});
        document.dispatchEvent(new Event("visibilitychange"))""")
    await see(page, "Paused")

    other = json.dumps(vars(named(server, "Bo")))
    await page.evaluate("player => localStorage['kabal/1/player'] = player", other)
    await page.reload()
    await dealt(page)
    assert await kept(page, "outbox") == []


async def test_a_won_table_in_an_old_tab_does_not_end_the_game_of_a_newer_one(server, open_page):
    first = await open_page(f"{server.url}/practice", **DESKTOP)
    await win(first)
    second = await first.context.new_page()
    await second.goto(f"{server.url}/practice")
    await (await dealt(second)).type("d")
    await second.keyboard.press("p")
    await see(second, "Paused")

    await button(first, "New deal").click()
    await dealt(first, 1)
    assert len(await kept(first, "outbox")) == 1


async def test_a_tab_that_hears_late_of_a_new_player_leaves_their_games_alone(server, open_page):
    page = await open_page(server.url, player=named(server), **DESKTOP)
    await see(page, "Hi, Ada")
    await page.route(RECORDS, lambda route: route.abort())
    bo, record = named(server, "Bo"), {"ticket": "t", "moves": ["d"], "offline": True}
    meanwhile = {"player": vars(bo), "practice-owner": bo.player, "practice-outbox": [record]}
    await page.evaluate(WAKE_UP_TO, meanwhile)
    await see(page, "Hi, Bo")
    assert await kept(page, "outbox") == [record]


async def test_a_win_takes_the_place_of_its_game_in_storage_that_is_full(server, open_page):
    page = await open_page(f"{server.url}/practice", **DESKTOP)
    await wait_for_stock(page)
    hands = await dealt(page)
    await hands.play_line(OPEN_LINE[:3], by=hands.type)
    await page.evaluate(ROOM_FOR_GAME_OR_RECORD)
    await win(page, played=3)
    assert len(await kept(page, "outbox")) == 1
