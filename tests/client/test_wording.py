import re

import pytest

from kabal_protocol.reasons import Reason
from tests.support.wording import WORDING, catalogue


@pytest.mark.parametrize("name", sorted({path.name for path in WORDING.glob("*/*.json")}))
def test_both_languages_have_the_same_keys_and_placeholders(name):
    def shape(language):
        texts = catalogue(language, name)
        assert all(texts.values())
        return {key: set(re.findall(r"\{(\w+)\}", text)) for key, text in texts.items()}

    assert shape("nb") == shape("en")


def test_every_reason_has_words_and_no_words_lack_a_reason():
    assert catalogue("en", "reasons.json").keys() == set(Reason)
