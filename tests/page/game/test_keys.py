"""The keyboard and the screen reader."""

from playwright.async_api import expect

from kabal_protocol import Game
from kabal_protocol.tips import hint
from tests.support.browser.seat import MOVING, stacked
from tests.support.browser.table_hands import Hands, as_drawn
from tests.support.browser.visitors import SMALL_PHONE, button
from tests.support.decks import OPEN_DECK, OPEN_LINE

CHOICES = stacked(["AH", "2H 5D", "3S", "3C", "4D", "KD", "QS"], "9D 9C AD")

_LISTEN = """() => {
    window.heard = [];
    const hear = changes => changes.forEach(
        ({addedNodes}) => addedNodes.forEach(line => heard.push(line.textContent)));
    const region = document.querySelector("#announcements[aria-live]");
    new MutationObserver(hear).observe(region, {childList: true});
}"""
_PLACES = """cards => cards.map(card => card.getBoundingClientRect()).map(({x, y}) => [x, y])"""


async def test_two_keys_make_any_move_and_can_choose_the_column(sit):
    seat = await sit(CHOICES)
    await seat.press("1 1  2 4  4 5  5 f  f 3  5 Escape  Space  6 1  w f  7 1")
    await seat.has_played("AH>F 2H>4 3C>5 2H>F 2H>3 d KD>1 AD>F QS>1")


async def test_letter_keys_and_control_z_work_on_a_russian_keyboard(sit):
    seat = await sit(CHOICES, "d")
    browser = await seat.page.context.new_cdp_session(seat.page)
    control = 2
    for key, code, modifiers in [("ц", "KeyW", 0), ("\u0430", "KeyF", 0), ("я", "KeyZ", control)]:
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
        await browser.send("Input.dispatchKeyEvent", event)
    await seat.has_played("AD>F u")


async def test_arrows_and_enter_play_too_and_so_does_a_screen_readers_click(sit):
    seat = await sit(CHOICES)
    await expect(button(seat.page, "Stock: 24 cards")).to_be_focused()
    await seat.press("Space ArrowDown ArrowRight Enter")
    held = button(seat.page, "Column 2: 1 hidden, Two of hearts")
    await expect(held).to_have_attribute("aria-pressed", "true")
    await seat.press("ArrowRight ArrowRight Enter")
    for pile in ("Column 1: Ace of hearts", "Foundation 2: empty"):
        await button(seat.page, pile).dispatch_event("click")
    await seat.has_played("d 2H>4 AH>F")
    await expect(button(seat.page, "Foundation 2: Ace of hearts")).to_have_count(1)


async def test_a_whole_game_is_played_by_keyboard_with_every_move_and_the_win_announced(sit):
    seat = await sit(OPEN_DECK)
    await seat.page.evaluate(_LISTEN)
    await seat.press("1 2")
    await seat.play_line(OPEN_LINE, seat.type)
    await expect(seat.page.get_by_role("log")).to_contain_text("You have won the game.")
    heard = " ".join(await seat.page.evaluate("heard"))
    for said in [
        "Put it on a card that is one higher and the other colour.",
        "Picked up Ace of diamonds.",
        "Ace of diamonds to the foundation.",
        "Column 2 shows Ace of hearts.",
        "Waste: Eight of clubs, Eight of diamonds, Eight of hearts.",
    ]:
        assert said in heard
    assert heard.count("to the foundation") == 52


async def test_the_h_key_points_out_a_move_and_plays_none(server, arrive, open_page):
    player = await arrive(server)
    await player.practise(deck=OPEN_DECK)
    assert hint(Game(OPEN_DECK)).move == "AD>F"
    hands = Hands(await open_page(player.link, player=player))
    await hands.wait_for_deal()
    await hands.press("h")
    await expect(hands.table.locator("[data-marked]")).to_have_attribute("data-card", "AD")
    await expect(hands.table.locator("[data-hinted]")).to_have_attribute("name", "foundation-1")
    await expect(hands.page.get_by_role("log")).to_contain_text("Put the Ace of diamonds up")
    assert await hands.moves() == 0


async def test_thirty_undos_as_fast_as_a_key_repeats_give_the_table_of_thirty_moves_ago(sit):
    seat = await sit(OPEN_DECK, " ".join(OPEN_LINE[:40]), **MOVING, **SMALL_PHONE)
    for _ in range(30):
        await seat.page.keyboard.down("z")
    await seat.has_played(" ".join(["u"] * 30))
    assert await seat.read() == as_drawn(Game(OPEN_DECK, OPEN_LINE[:10]))

    await seat.come_to_rest()
    cards = seat.table.locator(".table-card")
    after_flights = await cards.evaluate_all(_PLACES)
    await seat.page.reload()
    await seat.wait_for_deal()
    await seat.come_to_rest()
    assert after_flights == await cards.evaluate_all(_PLACES)
