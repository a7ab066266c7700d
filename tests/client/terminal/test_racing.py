import pytest

from kabal_client.terminal.race.meanwhile import Meanwhile
from kabal_protocol import Game, deal
from kabal_protocol.cards import CARDS
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all
from tests.support.proxy import Proxy
from tests.support.servers import eventually
from tests.support.typist import at_terminal, keys_to_win

RUN = ["KS", "QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H", "AS"]


def longest_column():
    """A deck and a line that put a whole run on the six hidden cards of the last column."""
    rest = [card for card in CARDS if card not in RUN]
    draws = [RUN[first : first + 3] for first in range(1, 13, 3)]
    stock = [card for drawn in draws for card in reversed(drawn)]
    line = [move for drawn in draws for move in ("d", *(f"{card}>7" for card in drawn))]
    return [*rest[:27], RUN[0], *stock, *rest[27:]], line


@pytest.fixture
async def ada(server, arrive):
    return await arrive(server, "Ada")


async def stored(player, moves):
    await player.wait_until(lambda: len(player.moves) >= len(moves))
    assert player.moves == moves


@pytest.mark.parametrize("size", [(80, 24), (110, 30), (160, 50)])
async def test_the_longest_column_fits_beside_the_rivals(server, start_race, size):
    deck, line = longest_column()
    me, rival = await start_race(server, 2, deck=deck)
    await play_all(me, line)
    async with at_terminal(me, server, size) as terminal:
        await terminal.see("A♠")
        x, top = terminal.find("K♠")
        column = [row[x : x + 5] for row in terminal.text.splitlines()]
        names = [card.replace("T", "10").replace("S", "♠").replace("H", "♥") for card in RUN]
        assert [row.strip() for row in column[top:] if row.strip()][:13] == names
        assert "6" in column[top - 1] or all("▔" in row for row in column[top - 6 : top])
        assert terminal.find(rival.name)[0] > x
        assert "Q Quit" in terminal.text.splitlines()[-1]


async def test_keys_typed_ahead_of_a_slow_network_win_and_the_game_finishes_itself(server, arrive):
    with Proxy(server.port, delay=0.005) as slow:
        ada = await arrive(slow)
        await ada.practise(deck=OPEN_DECK)
        game = Game(OPEN_DECK)
        async with at_terminal(ada, slow) as terminal:
            terminal.type(keys_to_win(game, OPEN_LINE))
            await terminal.see("You did it!")
        assert not game.won
        assert ada.moves[: len(game.record)] == game.record


async def test_moves_show_at_once_without_a_connection_and_are_stored_after_it(server, arrive):
    with Proxy(server.port) as proxy:
        ada = await arrive(proxy)
        await ada.practise(deck=OPEN_DECK)
        async with at_terminal(ada, proxy) as terminal:
            proxy.cut(stay_down=True)
            await terminal.see("Reconnecting")
            terminal.type("1f  ")
            await terminal.see(" 18 ")
            assert ada.moves == []
            proxy.mend()
            await stored(ada, ["AC>F", "d", "d"])
            await terminal.see("Friendly: practice")


async def test_a_card_that_never_comes_does_not_hold_up_the_table(server, arrive, monkeypatch):
    monkeypatch.setattr("kabal_client.terminal.table.hand.PATIENCE_SECONDS", 0.05)
    with Proxy(server.port) as proxy:
        ada = await arrive(proxy)
        await ada.practise(deck=OPEN_DECK)
        async with at_terminal(ada, proxy) as terminal:
            proxy.stall()
            terminal.type(" wf1f")
            await eventually(lambda: ada.view.record == ["d", "AC>F"])
            proxy.mend()
            await stored(ada, ["d", "AC>F"])


async def test_a_refusal_says_why_and_a_hint_says_what_and_why(server, ada):
    await ada.practise(deck=OPEN_DECK)
    async with at_terminal(ada, server) as terminal:
        terminal.type("17")
        await terminal.see("Put it on a card that is one higher and the other colour.")
        terminal.type("z")
        await terminal.see("There is nothing to undo.")
        terminal.type("h")
        await terminal.see("Put the Ace of diamonds up on its foundation. ")
        hint = await ada.hint()
        assert hint.tip == 2
        await terminal.see("Aces and Twos can always go up.")
        assert ada.moves == []


async def test_safe_cards_go_up_as_far_as_turned_cards_allow(server, ada):
    await ada.practise(deck=OPEN_DECK)
    async with at_terminal(ada, server) as terminal:
        terminal.type("a")
        await ada.wait_until(lambda: len(ada.moves) == 28)
        assert not any(ada.view.columns)


async def test_safe_cards_go_up_as_far_in_a_game_that_the_terminal_holds(server, ada):
    game = Game(OPEN_DECK)
    async with at_terminal(ada, server) as terminal:
        terminal.app.open(Meanwhile(game))
        await terminal.see("A♣")
        terminal.type("a")
        assert await eventually(lambda: game.cards_up) == 28


async def test_restart_and_giving_up_are_asked_about_first(server, ada):
    await ada.practise(deck=OPEN_DECK)
    async with at_terminal(ada, server) as terminal:
        terminal.type("1fg")
        await terminal.see("Give up?")
        terminal.type("\x1b")
        await terminal.see("Z Undo")
        terminal.type("r")
        await terminal.see("Restart deal?")
        terminal.type("r")
        await stored(ada, ["AC>F", "r"])
        terminal.type("g")
        await terminal.see("Give up?")
        terminal.type("\n")
        await terminal.see("Not this time  1 card up")


async def test_an_answer_typed_before_the_question_shows_is_its_answer(server, ada):
    await ada.practise(deck=OPEN_DECK)
    async with at_terminal(ada, server) as terminal:
        terminal.type("1fgg")
        await terminal.see("Not this time  1 card up")


async def test_a_player_with_no_useful_move_is_told(server, ada):
    await ada.practise(deck=deal("stuck 182"))
    async with at_terminal(ada, server) as terminal:
        terminal.type(" " * 7)
        await stored(ada, ["d"] * 7)
        assert "No useful moves left" not in terminal.text
        terminal.type(" ")
        await terminal.see("No useful moves left")


async def test_the_mouse_clicks_drags_and_draws(server, ada):
    await ada.practise(deck=OPEN_DECK)
    await play_all(ada, OPEN_LINE[:3])
    async with at_terminal(ada, server) as terminal:
        await terminal.see("A♠")
        ace = terminal.find("A♠")
        terminal.mouse(ace)
        terminal.mouse(ace)
        terminal.mouse(terminal.find(" 24 "))
        await stored(ada, [*OPEN_LINE[:4], "d"])
        await terminal.see("2♣")
        terminal.mouse(terminal.find("A♥"), terminal.find("2♣"))
        await stored(ada, [*OPEN_LINE[:4], "d", "AH>3"])
        terminal.mouse(terminal.find("Undo"))
        await stored(ada, [*OPEN_LINE[:4], "d", "AH>3", "u"])
        terminal.mouse(ace, button=3)
        await ada.wait_until(lambda: ada.view.cards_up == 28)


async def test_in_a_crowd_the_leader_and_the_player_both_show(server, start_race):
    *rivals, me = await start_race(server, 25, deck=OPEN_DECK)
    async with at_terminal(me, server) as terminal:
        await play_all(rivals[-1], OPEN_LINE[:9])
        await terminal.see(f" 1 {rivals[-1].name}")
        await terminal.see(f"- {me.name}")
