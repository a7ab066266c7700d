"""Decks with known winning lines."""

import json
import random
from functools import cache

from kabal_protocol import Game, deal
from kabal_protocol.cards import CARDS
from kabal_protocol.tips import hint
from kabal_protocol.wire.shapes import Rules
from kabal_server.play import keys
from kabal_server.play.deals.losing_move import review
from kabal_server.play.deals.solver import solve


def _open_deck():
    """Every card comes up just when its foundation wants it."""
    rising = iter(sorted(CARDS, key=lambda card: card.rank))
    columns = [[next(rising) for _ in range(size)] for size in range(1, 8)]
    draws = [[next(rising) for _ in range(3)] for _ in range(8)]
    deck = [card for pile in columns + draws for card in reversed(pile)]
    line = [f"{card}>F" for column in columns for card in column]
    line += [move for drawn in draws for move in ("d", *(f"{card}>F" for card in drawn))]
    return [str(card) for card in deck], line


OPEN_DECK, OPEN_LINE = _open_deck()
"""The line's first 28 moves each send a card up, starting with `AC>F`."""


@cache
def winning_line(seed, draw=3):
    solution = solve(deal(seed), rules=Rules(draw=draw), seconds=30)
    assert solution.line, f"{seed} is {solution.verdict}"
    return [str(move) for move in solution.line]


def deal_next(server, count, seed="t1"):
    """Returns the winning line of the next easy deals. An empty pool may give medium ones."""
    with server.redis() as store:
        store.lpush(keys.pool("easy"), *[seed] * count)
    return winning_line(seed)


def secret_seed(server, code):
    """The seed of a room's latest race, read from the store as only a test can."""
    with server.redis() as store:
        (key,) = store.keys(f"kabal:*:room:{code}")
        return json.loads(store.hget(key, "room"))["race"]["deal"]["seed"]


def dead_end():
    """A seed, and the few hinted moves after which nothing useful is left."""
    for number in range(1000):
        seed = f"dead end {number}"
        game = Game(deal(seed))
        while len(game.record) < 25 and (advice := hint(game)):
            game.play(advice.move)
        if not hint(game):
            return seed, game
    raise AssertionError("no deal gets stuck so soon")


def spoiled_game():
    """A seed, a careless record of it, and the review that finds its losing move."""
    for seed in map("careless {}".format, range(100)):
        game, chance = Game(deal(seed)), random.Random(seed)
        while len(game.record) < 40:
            game.play(chance.choice(game.legal_moves()))
        found = review(deal(seed), game.record, seconds=0.1)
        if found.mistake and found.mistake.index > 0:
            return seed, game.record, found.mistake
    raise AssertionError("careless play lost none of these deals")
