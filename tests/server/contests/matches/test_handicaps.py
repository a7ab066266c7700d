"""Handicaps, with no store."""

from kabal_protocol.places import Score
from kabal_protocol.wire.shapes import Rules
from kabal_server.contests.matches.handicaps import even_out, is_comparable, level_of, score_of

FAST, SLOW, NOTHING = Score(52, 120_000), Score(52, 600_000), Score(0, None)


def stuck(cards):
    return Score(cards, 300_000)


def test_a_better_result_never_scores_less():
    results = [NOTHING, stuck(1), stuck(51), Score(52, 7_200_000), SLOW, FAST, Score(52, 0)]
    assert [score_of(result) for result in results] == [0, 1, 51, 56, 87, 142, 204]


def test_a_child_who_never_finishes_beats_an_expert_by_doing_better_than_usual():
    earlier = {"child": [6, 8, 10, 12], "expert": [142] * 4}
    good, bad = even_out([{"child": stuck(n), "expert": FAST} for n in (14, 5)], earlier)
    assert (good["child"].place, good["child"].bonus, good["expert"].bonus) == (1, 131, 0)
    assert (bad["child"].place, bad["expert"].place) == (2, 1)


def test_one_race_is_enough_to_learn_about_a_newcomer_and_no_bonus_changes_afterwards():
    races = [{"new": stuck(9), "other": FAST}, {"new": stuck(10), "other": FAST}]
    first, second = even_out(races, {})
    assert (first["new"].bonus, first["new"].place) == (0, 2)
    assert (second["new"].bonus, second["new"].place) == (133, 1)
    assert even_out(races[:1], {}) == [first]


def test_a_thrown_game_hardly_lowers_a_level():
    usual = [9, 140, 120, 130, 135, 125]
    assert level_of(usual + [0] * 100) == level_of([*usual, 1]) == level_of(usual) == 135


def test_a_long_run_of_thrown_games_does_not_lower_a_level_that_was_kept_up():
    assert level_of([130] * 20 + [2] * 80) == 130


def test_a_level_follows_a_player_whose_best_days_are_long_past():
    assert level_of([150] * 40 + [20] * 100) == 20


def test_no_bonus_gives_a_place_to_someone_with_no_card_up():
    (race,) = even_out([{"idle": NOTHING, "expert": stuck(1)}], {"idle": [1], "expert": [150]})
    assert (race["idle"].place, race["expert"].place) == (None, 1)


def test_games_with_harder_deals_or_less_time_say_nothing():
    assert is_comparable(Rules(time_limit=7200), Rules(difficulty="hard"))
    assert is_comparable(Rules(), Rules(time_limit=1800))
    assert not is_comparable(Rules(difficulty="hard"), Rules())
    assert not is_comparable(Rules(time_limit=5), Rules())
