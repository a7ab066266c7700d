from collections import Counter
from functools import partial
from random import Random

import pytest

from kabal_protocol import Game, deal
from kabal_protocol.tips import hint, is_stuck, play, quick_player
from kabal_protocol.wire.shapes import Rules
from tests.protocol.tips.tables import Table, layout, wander

POINTLESS = {
    "a run between twin parents": Table("| 9H 8S 7D", "| 9D"),
    "a King between empty columns": Table("KS QH", "| 5C"),
    "endless drawing": Table("| 9H", stock="8S AS 4D 5D"),
    "a card down and up again": Table("| 6H", up="5S"),
    "twins that take turns on the foundations": Table("| 6S 5D 4C", "| 6C", up="4D 5H"),
    "emptying a column for no King": Table("| 9H", "8S", "| 2C", "| 2D", "| 2H", "| 2S", "| 4C"),
}

FIRST_MOVE_OF_A_WAY_OUT = {
    "8S>2": Table("| 9H 8S", "| 9D", up="8H"),
    "5S>1": Table("| 6H", "| 4D", up="5S"),
    "6H>1": Table("| 7C", up="6H 5S", waste="4D"),
    "8S>1": Table("| 9H", "8S", "| KC", "| 2D", "| 2H", "| 2S", "| 4C"),
    "KS>2": Table("| QH", up="KS"),
    "d": Table("| 9H", waste="4D", stock="5D 6D 8S 7D"),
}


def can_progress(view):
    """Try every sequence of legal moves, with none of the notice's short cuts."""
    hidden, pile, up = sum(view.hidden), len(view.stock + view.waste), view.cards_up
    seen, untried = {layout(view)}, [view.legal_moves()]
    while untried:
        if not untried[-1]:
            untried.pop()
            if untried:
                view.play("u")
            continue
        view.play(untried[-1].pop())
        if sum(view.hidden) < hidden or len(view.stock + view.waste) < pile or view.cards_up > up:
            return True
        if layout(view) in seen:
            view.play("u")
        else:
            seen.add(layout(view))
            untried.append(view.legal_moves())
    return False


@pytest.mark.parametrize("name", POINTLESS)
def test_a_player_with_only_pointless_moves_is_told_and_gets_no_hint(name):
    table = POINTLESS[name]
    assert table.legal_moves()
    assert is_stuck(table)
    assert hint(table) is None


@pytest.mark.parametrize("move", FIRST_MOVE_OF_A_WAY_OUT)
def test_a_player_with_a_roundabout_way_out_is_not_stuck_and_is_shown_it(move):
    table = FIRST_MOVE_OF_A_WAY_OUT[move]
    assert not is_stuck(table)
    assert hint(table).move == move


@pytest.mark.parametrize("pile", [{"stock": "8S 4D 5D"}, {"waste": "4D 8S 5D"}])
def test_a_card_that_three_at_a_time_skips_is_a_way_out_with_draw_one(pile):
    assert is_stuck(Table("| 9H", **pile))
    table = Table("| 9H", **pile, draw=1)
    assert not is_stuck(table)
    assert hint(table).card == "8S"


def test_nobody_is_stuck_with_a_stock_card_still_to_see():
    table = Table("| 9H", stock="4D 5D 6D")
    assert is_stuck(table)
    table.faces[table.stock[0]] = None
    assert not is_stuck(table)


def test_nobody_is_stuck_while_a_turned_card_waits_for_its_face():
    table = Table("| 9H", "| 8S")
    table.play("8S>1")
    assert not is_stuck(table)
    assert hint(table) is None


def test_a_winner_is_not_stuck():
    assert not is_stuck(Table(up="KC KD KH KS"))


def test_a_fresh_deal_is_not_stuck():
    assert not is_stuck(Game(deal("fresh")))


@pytest.mark.slow
def test_the_notice_agrees_with_trying_every_sequence_of_moves():
    verdicts = Counter()
    for seed in range(60):
        for game in wander(seed, 300):
            if len(game.record) % 20 == 0 and all(game.faces[slot] for slot in game.stock):
                stuck = is_stuck(game)
                assert stuck != can_progress(game.view()), (seed, len(game.record))
                verdicts[stuck] += 1
                if stuck:
                    break
    assert min(verdicts[True], verdicts[False]) > 30


@pytest.mark.slow
def test_with_draw_one_it_agrees_around_the_last_moves_of_lost_games():
    """Aimless play is seldom stuck with draw one, and the close cases come just before the end."""
    rules, verdicts = Rules(draw=1), Counter()
    for seed in range(70):
        player = partial(quick_player, rng=Random(seed), overlooks=0.3)
        *_, view = play(deal(f"lost {seed}"), player, rules=rules)
        if view.cards_up > 7:  # Too many ways to bring cards down to try them all.
            continue
        card_moves = [at for at, move in enumerate(view.record) if move.card]
        for played in [*card_moves[-3:], len(view.record)]:
            before = rules.view(view.cards_seen(), view.record[:played])
            stuck = is_stuck(before)
            assert stuck != can_progress(before), (seed, played)
            verdicts[stuck] += 1
    assert min(verdicts[True], verdicts[False]) > 10
