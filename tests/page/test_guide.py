"""The guided first game, played by doing what the screen says."""

import json
import re
from importlib.resources import files

import pytest
from playwright.async_api import expect

from kabal_protocol.cards import CARDS
from tests.page.table_hands import Hands
from tests.page.visitors import DESKTOP, SMALL_PHONE, button, see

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
        await hands.press("Space Tab Tab Enter")
    else:
        await button(page, guide["done"]).tap()
    await expect(page).to_have_url(f"{server.url}/")
    await expect(page.locator(".hero")).to_be_visible()
    await expect(page.locator(".guide-offer")).to_be_hidden()
