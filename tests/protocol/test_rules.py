"""The twelve rules, in the order of docs/rules.md."""

import pytest

from kabal_protocol import Game, IllegalMove, View, deal
from kabal_protocol.cards import CARD_NAMED, CARDS
from tests.protocol.positions import cards, face_up, game_with, table_of
from tests.support.decks import OPEN_DECK, OPEN_LINE


def refusal(game, move):
    before = table_of(game), list(game.record), game.cards_seen()
    with pytest.raises(IllegalMove) as refused:
        game.play(move)
    assert (table_of(game), game.record, game.cards_seen()) == before
    assert move not in game.legal_moves()
    return refused.value.reason


def test_one_deck_with_ace_low_and_hearts_and_diamonds_red():
    assert len(set(CARDS)) == 52
    assert (CARD_NAMED["AS"].rank, CARD_NAMED["KS"].rank) == (1, 13)
    assert {card[1] for card in CARDS if card.red} == {"H", "D"}


def test_seven_columns_hide_21_cards_and_the_stock_has_24():
    deck = deal("layout")
    game = Game(deck)
    assert [len(column) for column in game.columns] == [1, 2, 3, 4, 5, 6, 7]
    assert [face_up(game, n) for n in range(1, 8)] == [deck[n] for n in (0, 2, 5, 9, 14, 20, 27)]
    assert (sum(game.hidden), len(game.stock), game.waste, game.cards_up) == (21, 24, [], 0)


def test_a_draw_turns_three_cards_or_those_that_remain():
    game = game_with(stock="5C 6C AH")
    game.play("d")
    assert cards(game, game.waste) == "5C 6C AH"
    game.play("AH>F")
    for _ in range(7 + 1 + 7):
        game.play("d")
    assert (len(game.stock), len(game.waste)) == (2, 21)
    game.play("d")
    assert (len(game.stock), len(game.waste)) == (0, 23)


def test_only_the_top_card_of_the_waste_can_be_played():
    game = game_with(stock="AC AD AH")
    game.play("d")
    assert refusal(game, "AD>F") == "card_covered"
    game.play("AH>F")
    game.play("AD>F")


def test_an_empty_stock_takes_the_waste_back_in_order_and_draws_nothing():
    game = Game(deal("passes"))
    stock = list(game.stock)
    for _ in range(5):
        for _ in range(9):
            game.play("d")
        assert (game.stock, game.waste) == (stock, [])


def test_with_stock_and_waste_empty_there_is_no_draw():
    game = Game(OPEN_DECK, OPEN_LINE)
    assert refusal(game, "d") == "nothing_to_draw"


def test_the_last_card_of_the_stock_is_playable_on_every_pass():
    game = Game(OPEN_DECK, OPEN_LINE[:-1])
    for _ in range(3):
        assert cards(game, game.waste) == "KS"
        assert "KS>F" in game.legal_moves()
        game.play("d")
        assert refusal(game, "KS>F") == "card_covered"
        game.play("d")


def test_a_foundation_starts_with_an_ace_and_rises_in_its_suit():
    game = game_with("AH", "2H", "3H", "2S")
    assert refusal(game, "2H>F") == "foundation_starts_with_ace"
    game.play("AH>F")
    assert refusal(game, "3H>F") == "foundation_rises_by_one"
    assert refusal(game, "2S>F") == "foundation_starts_with_ace"
    assert refusal(game, "AH>F") == "already_there"
    game.play("2H>F")


def test_a_foundation_takes_only_the_last_card_of_a_column():
    game = game_with("AH", "2H", "AS")
    game.play("AH>F")
    game.play("AS>2")
    assert refusal(game, "2H>F") == "card_covered"


def test_the_top_card_of_a_foundation_may_come_back():
    game = game_with("AH", "2H", "3S", "2S")
    game.play("AH>F")
    game.play("2H>F")
    assert refusal(game, "AH>4") == "card_covered"
    game.play("2H>3")
    assert (face_up(game, 3), game.cards_up, game.most_up) == ("3S 2H", 1, 2)


def test_a_whole_run_or_part_of_one_lands_on_the_other_colour_one_higher():
    game = game_with("7S", "8H", "9C", "8D", "8C", "TC")
    assert refusal(game, "7S>5") == "needs_other_colour_one_higher"
    assert refusal(game, "8H>6") == "needs_other_colour_one_higher"
    game.play("7S>2")
    game.play("8H>3")
    assert face_up(game, 3) == "9C 8H 7S"
    game.play("7S>4")
    assert (face_up(game, 3), face_up(game, 4)) == ("9C 8H", "8D 7S")


def test_only_a_king_or_its_run_goes_to_an_empty_column():
    game = game_with("AH", "KS", "QH")
    game.play("AH>F")
    assert refusal(game, "QH>1") == "only_king_on_empty_column"
    game.play("QH>2")
    game.play("KS>1")
    assert face_up(game, 1) == "KS QH"


def test_a_hidden_card_turns_by_itself():
    game = game_with("5C", "9D AH")
    game.play("AH>F")
    assert (face_up(game, 2), game.hidden[1]) == ("9D", 0)


def test_the_game_is_won_with_all_52_up():
    game = Game(OPEN_DECK, OPEN_LINE[:-1])
    assert not game.won
    game.play(OPEN_LINE[-1])
    assert game.won


def test_a_restart_lays_out_the_same_deal_and_cannot_be_undone():
    game = Game(OPEN_DECK, [*OPEN_LINE[:35], "r"])
    assert table_of(game) == table_of(Game(OPEN_DECK))
    assert refusal(game, "u") == "nothing_to_undo"


def test_undo_can_be_off():
    assert refusal(Game(OPEN_DECK, ["d"], undo=False), "u") == "undo_off"


def test_every_move_of_an_unseen_card_gets_the_same_reason():
    game = Game(OPEN_DECK, ["d"])
    unseen = set(CARDS) - {card for _, card in game.cards_seen()}
    reasons = {refusal(game, f"{card}>{target}") for card in unseen for target in "1234567F"}
    assert (len(unseen), reasons) == (42, {"card_not_seen"})


def test_a_card_that_undo_has_turned_down_is_known_but_cannot_move():
    game = Game(OPEN_DECK, ["AD>F", "u"])
    assert "AH" in game.faces
    assert refusal(game, "AH>F") == "card_covered"


def test_a_view_plays_on_before_it_is_told_the_turned_card():
    view = Game(OPEN_DECK).view()
    assert type(view) is View
    view.play("AD>F")
    assert face_up(view, 2) == "??"
    assert refusal(view, "AC>2") == "card_not_seen"
    view.learn([(1, "AH")])
    view.play("AH>F")


@pytest.mark.parametrize("text", ["", "x", "9H", "9H>8", "9H>0", "d d", "1H>F", "\x1b[2J"])
def test_what_is_no_move_is_refused_as_unreadable(text):
    assert refusal(Game(OPEN_DECK), text) == "unreadable_move"
