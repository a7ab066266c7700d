from functools import partial
from itertools import islice
from random import Random

import pytest

from kabal_protocol import Game, deal
from kabal_protocol.rules import View
from kabal_protocol.tips import hint, is_stuck, play, quick_player, strong_player, wins
from kabal_protocol.wire.shapes import Rules

PLAYERS = {
    "quick": lambda view: quick_player(view, Random(1)),
    "careless": lambda view: quick_player(view, Random(1), overlooks=0.5),
    "hints": lambda view: iter(partial(hint, view), None),
    "strong": strong_player,
}
every_player = pytest.mark.parametrize("player", PLAYERS.values(), ids=PLAYERS)


def with_unseen_cards_shuffled(deck, view, rng):
    unseen = [card for card, face in zip(deck, view.faces, strict=True) if face is None]
    rng.shuffle(unseen)
    return [face or unseen.pop() for face in view.faces]


@every_player
@pytest.mark.parametrize("moves", [0, 5, 15, 30])
def test_shuffling_the_unseen_cards_gives_the_same_move(player, moves):
    for number in range(3):
        deck = deal(f"no peeking {number}")
        *_, view = islice(play(deck, player), moves + 1)
        before = Game(deck, view.record[:-1])
        other = with_unseen_cards_shuffled(deck, before, Random(number))
        assert other != deck
        *_, other_view = islice(play(other, player), moves + 1)
        assert other_view.record == view.record


def test_a_player_is_handed_a_view_with_only_the_seven_cards_on_the_table():
    handed = []
    assert not wins(deal("any"), lambda view: handed.append(view) or iter(()))
    assert type(handed[0]) is View
    assert len(handed[0].seen) == 7


@every_player
@pytest.mark.parametrize("draw", [1, 3])
def test_a_player_stops_only_at_a_win_or_when_stuck_and_never_takes_a_move_back(player, draw):
    for number in range(8):
        *_, view = play(deal(f"to the end {number}"), player, rules=Rules(draw=draw))
        assert view.won or is_stuck(view)
        assert not {"u", "r"} & set(view.record)


def test_the_quick_player_plays_the_same_deal_in_different_ways():
    player = partial(quick_player, rng=Random(1))
    games = [list(play(deal("any"), player))[-1].record for _ in range(5)]
    assert len(set(map(tuple, games))) > 1


def test_the_strongest_player_wins_far_more_than_the_quick_one():
    decks = [deal(f"strength {number}") for number in range(30)]
    strong = sum(wins(deck, strong_player) for deck in decks)
    quick = sum(wins(deck, PLAYERS["quick"]) for deck in decks)
    assert strong > 1.5 * quick > 0
