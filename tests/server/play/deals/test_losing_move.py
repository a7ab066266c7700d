import random
from functools import partial

import pytest

from kabal_protocol import Game, IllegalMove, deal
from kabal_protocol.tips import play, quick_player
from kabal_protocol.wire.shapes import Rules
from kabal_server.play.deals import losing_move
from kabal_server.play.deals.losing_move import review
from kabal_server.play.deals.solver import Solution, solve

# These games take a small share of this, so no result depends on the machine's speed.
AMPLE = 60


def careless(number):
    deck = deal(f"solver-{number}")
    game, rng = Game(deck), random.Random(number)
    for _ in range(60):
        game.play(rng.choice(game.legal_moves()))
    return deck, game.record


def wins_from(deck, record, found):
    return Game(deck, [*record[: found.line_from], *found.line]).won


@pytest.mark.parametrize("number", [2, 4, 19, 35, 36])
def test_the_mistake_is_the_move_between_a_winnable_game_and_a_lost_one(number):
    deck, record = careless(number)
    found = review(deck, record, seconds=AMPLE)
    index = found.mistake.index
    assert (found.won, found.deal, found.end) == (False, "winnable", "unwinnable")
    assert (found.line_from, found.lost_by) == (index, index + 1)
    assert found.mistake.move == record[index] != found.mistake.better == found.line[0]
    assert wins_from(deck, record, found)
    assert solve(deck, record[: index + 1], seconds=None).verdict == "unwinnable"


@pytest.mark.parametrize("judge", [review, solve])
def test_a_record_is_read_under_the_rules_of_its_race(judge):
    with pytest.raises(IllegalMove):
        judge(deal("any"), ["d", "u"], rules=Rules(undo=False), seconds=0)


def test_with_draw_one_the_mistake_is_judged_by_that_rule_and_is_never_a_draw():
    rules, mistakes = Rules(draw=1), 0
    for number in range(12):
        deck = deal(f"solver-{number}")
        *_, view = play(deck, partial(quick_player, rng=random.Random(number)), rules=rules)
        if not view.won and solve(deck, rules=rules, seconds=None, positions=500).line:
            found = review(deck, view.record, rules=rules, seconds=AMPLE)
            assert rules.game(deck, [*view.record[: found.line_from], *found.line]).won
            assert found.mistake.move != "d"
            mistakes += 1
    assert mistakes >= 2


def test_what_was_undone_or_restarted_is_not_blamed_but_is_counted():
    deck, record = careless(4)
    index = review(deck, record, seconds=AMPLE).mistake.index
    abandoned = [*record, "r", *record[: index + 3], "u", "u", "u"]
    longer = [*abandoned, *record[index:]]
    found = review(deck, longer, seconds=AMPLE)
    assert (found.mistake.index, found.mistake.move) == (len(abandoned), record[index])
    assert wins_from(deck, longer, found)


def test_a_mistake_that_was_taken_back_leaves_the_game_winnable():
    deck, record = careless(4)
    record = [*record, *["u"] * 55]
    found = review(deck, record, seconds=AMPLE)
    assert (found.end, found.mistake, found.lost_by) == ("winnable", None, None)
    assert found.line_from == len(record)
    assert wins_from(deck, record, found)


def test_a_won_game_needs_no_search():
    deck = deal("solver-4")
    record = solve(deck, seconds=None).line
    found = review(deck, record, seconds=0)
    assert (found.won, found.deal, found.end) == (True, "winnable", "winnable")
    assert (found.mistake, found.line, found.line_from) == (None, [], len(record))


def test_an_empty_record_gets_the_whole_winning_line():
    deck = deal("solver-4")
    found = review(deck, [], seconds=AMPLE)
    assert (found.deal, found.end, found.line_from) == ("winnable", "winnable", 0)
    assert wins_from(deck, [], found)


@pytest.mark.parametrize("moves", [0, 60])
def test_an_unwinnable_deal_is_nobodys_mistake(moves):
    deck, record = careless(21)
    found = review(deck, record[:moves], seconds=AMPLE)
    assert (found.deal, found.end, found.lost_by) == ("unwinnable", "unwinnable", 0)
    assert (found.mistake, found.line, found.line_from) == (None, None, None)


def test_with_no_time_nothing_is_claimed():
    found = review(*careless(4), seconds=0)
    assert (found.deal, found.end) == ("unknown", "unknown")
    assert (found.mistake, found.line, found.line_from, found.lost_by) == (None,) * 4


@pytest.fixture
def too_hard(monkeypatch):
    """The numbers of moves after which the solver gives up."""
    counts = set()

    def solve_some(deck, record, **budget):
        return Solution("unknown", None) if len(record) in counts else solve(deck, record, **budget)

    monkeypatch.setattr(losing_move, "solve", solve_some)
    return counts


def test_a_mistake_that_is_not_proved_is_given_as_a_range(too_hard):
    deck, record = careless(2)
    index = review(deck, record, seconds=AMPLE).mistake.index
    too_hard.update(range(index - 1, index + 3))
    found = review(deck, record, seconds=AMPLE)
    assert (found.mistake, found.line_from, found.lost_by) == (None, index - 2, index + 3)
    assert wins_from(deck, record, found)


def test_hard_positions_elsewhere_do_not_hide_the_mistake(too_hard):
    deck, record = careless(4)
    expected = review(deck, record, seconds=AMPLE)
    too_hard.update({0, len(record) // 2, len(record)})
    assert review(deck, record, seconds=AMPLE) == expected
