from hypothesis import given
from hypothesis import strategies as st

from kabal_server.results.boards.ratings import Skill, skills_after

SKILLS = st.just(Skill()) | st.builds(Skill, st.floats(0, 2500), st.integers(0, 300))
PLACES = st.integers(1, 6)  # So few that ties are common.
OTHERS = st.lists(st.tuples(SKILLS, PLACES), min_size=1, max_size=30)
ROUNDING = 1e-9


def gain(skill, place, others):
    skills, places = zip((skill, place), *others, strict=True)
    return skills_after(skills, places)[0].level - skill.level


@given(SKILLS, PLACES, OTHERS, SKILLS, PLACES)
def test_one_more_beaten_player_never_lowers_the_gain(skill, place, others, beaten, behind_by):
    more = [*others, (beaten, place + behind_by)]
    assert gain(skill, place, more) >= gain(skill, place, others) - ROUNDING


@given(SKILLS, OTHERS)
def test_a_better_place_in_the_same_field_never_gains_less(skill, others):
    worst_first = [gain(skill, half / 2, others) for half in range(13, 0, -1)]
    assert worst_first == sorted(worst_first)
    assert worst_first[0] < 0 < worst_first[-1]


def test_a_newcomer_gains_more_for_each_newcomer_beaten():
    ratings = [skills_after([Skill()] * n, range(n))[0].rating for n in (2, 3, 4, 30, 100)]
    assert ratings == [1040, 1060, 1072, 1112, 1118]


def test_a_rating_settles_but_never_stops_moving():
    gains = [round(gain(Skill(races=n), 1, [(Skill(), 2)])) for n in (0, 10, 100, 10_000)]
    assert gains == [40, 20, 4, 4]
