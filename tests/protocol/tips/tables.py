"""Positions for the tests: written out card by card, or reached by aimless play."""

from random import Random

from kabal_protocol import Game, deal
from kabal_protocol.cards import CARD_NAMED, CARDS
from kabal_protocol.moves import COLUMNS, DRAW, FOUNDATION
from kabal_protocol.rules import View


class Table(View):
    """A view of any position. Cards that are not named lie hidden under the columns marked `|`.

    `up` names the top of each foundation, and `stock` is in drawing order.
    """

    def __init__(self, *columns, up="", waste="", stock="", draw=3):
        super().__init__(draw=draw)

        def slots(text):
            return [CARD_NAMED[name].number for name in text.strip("| ").split()]

        self.columns = [slots(text) for text in columns] + [[] for _ in range(7 - len(columns))]
        self.waste, self.stock = slots(waste), slots(stock)[::-1]
        for top in slots(up):
            self.foundations[top // 13] = list(range(top - top % 13, top + 1))
        self.cards_up = sum(map(len, self.foundations))
        piles = [*self.columns, *self.foundations, self.waste, self.stock]
        self.learn((slot, CARDS[slot]) for pile in piles for slot in pile)

        self.hidden = [0] * COLUMNS
        unnamed = [slot for slot, face in enumerate(self.faces) if face is None]
        for number, text in enumerate(columns):
            self.hidden[number] = text.count("|")
            self.columns[number][:0] = [unnamed.pop() for _ in range(self.hidden[number])]
        if unnamed:
            first = next(number for number, hidden in enumerate(self.hidden) if hidden)
            self.columns[first][:0] = unnamed
            self.hidden[first] += len(unnamed)

        self._lies_in = bytearray([FOUNDATION + 1] * len(CARDS))
        ups = [slot for pile in self.foundations for slot in pile]
        for place, pile in enumerate([*self.columns, ups]):
            for slot in pile:
                self._lies_in[slot] = place


def wander(seed, moves, draw=3):
    """A game after each of so many aimless moves, with cards coming down and the odd undo."""
    rng = Random(seed)
    game = Game(deal(f"wander {seed}"), draw=draw)
    for _ in range(moves):
        legal = game.legal_moves()
        if game.won or not legal:
            return
        if game.can_undo and rng.random() < 0.02:
            game.play("u")
        else:
            weights = [3 if move is DRAW or move.target == FOUNDATION else 1 for move in legal]
            game.play(rng.choices(legal, weights)[0])
        yield game


def layout(view):
    """What tells one position from another, whatever the order of the columns."""
    columns = frozenset(map(tuple, view.columns))
    return columns, tuple(map(len, view.foundations)), len(view.waste), len(view.stock)
