from kabal_protocol import Game, deal
from kabal_protocol.progress import share_done
from tests.support.decks import winning_line


def test_a_lane_runs_from_the_deal_to_the_win_and_turned_cards_carry_it_furthest():
    game = Game(deal("lanes"))
    assert share_done(game.cards_up, sum(game.hidden)) == 0
    for move in winning_line("lanes"):
        game.play(move)
    assert share_done(game.cards_up, sum(game.hidden)) == 1
    assert share_done(cards_up=0, hidden=0) == 0.8
