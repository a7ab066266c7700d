import random

from kabal_client.terminal.table.meaning import best_move, move_to
from kabal_client.terminal.table.piles import CELLS, KEY_OF, loose
from kabal_protocol import Game, deal
from kabal_protocol.moves import FOUNDATION


def legal_moves_of_random_play():
    """Each with its game, and the pile that its card lies in."""
    chance = random.Random(1)
    for seed in range(8):
        game = Game(deal(str(seed)))
        for _ in range(60):
            legal = game.legal_moves()
            for move in legal:
                if move.card:
                    slot = game.faces.index(move.card)
                    yield game, next(place for place in KEY_OF if slot in loose(game, place)), move
            game.play(chance.choice(legal))


def test_two_keys_reach_every_legal_move():
    kinds = set()
    for game, place, move in legal_moves_of_random_play():
        slots = loose(game, place)
        assert move_to(game, slots, move.target) == move
        if place in CELLS:
            kinds.add("down from a foundation")
        elif len(slots) > 1 and move.target != FOUNDATION:
            kinds.add("whole run" if game.faces[slots[0]] == move.card else "part of a run")
    assert kinds == {"down from a foundation", "whole run", "part of a run"}


def test_the_best_place_is_the_foundation_when_a_column_fits_too():
    best = [
        best_move(game, loose(game, place))
        for game, place, move in legal_moves_of_random_play()
        if move.target != FOUNDATION and f"{move.card}>F" in game.legal_moves()
    ]
    assert {move.target for move in best} == {FOUNDATION}
