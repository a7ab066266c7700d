from itertools import permutations, product

from kabal_protocol import Game, deal
from kabal_protocol.tips import finishing_moves, play, safe_moves_up, strong_player
from tests.protocol.tips.tables import Table


def test_every_finish_that_is_offered_wins_under_the_rules():
    offers = 0
    for number in range(8):
        deck = deal(f"finish {number}")
        for view in play(deck, strong_player):
            if moves := finishing_moves(view):
                offers += 1
                assert Game(deck, view.record + moves).won
    assert offers > 50


def test_finishing_turns_the_waste_over_when_it_must():
    table = Table(up="KC KD KH 9S", waste="QS JS TS KS")
    assert finishing_moves(table) == ["d", "d", "TS>F", "JS>F", "QS>F", "d", "KS>F"]


def test_finishing_is_not_offered_when_the_order_of_the_stock_blocks_it():
    assert finishing_moves(Table(up="KC KD KH TS", stock="JS QS KS")) is None


def test_with_draw_one_no_order_blocks_the_finish():
    for order, drawn in product(permutations(["TS", "JS", "QS", "KS"]), range(5)):
        waste, stock = " ".join(order[:drawn]), " ".join(order[drawn:])
        table = Table(up="KC KD KH 9S", waste=waste, stock=stock, draw=1)
        for move in finishing_moves(table):
            table.play(move)
        assert table.won


def test_finishing_is_not_offered_while_a_card_is_hidden():
    table = Table("| QS", up="KC KD KH JS")
    table.learn([(table.columns[0][0], "KS")])
    assert finishing_moves(table) is None


def test_finishing_is_not_offered_before_the_whole_stock_is_seen():
    table = Table(up="KC KD KH TS", stock="KS QS JS")
    assert finishing_moves(table)
    table.faces[table.stock[0]] = None
    assert finishing_moves(table) is None


def test_safe_cards_go_up_one_after_another_and_the_rest_stay():
    table = Table("| 7S", "6S", "5H", "6C", up="4C 5D 4H 5S")
    assert safe_moves_up(table) == ["5H>F", "6S>F"]


def test_aces_and_twos_are_always_safe_and_a_three_is_not():
    assert safe_moves_up(Table("| 3S", "2S", "AS")) == ["AS>F", "2S>F"]


def test_safe_cards_leave_the_waste_alone():
    assert safe_moves_up(Table("| 9S", waste="AS")) == []


def test_with_draw_one_safe_cards_go_up_from_the_waste_too():
    table = Table("| 9S", "2S", waste="AD 3S AS AH", draw=1)
    assert safe_moves_up(table) == ["AH>F", "AS>F", "2S>F"]


def test_safe_cards_stop_at_a_card_whose_face_is_unknown():
    assert safe_moves_up(Table("| AS", up="KC KD KH")) == ["AS>F"]
