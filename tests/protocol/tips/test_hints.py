import json
from importlib.resources import files
from random import Random

import pytest

from kabal_protocol import Game, deal
from kabal_protocol.tips import hint, is_stuck
from kabal_protocol.tips.advice import Tip
from kabal_protocol.tips.why import Why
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


def test_with_draw_one_a_hint_goes_for_the_nearest_of_two_cards_that_do_as_well():
    assert hint(Table("| 9H", "| 7D", waste="8C 4D", stock="5D 8S", draw=1)).card == "8S"
    assert hint(Table("| 9H", "| 7D", waste="8S 4D", stock="5D 8C", draw=1)).card == "8C"


def test_only_with_draw_one_is_a_needless_card_taken_from_the_waste_first():
    assert hint(Table("| 9H", "| 8S", waste="AS", draw=1)).move == "AS>F"
    assert hint(Table("| 9H", "| 8S", waste="AS")).move == "8S>1"


@pytest.mark.parametrize(("draw", "games"), [(3, 60), (1, 15)])
def test_hints_from_any_position_never_loop_and_end_only_at_a_win_or_the_notice(draw, games):
    endings = set()
    for seed in range(games):
        *_, game = wander(seed, 5 + 3 * seed, draw)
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


PURPOSES = [
    ("ace_or_two", "AS>F", None, Table("| AS", "| 9H")),
    ("safe", "6S>F", None, Table("| 9H", "6S", up="5C 5D 5H 5S")),
    ("turns", "8S>1", None, Table("| 9H", "| 8S", waste="8C")),
    ("turns_deepest", "8S>1", None, Table("| 9H", "| 8C", "||| 8S")),
    ("leaves_waste", "8S>1", None, Table("| 9H", waste="8S")),
    ("one_more_up", "6S>F", None, Table("| 9H", "6S", up="5S")),
    ("reaches", "d", "AS", Table("| 9H", stock="4D 5D AS")),
    ("uncovers", "5D>2", "6S", Table("| 6S 5D", "| 6C", up="5S")),
    ("carries", "8S>1", "7D", Table("| 9H", "| 7D", waste="8S")),
    ("room_for_king", "8S>1", "KC", Table("| 9H", "8S", "| KC", *FULL)),
    ("helps_turn", "6S>F", "7S", Table("| 7S", "6S", up="5S")),
    ("helps_play", "6S>F", "7S", Table("| 9H", "6S", up="5S", waste="7S")),
]


@pytest.mark.parametrize(("why", "move", "card", "table"), PURPOSES)
def test_a_hint_says_what_its_move_is_good_for(why, move, card, table):
    advice = hint(table)
    assert (advice.why, advice.move, advice.card) == (why, move, card)


def test_what_a_hint_promises_is_so_and_it_names_only_cards_that_were_turned():
    given = set()
    for seed in range(40):
        *_, game = wander(seed, 1 + 2 * seed)
        while advice := hint(game):
            given.add(advice.why)
            assert advice.card is None or advice.card in game.faces
            hidden, unseen = sum(game.hidden), [game.faces[slot] for slot in game.stock]
            game.play(advice.move)
            if advice.why in ("turns", "turns_deepest"):
                assert sum(game.hidden) == hidden - 1
            elif advice.why == "uncovers":
                assert f"{advice.card}>F" in game.legal_moves()
            elif advice.why == "room_for_king":
                assert [] in game.columns
            elif advice.why == "unseen_stock":
                assert None in unseen
    assert given == set(Why)


def test_a_hint_is_the_same_however_the_unturned_cards_lie():
    deck, rng = list(deal("t16")), Random(1)
    game = Game(deck)
    while advice := hint(game):
        unturned = [card for card in deck if card not in game.faces]
        rng.shuffle(unturned)
        other = Game([face or unturned.pop() for face in game.faces], game.record)
        assert hint(other) == advice
        game.play(advice.move)
    assert len(game.record) > 77


def test_every_purpose_is_worded_and_names_a_card_only_if_the_hint_has_one():
    words = json.loads((files("kabal_client") / "wording/en/hints.json").read_bytes())
    assert {key.removeprefix("why_") for key in words if key.startswith("why_")} == set(Why)
    for why, _, card, _ in PURPOSES:
        assert ("{card}" in words[f"why_{why}"]) == bool(card)
