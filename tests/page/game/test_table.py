"""How the table lies, and how a game ends."""

import pytest
from playwright.async_api import expect

from kabal_protocol import Game
from tests.support.browser.card_faces import indices
from tests.support.browser.seat import LONGEST_COLUMN, MOVING, RUN, Seat, stacked
from tests.support.browser.visitors import (
    PHONE,
    SIDEWAYS_PHONE,
    SMALL_PHONE,
    button,
    check_screen,
    see,
)
from tests.support.decks import OPEN_DECK, OPEN_LINE

# Holds the cards on the stock, and drops the timers that could end the deal.
_ENDLESS_DEAL = """const sheet = new CSSStyleSheet();
    sheet.replaceSync(".table-card { animation-play-state: paused !important }");
    document.adoptedStyleSheets = [sheet];
    const later = setTimeout;
    window.setTimeout = (work, ms = 0) => ms < 100 ? later(work, ms) : 0;"""


@pytest.mark.parametrize(
    "device", [SMALL_PHONE, PHONE, SIDEWAYS_PHONE], ids=["320x568", "390x844", "667x375"]
)
async def test_every_card_of_the_longest_column_can_be_read_and_reached(sit, device):
    seat = await sit(*LONGEST_COLUMN, **device, device_scale_factor=2)
    assert (await seat.piles())["column-7"] == [None] * 6 + RUN
    for card, (rank, suit) in zip(RUN, await indices(seat, RUN), strict=True):
        assert rank["clear"] and suit["clear"], card
        assert min(rank["height"], suit["height"]) >= 10, card
    await expect(seat.card("AS")).to_be_in_viewport(ratio=1)
    assert await seat.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    await seat.reaches_every_card_of(RUN)


@pytest.mark.parametrize("way", ["tap", "keys"])
async def test_a_move_made_while_the_cards_are_being_dealt_is_played(
    server, start_race, open_page, way
):
    (player,) = await start_race(server, 1, deck=OPEN_DECK)
    page = await open_page(f"{server.url}/healthz", player=player, **MOVING)
    seat = Seat(page, OPEN_DECK, [])
    await page.add_init_script(_ENDLESS_DEAL)
    await page.goto(player.link)
    await expect(seat.card("AC")).to_be_attached()
    await expect(seat.table).to_have_attribute("data-dealing", "true")
    column = await seat.middle("column-1")
    assert (await seat.card("AC").bounding_box())["y"] < (await seat.box("column-1"))["y"]

    await (seat.tap_at(column) if way == "tap" else seat.press("1 f"))
    await seat.has_played("AC>F")
    await expect(seat.table).not_to_have_attribute("data-dealing", "true")


async def test_a_used_up_stock_looks_spent_says_so_and_records_no_move(sit):
    low = [rank + suit for rank in "A23456" for suit in "CDHS"]
    draws = [low[start : start + 3] for start in range(0, 24, 3)]
    deck = stacked(["7H"], " ".join(card for drawn in draws for card in reversed(drawn)))
    line = [move for drawn in draws for move in ("d", *(f"{card}>F" for card in drawn))]
    seat = await sit(deck, " ".join(line[:-1]))
    await expect(button(seat.page, "Stock: empty. Turn the waste over")).to_have_count(1)
    await seat.tap("6S>F")
    await expect(seat.table.locator("[data-spent]")).to_have_text("Empty")
    await expect(button(seat.page, "Stock: used up")).to_have_count(1)
    await seat.tap_at(await seat.middle("stock"))
    await see(seat.page, "There are no cards left to draw.")
    await check_screen(seat.page)
    await seat.tap("7H>F")
    await seat.has_played("6S>F 7H>F")


async def test_the_game_finishes_by_itself_when_the_last_card_is_turned_and_is_celebrated(sit):
    seat = await sit(OPEN_DECK, " ".join(["d"] * 9 + OPEN_LINE[:26]))
    await seat.tap(OPEN_LINE[26])
    await expect(seat.table.locator(".table-rose")).to_be_visible()
    await expect(seat.table.locator("[data-pile^=foundation]")).to_have_count(52)


async def test_the_game_does_not_finish_by_itself_when_the_stocks_order_blocks_the_win(sit):
    # The Eights, which must go up next, each lie under two other cards.
    eights = [card for card in OPEN_DECK[28:] if card[0] == "8"]
    others = [card for card in OPEN_DECK[28:] if card[0] != "8"]
    stock = [card for n in range(4) for card in (eights[n], *others[2 * n : 2 * n + 2])]
    deck = OPEN_DECK[:28] + stock + others[8:]
    earlier = ["d"] * 9 + OPEN_LINE[:26]
    assert not any(Game(deck, [*earlier, OPEN_LINE[26]]).hidden)
    seat = await sit(deck, " ".join(earlier))
    await seat.tap(OPEN_LINE[26])
    await seat.wait_for_faces()
    await seat.tap("d")
    await seat.has_played(f"{OPEN_LINE[26]} d")
