import json

import pytest

from scripts.vectors import QUESTIONS, VECTORS, vectors


def test_the_committed_vectors_are_what_the_python_rules_give():
    fresh = vectors() == VECTORS.read_text()
    assert fresh, "the vectors are stale: run python scripts/vectors.py"


@pytest.mark.parametrize("draw", ["1", "3"])
def test_the_vectors_meet_every_answer_and_every_reason_of_the_rules(draw):
    met = json.loads(VECTORS.read_text())["met"][draw]
    assert all(met[question] >= 50 for question in QUESTIONS)
    assert len(met.keys() - QUESTIONS.keys()) == 11
