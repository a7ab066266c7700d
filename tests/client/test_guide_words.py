import pytest

from tests.support.wording import catalogue

EXPLAINED_IN = {
    "foundations": {"en": ["foundation", "ace ("], "nb": ["grunnmur", "ess ("]},
    "suits": {"en": ["suit"], "nb": ["sort"]},
    "hidden": {"en": ["hidden"], "nb": ["skjult"]},
    "columns": {"en": ["column"], "nb": ["kolonne"]},
    "kings": {"en": ["king"], "nb": ["konge"]},
    "stock": {"en": ["stock", "draw"], "nb": ["kortstokk", "bla"]},
    "waste": {"en": ["waste", "queen", "jack"], "nb": ["avfall", "dame", "knekt"]},
}


@pytest.mark.parametrize("language", ["en", "nb"])
def test_no_word_of_the_game_comes_before_the_lesson_that_explains_it(language):
    lessons = catalogue(language, "guide.json")
    for lesson, terms in EXPLAINED_IN.items():
        for term in terms[language]:
            assert next(key for key, text in lessons.items() if term in text.lower()) == lesson
