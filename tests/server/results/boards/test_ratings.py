import pytest
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from kabal_server.results.boards.ratings import Skill, skills_after

RACER = st.tuples(st.builds(Skill, st.floats(-20, 70), st.floats(0.5, 9)), st.integers(1, 6))


@given(st.lists(RACER, min_size=2, max_size=12))
def test_ratings_are_openskills_as_in_the_first_release(racers):
    skills, places = zip(*racers, strict=True)
    model = PlackettLuce()
    theirs = model.rate([[model.rating(*skill)] for skill in skills], ranks=list(places))
    assert Skill() == (model.mu, model.sigma)
    assert skills_after(skills, places) == [
        pytest.approx((new.mu, new.sigma), abs=1e-9) for (new,) in theirs
    ]
