import json
from importlib.resources import files

import pytest

from kabal_protocol.tips import hint, is_stuck
from kabal_protocol.tips.advice import Tip
from tests.protocol.tips.tables import Table, layout, wander

FULL = ("| 2D", "| 2H", "| 2S", "| 4C")

EXAMPLES = [
    (1, "d", Table("| 9H", stock="4D 5D AS")),
    (2, "AS>F", Table("| AS", "| 9H", "| 8S")),
    (3, "6S>F", Table("| 9H", "6S", up="5C 5D 5H 5S")),
    (4, "5S>1", Table("| 6H", "| 4D", up="5S")),
    (5, "8S>1", Table("| 9H", "| 8S", waste="8C")),
    (6, "8S>1", Table("| 9H", "| 7D", waste="8S")),
    (7, "8C>2", Table("| 8C", "| 9H", "| 8S")),
    (7, "8S>1", Table("| 9H", "| 8C", "||| 8S")),
    (8, "KS>2", Table("| QH", stock="KD", waste="KS")),
    (9, "8S>1", Table("| 9H", "8S", "| KC", *FULL)),
]


@pytest.mark.parametrize(("tip", "move", "table"), EXAMPLES)
def test_a_hint_names_the_tip_behind_its_move(tip, move, table):
    assert (hint(table).move, hint(table).tip) == (move, tip)


def test_an_ace_on_the_waste_is_pointed_out_on_the_first_pass():
    table = Table("| 9H", waste="AS", stock="4D")
    table.faces[table.stock[0]] = None
    assert hint(table).move == "AS>F"


def test_hints_from_any_position_never_loop_and_end_only_at_a_win_or_the_notice():
    endings = set()
    for seed in range(60):
        *_, game = wander(seed, 5 + 3 * seed)
        seen = set()
        while advice := hint(game):
            assert not is_stuck(game)
            position = (layout(game), len(game.seen))
            assert position not in seen, (seed, advice)
            seen.add(position)
            game.play(advice.move)
        assert game.won or is_stuck(game)
        endings.add(game.won)
    assert endings == {True, False}


def test_asking_for_a_hint_changes_nothing_and_gives_the_same_answer_again():
    for game in wander(1, 80):
        before = layout(game)
        assert hint(game) == hint(game.view())
        assert layout(game) == before


@pytest.mark.parametrize("language", ["en", "nb"])
def test_every_tip_is_worded(language):
    path = files("kabal_client") / "wording" / language / "tips.json"
    assert list(json.loads(path.read_text(encoding="utf-8"))) == [str(tip) for tip in Tip]
