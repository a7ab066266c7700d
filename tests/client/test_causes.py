import json
import re
from pathlib import Path

from kabal_client import Cause, Refused
from kabal_client.terminal.phrases import fault_in_words
from kabal_protocol.bad_deck import DECK_FAULTS

ROOT = Path(__file__).parents[2]
WORDS = json.loads((ROOT / "client/kabal_client/wording/en/causes.json").read_bytes())


def test_every_cause_has_words_and_no_words_lack_a_cause():
    files = [*(ROOT / "server").rglob("*.py"), *(ROOT / "protocol").rglob("*.py")]
    source = "".join(file.read_text() for file in files)
    assert {
        *re.findall(r'\b(?:Cause|_bad_season)\(\s*"(\w+)"', source),
        *DECK_FAULTS,
    } == WORDS.keys()


def test_a_cause_that_only_a_newer_server_knows_leaves_the_reason():
    refusal = Refused("name_too_long", causes=[Cause("name_shouts")])
    assert fault_in_words(refusal) == "That name is too long."
