import pytest

from kabal_client import wording
from kabal_client.terminal.race.hint_words import hint_in_words
from kabal_protocol.tips import hint
from kabal_protocol.wire.shapes import Hint
from tests.protocol.tips.tables import Table


@pytest.fixture
def norwegian():
    wording.speak("nb")
    yield
    wording.speak("en")


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (
            Table("| 9H", "| 7D", waste="8S"),
            "Legg spar åtte på hjerter ni. Da kan ruter sju legges oppå.",
        ),
        (
            Table("| KS"),
            "Legg spar konge i den tomme kolonnen. Da får du snudd et skjult kort.",
        ),
        (
            Table("| 9H", waste="4D 5D AS 7C"),
            "Snu avfallet. Fortsett til spar ess ligger øverst. Det kortet kan du bruke.",
        ),
    ],
)
def test_a_hint_names_its_cards_and_says_why(norwegian, table, words):
    assert hint_in_words(hint(table), table).plain == words


@pytest.mark.parametrize("why", [None, "from_a_newer_server"])
def test_a_hint_without_a_known_purpose_gives_its_tip(norwegian, why):
    words = hint_in_words(Hint(move="d", tip=1, why=why), Table("| 9H", stock="4D")).plain
    assert words == "Bla i kortstokken. Se etter et godt trekk før du blar i kortstokken."
