from playwright.async_api import expect

from kabal_protocol import Game, deal
from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import DESKTOP, button, give_up, see
from tests.support.decks import winning_line
from tests.support.typist import Command, home_in, keys_to_win

SEED = "sofa 9"


async def test_a_terminal_player_wins_against_a_browser_player(server, arrive, open_page, tmp_path):
    deck, line = deal(SEED), winning_line(SEED)
    host = await arrive(server, "Bo")
    await host.create_room(deck=deck)
    link = host.link
    with Command("play", link, env=home_in(tmp_path)) as terminal:
        page = await open_page(link, player=host, **DESKTOP)
        await terminal.see("What shall we call you?")
        terminal.type("Tyra\n")  # No other test has had her, so nobody asks if she is back.
        await terminal.see("Who is here")
        await button(page, "Start the race").click()

        hands = Hands(page)
        await hands.wait_for_deal()
        await hands.play_line(line[:5], by=hands.type)
        await terminal.see(f"{sum(Game(deck, line[:5]).hidden)} hidden")
        terminal.type(keys_to_win(Game(deck), line))
        await terminal.see("All cards up in")
        await expect(page.get_by_role("log")).to_contain_text("Tyra is done in")

        await give_up(page)
        await see(page, "Tyra wins")
        await terminal.see("You win!  You came 1st of 2")
        terminal.type("q")
        assert await terminal.end() == 0
