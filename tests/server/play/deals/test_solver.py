import random
from collections import Counter
from functools import partial

import pytest

from kabal_protocol import Game, IllegalMove, deal, parse_deck
from kabal_protocol.tips import play, quick_player
from kabal_protocol.wire.shapes import Rules
from kabal_server.play.deals.solver import solve
from kabal_server.play.deals.solver.budget import Budget
from kabal_server.play.deals.solver.deadlocks import Deadlocks
from kabal_server.play.deals.solver.positions import Layout


def judge(deck, record=(), positions=3000, draw=3):
    return solve(deck, record, rules=Rules(draw=draw), seconds=None, positions=positions)


@pytest.fixture(scope="module")
def wins():
    """Decks with a line that wins each."""
    decks = [deal(f"solver-{number}") for number in range(60)]
    return [(deck, line) for deck in decks if (line := judge(deck).line)]


def plain_search(game, most):
    """Try every legal move, with no pruning. None if there are more than `most` positions."""
    seen = set()
    untried = [game.legal_moves()]
    while untried:
        if game.won:
            return True
        if len(seen) > most:
            return None
        if not untried[-1]:
            untried.pop()
            if untried:
                game.play("u")
            continue
        game.play(untried[-1].pop())
        columns = frozenset(zip(map(tuple, game.columns), game.hidden, strict=True))
        position = columns, tuple(game.waste), tuple(game.stock)
        if position in seen:
            game.play("u")
        else:
            seen.add(position)
            untried.append(sorted(game.legal_moves(), key=lambda move: move.endswith("F")))
    return False


def test_most_deals_are_solved_quickly_and_every_line_wins(wins):
    assert len(wins) >= 38
    assert all(Game(deck, line).won for deck, line in wins)


def test_no_position_on_the_way_to_a_win_is_called_unwinnable(wins):
    for deck, line in wins[:15]:
        for played in range(0, len(line), 7):
            assert judge(deck, line[:played], positions=500).verdict != "unwinnable"


def test_no_position_on_the_way_to_a_win_is_called_deadlocked(wins):
    for deck, line in wins:
        for played in range(0, len(line), 20):
            layout = Layout(deck, Game(deck, line[:played]))
            assert not Deadlocks(layout, Budget(None, 10**6)).holds(layout.start[1])


@pytest.fixture(scope="module")
def losses():
    """Decks with a careless record after which the solver says that nothing wins."""
    rng = random.Random(1)
    games = []
    for number in range(150):
        deck = deal(f"careless-{number}")
        game = Game(deck)
        for _ in range(rng.randrange(40, 160)):
            game.play(rng.choice(game.legal_moves() or ["u"]))
        if judge(deck, game.record, positions=100).verdict == "unwinnable":
            games.append((deck, game.record))
    return games


@pytest.mark.slow
def test_a_plain_search_finds_no_win_where_the_solver_found_none(losses):
    found = [plain_search(Game(deck, record), most=300) for deck, record in losses]
    assert True not in found
    assert found.count(False) >= 15


@pytest.mark.slow
def test_a_plain_search_does_find_a_win_that_is_near(wins):
    assert all(plain_search(Game(deck, line[:-15]), most=300) for deck, line in wins[:5])


@pytest.mark.slow
def test_with_draw_one_the_verdict_is_that_of_a_plain_search():
    """Asked near the end of careless games, won or soon lost, where such a search can finish."""
    verdicts = Counter()
    for number in range(100):
        deck = deal(f"careless-{number}")
        player = partial(quick_player, rng=random.Random(number), overlooks=0.3)
        *_, view = play(deck, player, rules=Rules(draw=1))
        if view.cards_up > 5 and not (view.won and number < 25):
            continue
        card_moves = [at for at, move in enumerate(view.record) if move.card]
        record = view.record[: card_moves[-15 if view.won else -2]]
        if (won := plain_search(Game(deck, record, draw=1), most=1500)) is not None:
            assert judge(deck, record, draw=1).verdict == ("winnable" if won else "unwinnable")
            verdicts[won] += 1
    assert min(verdicts[True], verdicts[False]) >= 6


def test_what_draw_three_wins_draw_one_wins_from_every_point_and_in_few_draws(wins):
    draws = []
    for deck, _ in wins[:15]:
        line = judge(deck, draw=1).line
        assert Game(deck, line, draw=1).won
        draws.append(line.count("d"))
        for played in range(0, len(line), 25):
            assert judge(deck, line[:played], positions=500, draw=1).verdict != "unwinnable"
    assert sum(draws) / len(draws) < 80  # In the search's own order it is about 150.


def test_no_move_leads_from_a_lost_position_to_a_winnable_one(losses):
    for deck, record in losses:
        for move in Game(deck, record).legal_moves():
            assert judge(deck, [*record, move], positions=300).verdict != "winnable"


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param("solver-244", id="a card must come down from its foundation"),
        pytest.param("solver-61", id="a card that could go up must stay"),
        pytest.param("solver-116", id="a safe card must stay in the waste"),
        pytest.param("solver-44", id="a card must be taken before the waste is turned over"),
    ],
)
def test_a_deal_that_a_tempting_shortcut_loses_is_won(seed):
    assert judge(deal(seed)).verdict == "winnable"


def test_a_column_that_can_never_move_is_proved_lost_from_the_columns():
    # The Nine can neither go up, for want of its Ace, nor move, for want of a black Ten.
    column = ["AH", "TC", "TS", "9H"]
    rest = [card for card in deal("blocked") if card not in column]
    deck = parse_deck(" ".join([*rest[:6], *column, *rest[6:]]))
    layout = Layout(deck, Game(deck))
    assert Deadlocks(layout, Budget(None, 10**6)).holds(layout.start[1])
    assert judge(deck, positions=100_000) == ("unwinnable", None)


def test_a_line_continues_a_record_with_undos_and_restarts(wins):
    deck, line = wins[0]
    record = ["d", "d", "r", *line[:40], "u", "u"]
    assert Game(deck, [*record, *judge(deck, record).line]).won


def test_a_won_game_needs_no_moves(wins):
    assert judge(*wins[0]) == ("winnable", [])


def test_a_line_never_takes_its_last_move_back(wins):
    for _, line in wins:
        moved = [move.card for move in line]
        assert not any(card and card == moved[at + 1] for at, card in enumerate(moved[:-1]))


@pytest.mark.parametrize("budget", [{"positions": 5}, {"seconds": 0}])
def test_a_spent_budget_gives_unknown(wins, budget):
    assert solve(wins[0][0], **budget) == ("unknown", None)


def test_a_bad_deck_or_record_is_refused():
    with pytest.raises(ValueError, match="this has 51"):
        solve(deal("short")[1:])
    with pytest.raises(IllegalMove):
        solve(deal("undo"), ["u"])
