"""What holds after any moves on any deal."""

import copy
import pickle
import random
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from kabal_protocol import Game, IllegalMove, View, deal
from kabal_protocol.moves import MOVE_NAMED
from tests.protocol.positions import table_of

games = given(st.text(max_size=8), st.integers())


def wander(game, luck, moves=120):
    """Random play with some undos and restarts. Yields after each move."""
    rng = random.Random(luck)
    for _ in range(moves):
        legal = game.legal_moves()
        choices = legal * 4 + [move for move in legal if move.endswith("F")] * 20
        choices += ["u"] * 2 * game.can_undo + ["r"] * (rng.random() < 0.05)
        game.play(rng.choice(choices or ["r"]))
        yield


@games
@settings(max_examples=40)
def test_the_table_always_holds_52_distinct_cards(seed, luck):
    deck = deal(seed)
    game = Game(deck)
    for _ in wander(game, luck):
        piles, _, cards_up = table_of(game)
        assert sorted(slot for pile in piles for slot in pile) == list(range(52))
        assert cards_up == sum(map(len, game.foundations))
    assert all(deck[slot] == card for slot, card in game.cards_seen())


@games
@settings(max_examples=40)
def test_undo_is_an_exact_inverse(seed, luck):
    game = Game(deal(seed))
    for _ in wander(game, luck):
        before = table_of(game), game.legal_moves(), game.can_undo
        for move in before[1]:
            game.play(move)
            game.play("u")
            assert (table_of(game), game.legal_moves(), game.can_undo) == before


@games
@settings(max_examples=40)
def test_a_view_from_a_snapshot_equals_the_live_one(seed, luck):
    game = Game(deal(seed))
    live = View(game.cards_seen())
    for _ in wander(game, luck, 60):
        live.play(game.record[-1])
        live.learn(game.cards_seen(since=len(live.seen)))
        for view in (live, View(game.cards_seen(), game.record)):
            assert (table_of(view), view.faces) == (table_of(game), game.faces)
            assert (view.legal_moves(), view.most_up) == (game.legal_moves(), game.most_up)


@games
@settings(max_examples=40)
def test_exactly_the_cards_that_have_been_face_up_are_known(seed, luck):
    game = Game(deal(seed))
    shown = {column[-1] for column in game.columns}
    for _ in wander(game, luck):
        shown |= {column[-1] for column in game.columns if column} | set(game.waste[-3:])
        assert set(game.seen) == shown


@games
@settings(max_examples=20)
def test_just_the_listed_moves_are_accepted(seed, luck):
    game = Game(deal(seed))
    list(wander(game, luck, 80))
    accepted = set()
    for move in MOVE_NAMED.keys() - {"u", "r"}:
        with suppress(IllegalMove):
            game.play(move)
            game.play("u")
            accepted.add(move)
    assert accepted == set(game.legal_moves())


def test_a_copied_or_pickled_game_plays_on_by_itself():
    game = Game(deal("copies"), ["d", "d"])
    for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        for move in (twin.record[0], "u", "u"):
            twin.play(move)
        assert (len(twin.waste), len(game.waste)) == (3, 6)
