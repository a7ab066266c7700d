"""The guided first game, played by doing what the screen says."""

import json
import re
from importlib.resources import files

import pytest
from playwright.async_api import expect

from kabal_protocol.cards import CARDS
from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import (
    DESKTOP,
    SMALL_PHONE,
    button,
    check_screen,
    give_name,
    see,
)

LESSONS = 11
MOVES = 34


def words(language, catalogue):
    path = files("kabal_client") / "wording" / language / f"{catalogue}.json"
    return json.loads(path.read_bytes())


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


async def tap_what_is_named(hands, task, table):
    for card in CARDS:
        rank, suit = table[f"rank_{card[0]}"], table[f"suit_{card[1]}"]
        if f"{table['card'].format(rank=rank, suit=suit)}." in task:
            await hands.tap(card)
            return
    assert re.search("stock|kortstokken", task)
    await hands.tap("d")


async def press_what_is_named(hands, task, table):
    before = await hands.moves()
    keys = re.findall(rf"\b([1-7WF]|{table['space_bar']})\b", task)
    await hands.press(" ".join(key.lower() if len(key) == 1 else "Space" for key in keys))
    await hands.wait_for_moves(before + 1)


@pytest.mark.parametrize("language", ["en", "nb"])
@pytest.mark.parametrize(
    ("device", "obey"),
    [(SMALL_PHONE, tap_what_is_named), (DESKTOP, press_what_is_named)],
    ids=["touch", "keys"],
)
async def test_a_stranger_who_does_as_told_wins(server, open_page, language, device, obey):
    guide, table = words(language, "guide"), words(language, "table")
    page = await open_page(f"{server.url}/learn", **device | {"locale": language})
    hands, lesson = Hands(page), page.locator(".lesson")
    await hands.wait_for_deal()
    rules, heights = [], set()
    for _ in range(MOVES):
        rule, task, height = await lesson.evaluate(
            "card => [...[...card.querySelectorAll('p')].map(p => p.innerText), card.offsetHeight]"
        )
        if rule not in rules:
            rules.append(rule)
            await expect(page.locator("#announcements")).to_contain_text(rule)
        heights.add(height)
        await obey(hands, task, table)

    await expect(hands.table).to_have_attribute("data-won", "true")
    assert rules == list(guide.values())[:LESSONS]
    assert device is DESKTOP or len(heights) == 1, "the lesson pushes the cards about"
    await see(page, guide["races"])
    if device is DESKTOP:
        await hands.press("Space")  # One draw too many must not close the ending.
        await button(page, guide["done"]).press("Enter")
    else:
        await button(page, guide["done"]).tap()
    await expect(page).to_have_url(f"{server.url}/")
    await expect(page.locator(".hero")).to_be_visible()
    await expect(page.locator(".guide-offer")).to_be_hidden()


async def test_a_newcomer_learns_in_the_lobby_until_the_countdown(server, open_page, arrive):
    host = await arrive(server)
    await host.create_room()
    page = await open_page(host.link, **SMALL_PHONE)
    await give_name(page, "Mia")
    await see(page, "New to solitaire?")
    await expect(link(page, "Learn to play")).to_have_count(0)
    await check_screen(page)
    await link(page, "Show me").click()
    hands = Hands(page)
    await hands.wait_for_deal()
    await hands.tap("AH")
    await expect(button(page, "Draw")).to_be_hidden()

    await hands.tap_at(await hands.middle("stock"))
    await see(page, "That is allowed too! But first, try the move that is shown.")
    await check_screen(page)
    await hands.press("z")
    await see(page, "No need to undo.")
    await hands.press("4 5")
    await see(page, "Put it on a card that is one higher and the other colour.")
    assert await hands.moves() == 1

    assert [member.away for member in host.room.members] == [False, False]
    await host.start()
    await expect(page).to_have_url(host.link)
    await hands.wait_for_deal()
    assert await hands.moves() == 0
    await hands.tap("d")
    await host.wait_until(lambda: 1 in host.standings and host.standings[1].moves == 1)

    await page.go_back()
    await see(page, "Tap the Two of hearts.")
    await button(page, "Skip").click()
    await expect(page).to_have_url(host.link)


async def test_the_guide_is_offered_once_and_can_be_found_again(server, open_page, arrive):
    page = await open_page(**SMALL_PHONE)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    offer = page.locator(".guide-offer")
    await page.goto(server.url)
    await expect(offer).to_be_visible()
    await button(offer, "No thanks").click()
    await page.reload()
    await button(page, "Race friends").click()
    await give_name(page, "Mia")
    await see(page, "Invite friends")
    await expect(offer).to_be_hidden()
    assert not [url for url in fetched if "Guide" in url]
    await button(page, "Menu").click()
    await link(page, "Learn to play").click()
    await see(page, "Tap the Ace of hearts.")
    await Hands(page).tap("AH")
    await page.reload()
    await see(page, "Tap the Two of hearts.")
    assert [url for url in fetched if "Guide" in url]

    known = await open_page(server.url, player=await arrive(server))
    await button(known, "How to play").click()
    await expect(link(known, "Learn to play")).to_be_visible()
    await expect(known.locator(".guide-offer")).to_be_hidden()
