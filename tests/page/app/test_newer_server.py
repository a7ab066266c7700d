"""The page with a server that is newer than itself, played by rewriting what a real one sends."""

import re

import msgpack
import pytest
from playwright.async_api import expect

from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import button, check_screen, give_up, see
from tests.support.decks import OPEN_DECK
from tests.support.servers import eventually

CLOSED_LISTS = {"kind", "unranked", "finish", "role", "difficulty", "level", "deal", "reach"}
BROKEN_TEXT = re.compile(r"\b(room|tips|replays|table)\.\w|undefined|NaN|\{\w+\}")


async def rewrite_events(page, rewrite):
    """`rewrite` gets each event from the server, and gives those that the page hears."""

    def connect(socket):
        def pass_on(frame):
            for event in rewrite(msgpack.unpackb(frame)):
                socket.send(msgpack.packb(event))

        socket.connect_to_server().on_message(pass_on)

    await page.route_web_socket("**/ws", connect)


def from_the_future(value, key=None):
    """Every map has a new field, and every closed list a new value."""
    if isinstance(value, dict):
        return {name: from_the_future(each, name) for name, each in value.items()} | {"new": [1]}
    if isinstance(value, list):
        return [from_the_future(each) for each in value]
    if key == "tip":
        return 99
    return "novel" if key in CLOSED_LISTS and isinstance(value, str) else value


def racers_of(event):
    """A TV lists only racers, so they keep that role."""
    members = [from_the_future(each) | {"role": "racer"} for each in event.get("members", [])]
    return {"members": members} if members else {}


async def reads_well(page):
    assert not BROKEN_TEXT.search(await page.title() + await page.inner_text("body"))


async def test_the_page_plays_on_through_unknown_values_fields_and_messages(
    server, arrive, open_page
):
    async def rewrite_reply(route):
        await route.fulfill(json=from_the_future(await (await route.fetch()).json()))

    host, guest = await arrive(server), await arrive(server)
    code = await host.create_room(deck=OPEN_DECK)
    await host.add_bot()
    page = await open_page(f"{server.url}/icon.svg", player=guest)
    strangers = [{"type": "novel"}, {"type": "novel", "race": None, "id": 1, "number": 1}]
    await rewrite_events(page, lambda event: [*strangers, from_the_future(event)])
    await page.route(re.compile("/api/(races|players)/"), rewrite_reply)
    await page.goto(f"{server.url}/r/{code}")
    await see(page, "Room code")
    await reads_well(page)
    tv = await open_page(f"{server.url}/icon.svg")
    await rewrite_events(tv, lambda event: [from_the_future(event) | racers_of(event)])
    await tv.goto(f"{server.url}/tv/{code}")
    await see(tv, "Scan to join")
    await reads_well(tv)
    await host.remove(host.room.members[1].player)
    await host.give_help(guest.id, hints=True)
    await host.start()

    hands = Hands(page)
    await hands.wait_for_deal()
    await button(page, "Hint").click()
    await expect(page.locator(".tip")).to_be_visible()
    await reads_well(page)
    await hands.play_line("AC>F d", by=hands.type)
    await give_up(page)
    await expect(page.locator(".watch")).to_be_visible()
    await reads_well(page)
    assert "Done in" not in await page.inner_text("body")
    await host.give_up()
    assert [result.cards for result in await host.wait_for_results()] == [1, 0]

    await tv.reload()
    await see(tv, "This race")
    await reads_well(tv)
    await see(page, "You win!")
    await reads_well(page)
    await check_screen(page)
    await page.get_by_role("link", name="Replay").click()
    await expect(page.locator(".viewer")).to_be_visible()
    await reads_well(page)
    await page.goto(f"{server.url}/p/{guest.id}")
    await expect(page.locator(f"a[href^='/races/{host.race_id}']").first).to_be_visible()
    await reads_well(page)


@pytest.mark.parametrize("screen", ["r", "tv"])
async def test_the_page_takes_changes_and_fetches_the_whole_room_after_a_gap(
    server, arrive, open_page, screen
):
    host, guest = await arrive(server), await arrive(server)
    code, heard = await host.create_room(), []
    page = await open_page(f"{server.url}/icon.svg", player=guest)

    def lose_the_troll(event):
        heard.append(event["type"])
        return [] if "Troll" in str(event.get("changes")) else [event]

    await rewrite_events(page, lose_the_troll)
    await page.goto(f"{server.url}/{screen}/{code}")
    await see(page, host.name)
    await host.add_bot("beginner")
    await see(page, "Nisse")
    assert heard.count("room") == 1
    for level in ("regular", "expert"):
        await host.add_bot(level)
    await see(page, "Troll")
    assert heard.count("room") == 2


async def test_an_old_page_reloads_once_and_only_between_games(server, arrive, open_page):
    player = await arrive(server)
    await player.practise(deck=OPEN_DECK)
    link, code, loads, greetings = player.link, player.room.code, [], []
    page = await open_page(f"{server.url}/icon.svg", player=player)
    await page.clock.install()

    def name_another_build(event):
        if event["type"] == "welcome":
            greetings.append(event["page"])
            event["page"] = "0123456789abcdef"
        return [event]

    async def after_a_while():
        """How often the page has been loaded, once any reload that was due has begun."""
        for _ in range(2):
            await page.clock.run_for(2000)
            await page.evaluate("fetch('/').then(reply => reply.text())")
        return len(loads)

    await rewrite_events(page, name_another_build)
    page.on("request", lambda asked: asked.is_navigation_request() and loads.append(asked.url))
    await page.goto(link)
    await Hands(page).wait_for_deal()
    assert greetings == [await page.locator("meta[name=build]").get_attribute("content")]
    assert await after_a_while() == 1

    await player.join(code)
    await expect(button(page, "Play here")).to_be_visible()
    assert await after_a_while() == 1  # A reload would take the seat from the other device.
    await button(page, "Play here").click()
    await Hands(page).wait_for_deal()

    await give_up(page)
    await eventually(lambda: len(greetings) == 2, "the reload")
    await expect(button(page, "New deal")).to_be_visible()
    assert await after_a_while() == 2  # Though the server still names another build.


async def test_too_many_connections_is_told_and_tried_again(server, arrive, open_page):
    player = await arrive(server)
    code, is_full, features = await player.create_room(), True, set()
    page = await open_page(f"{server.url}/icon.svg", player=player)

    async def refuse(socket, hello):
        features.update(msgpack.unpackb(hello)["features"])
        refusal = {"type": "refused", "id": None, "reason": "too_many_connections", "detail": ""}
        socket.send(msgpack.packb(refusal))
        await socket.close(code=4400)

    def connect(socket):
        if is_full:
            socket.on_message(lambda hello: refuse(socket, hello))
        else:
            socket.connect_to_server()

    await page.route_web_socket("**/ws", connect)
    await page.goto(f"{server.url}/r/{code}")
    await see(page, "Too many connections")
    assert "unique_ids" in features
    is_full = False
    await see(page, "Room code")
    await expect(page.get_by_text("Too many connections")).to_have_count(0)
