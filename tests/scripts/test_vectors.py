import json

from scripts.vectors import QUESTIONS, VECTORS, vectors


def test_the_committed_vectors_are_what_the_python_rules_give():
    fresh = vectors() == VECTORS.read_text()
    assert fresh, "the vectors are stale: run python scripts/vectors.py"


def test_the_vectors_meet_every_answer_and_every_reason_of_the_rules():
    met = json.loads(VECTORS.read_text())["met"]
    assert all(met[question] >= 100 for question in QUESTIONS)
    assert len(met.keys() - QUESTIONS.keys()) == 11
