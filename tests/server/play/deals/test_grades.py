from functools import partial
from itertools import chain, repeat
from random import Random

import pytest

from kabal_protocol import deal
from kabal_protocol.tips import quick_player, wins
from kabal_server.play.deals import grades
from kabal_server.play.deals.grades import grade


def test_fresh_games_are_won_more_often_the_easier_the_grade():
    player = partial(quick_player, rng=Random(2))
    outcomes = {"easy": [], "medium": [], "hard": []}
    for number in range(25):
        deck = deal(f"grade {number}")
        outcomes[grade(deck, Random(1))] += [wins(deck, player) for _ in range(6)]
    easy, medium, hard = (sum(games) / len(games) for games in outcomes.values())
    assert easy > medium + 0.15 > hard + 0.3


@pytest.mark.parametrize(
    ("outcomes", "expected", "games"),
    [
        ("W" * 12, "easy", 12),
        ("", "hard", 12),
        ("L" + "W" * 19, "easy", 20),
        ("L" + "W" * 18, "medium", 32),
        ("WWW", "medium", 17),
        ("WW", "hard", 32),
    ],
)
def test_grading_stops_as_soon_as_the_grade_is_clear(monkeypatch, outcomes, expected, games):
    script, played = chain(outcomes, repeat("L")), []

    def scripted(deck, player, rules):
        played.append(next(script))
        return played[-1] == "W"

    monkeypatch.setattr(grades, "wins", scripted)
    assert (grade(deal("any"), Random(1)), len(played)) == (expected, games)


def test_a_short_deck_is_refused():
    with pytest.raises(ValueError, match="missing"):
        grade(deal("any")[:51], Random(1))
