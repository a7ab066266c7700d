from functools import partial
from itertools import chain, count, islice, repeat
from random import Random

import pytest

from kabal_protocol import deal
from kabal_protocol.tips import quick_player, wins
from kabal_protocol.wire.shapes import Rules
from kabal_server.play.deals import grades
from kabal_server.play.deals.grades import has_grade
from kabal_server.play.deals.solver import solve
from tests.support.decks import OPEN_DECK


@pytest.mark.parametrize("draw", [1, 3])
def test_fresh_games_are_won_more_often_the_easier_the_grade(draw):
    rules = Rules(draw=draw)

    def share_won(grade):
        rng, decks = Random(1), (deal(f"grade {number}") for number in count())
        found = islice((deck for deck in decks if has_grade(deck, grade, rng, rules=rules)), 8)
        player = partial(quick_player, rng=Random(2))
        return sum(wins(deck, player, rules=rules) for deck in found for _ in range(6)) / 48

    assert share_won("easy") > share_won("medium") + 0.15 > share_won("hard") + 0.2


def scripted(monkeypatch, outcomes):
    """The games that are played, which go as `outcomes` says and are then lost."""
    script, played = chain(outcomes, repeat("L")), []

    def play(game, rng):
        played.append(next(script))
        return played[-1] == "W"

    monkeypatch.setattr(grades, "quick_player_wins", play)
    return played


@pytest.mark.parametrize(
    ("grade", "outcomes", "expected", "games"),
    [
        ("easy", "WWW", True, 3),
        ("easy", "L", False, 1),
        ("easy", "WWL", False, 3),
        ("medium", "LLWL", True, 4),
        ("medium", "WW", False, 2),
        ("medium", "", False, 4),
        ("hard", "", True, 10),
        ("hard", "LLW", False, 3),
    ],
)
def test_grading_stops_as_soon_as_it_is_clear(monkeypatch, grade, outcomes, expected, games):
    played = scripted(monkeypatch, outcomes)
    assert (has_grade(OPEN_DECK, grade, Random(1)), len(played)) == (expected, games)


def test_a_deal_that_cannot_be_won_has_no_grade():
    decks = (deal(f"lost {number}") for number in count())
    lost = next(it for it in decks if solve(it, positions=500).verdict == "unwinnable")
    assert not any(has_grade(lost, grade, Random(1)) for grade in ("easy", "medium", "hard"))


def test_a_short_deck_is_refused():
    with pytest.raises(ValueError, match="missing"):
        has_grade(deal("any")[:51], "easy", Random(1))
