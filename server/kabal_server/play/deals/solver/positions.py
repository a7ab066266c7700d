"""Positions as sets of cards, in which it does not matter what lies on what.

The two cards of one rank and colour are twins. A run may hop between twins
and back, so all that counts is how many of a pair are face up, and how many
cards lie on them.
"""

from collections.abc import Sequence
from functools import cache

from kabal_protocol.card_sets import BIT_OF, FIRST_TWINS, KINGS, Cards, each
from kabal_protocol.cards import CARDS, KING, SUITS, Card
from kabal_protocol.moves import COLUMNS
from kabal_protocol.rules import View

Step = int
"""A card that goes to its foundation, or, negated, one that goes to a column."""

IN_SUIT = [[BIT_OF[card] for card in CARDS if card.suit == suit] for suit in range(len(SUITS))]

_SUITS = [sum(cards) for cards in IN_SUIT]


Position = tuple[Cards, Cards, Cards, Cards, Cards]
"""A plain tuple, because it is made so often, of:

- `face_up`: the face-up cards in the columns;
- `heads`: the first of them in each column, unless it is a King with nothing under it;
- `up`: the cards on the foundations;
- `stock`: the cards in the stock or the waste;
- `bonus`: those of them that this pass offers, but a fresh pass does not.
"""


def outnumbering(these: Cards, those: Cards) -> Cards:
    """The pairs of twins of which `these` holds more than `those`."""
    one_against_none = (these | these >> 1) & ~(those | those >> 1)
    two_against_fewer = these & these >> 1 & ~(those & those >> 1)
    return ((one_against_none | two_against_fewer) & FIRST_TWINS) * 3


def openings(face_up: Cards, heads: Cards) -> tuple[Cards, Cards]:
    """The face-up cards that can be uncovered, and all cards for which a column has room."""
    built = face_up ^ heads
    roomy = outnumbering(face_up, built << 4)
    if (heads | built & KINGS).bit_count() < COLUMNS:
        return roomy & face_up, roomy >> 4 | KINGS
    return roomy & face_up, roomy >> 4


@cache
def foundations(up: Cards) -> tuple[Cards, Cards, Cards]:
    """The cards that can go up next, the safe ones of them, and those worth bringing down."""
    heights = [(up & suit).bit_count() for suit in _SUITS]
    wanted = safe = tops = 0
    for suit, height in enumerate(heights):
        # In the order of SUITS, a suit's fellow in colour is its mirror image.
        highest_safe = min(heights[suit ^ 1] + 2, heights[suit ^ 2] + 2, heights[suit ^ 3] + 3)
        if height < KING:
            wanted |= IN_SUIT[suit][height]
            if height < highest_safe:
                safe |= IN_SUIT[suit][height]
        if height > highest_safe:
            tops |= IN_SUIT[suit][height - 1]
    return wanted, safe, tops


class Layout:
    """What no move changes: the order of the hidden cards, and the order of the stock."""

    def __init__(self, deck: Sequence[Card], game: View) -> None:
        bits = [BIT_OF[card] for card in deck]
        self.turns: dict[Cards, tuple[Cards, Cards]] = {}
        """For a head that leaves: the card that turns face up, and the new head."""
        self.pile: dict[Cards, Cards] = {}
        """A head with the hidden cards under it."""
        face_up = heads = 0
        for slots, hidden in zip(game.columns, game.hidden, strict=True):
            column = [bits[slot] for slot in slots]
            under = head = 0
            for depth, card in enumerate(column[: hidden + 1]):
                self.turns[card] = under, head
                self.pile[card] = sum(column[: depth + 1])
                under, head = card, card if depth else card & ~KINGS
            heads |= head
            face_up |= sum(column[hidden:])

        self._draw = game.draw
        self._order = [bits[slot] for slot in game.waste + game.stock[::-1]]
        self._passes: dict[Cards, tuple[list[Cards], Cards, Cards]] = {}
        stock = sum(self._order)
        up = sum(bits[slot] for pile in game.foundations for slot in pile)
        self.start: Position = face_up, heads, up, stock, self._bonus(stock, len(game.waste))

    def fresh_pass(self, stock: Cards) -> tuple[list[Cards], Cards, Cards]:
        """The stock in drawing order, the cards that a whole pass offers, and the loose ones.

        A card is loose if taking it changes no other card's turn to come up.
        """
        known = self._passes.get(stock)
        if known is None:
            order = [card for card in self._order if card & stock]
            last = order[-1] if order else 0
            offered = sum(order[self._draw - 1 :: self._draw]) | last
            known = self._passes[stock] = order, offered, stock if self._draw == 1 else last
        return known

    def _bonus(self, stock: Cards, in_waste: int) -> Cards:
        if in_waste % self._draw == 0:
            return 0
        order, offered, _ = self.fresh_pass(stock)
        return sum(order[in_waste - 1 :: self._draw]) & ~offered

    def unmoved(self, heads: Cards) -> Cards:
        """These heads and all hidden cards."""
        return sum(self.pile[head] for head in each(heads))

    def allows(self, position: Position, step: Step) -> bool:
        face_up, heads, up, stock, bonus = position
        uncovered, fitting = openings(face_up, heads)
        wanted, _, tops = foundations(up)
        drawable = self.fresh_pass(stock)[1] | bonus
        if step > 0:
            return bool(step & wanted & (uncovered | drawable))
        return bool(-step & fitting & (heads | tops | drawable))

    def after(self, position: Position, step: Step) -> Position:
        """The position that an allowed step leads to."""
        face_up, heads, up, stock, bonus = position
        card = abs(step)
        if card & stock:
            bonus = self._bonus(stock ^ card, self.fresh_pass(stock)[0].index(card))
            stock ^= card
        elif card & heads:
            turned, head = self.turns[card]
            face_up |= turned
            heads ^= card | head
        if step > 0:
            return face_up & ~card, heads, up | card, stock, bonus
        return face_up | card, heads, up & ~card, stock, bonus
