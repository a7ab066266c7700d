"""Proving from the columns alone that some hidden card can never be turned.

This plays an easier game, whose only state is the heads. Before each move, all
other cards may be laid out afresh in any way that the rules could hold, and
any stock card is at hand. Whatever wins the real game wins this one, so a loss
here is a proof, and it takes hundreds of states where the real one takes millions.
"""

from collections.abc import Iterator

from kabal_protocol.card_sets import ALL, KINGS, Cards, each
from kabal_protocol.moves import COLUMNS
from kabal_server.play.deals.solver.budget import Budget
from kabal_server.play.deals.solver.positions import IN_SUIT, Layout, outnumbering

_HIGHER = {card: sum(suit[at + 1 :]) for suit in IN_SUIT for at, card in enumerate(suit)}
_LOWER = {card: sum(suit[:at]) for suit in IN_SUIT for at, card in enumerate(suit)}

# A state here takes about as long as this many positions of the real game.
_COST = 10


class Deadlocks:
    def __init__(self, layout: Layout, budget: Budget) -> None:
        self._layout = layout
        self._budget = budget
        _, _, _, stock, _ = layout.start
        self._dealt = ALL ^ stock
        self._keeps_down = {head: _higher_than_any(pile) for head, pile in layout.pile.items()}
        self.known: dict[Cards, bool] = {0: False}
        """For the heads judged so far, whether they are deadlocked."""

    def holds(self, heads: Cards) -> bool:
        """Whether every position with these heads is proved lost."""
        if heads not in self.known:
            self._budget.spend(_COST)
            self.known[heads] = all(map(self.holds, self._next_heads(heads)))
        return self.known[heads]

    def _next_heads(self, heads: Cards) -> Iterator[Cards]:
        loose, kept_down = ALL, 0
        for head in each(heads):
            loose ^= self._layout.pile[head]
            kept_down |= self._keeps_down[head]
        # A dealt card that cannot be on its foundation has only the columns to be in.
        built = loose & kept_down & self._dealt
        spare = loose ^ built
        empty = COLUMNS - heads.bit_count()
        for head in each(heads):
            others = heads ^ head
            following = others | self._layout.turns[head][1]
            if self.known.get(following):
                continue
            if self._can_lie(others, built | head, spare, empty) or (
                not head & kept_down and self._can_lie(others, built, spare & ~_LOWER[head], empty)
            ):
                yield following

    def _can_lie(self, heads: Cards, built: Cards, spare: Cards, empty: int) -> bool:
        """Whether all `built` cards find a place, with help from the `spare` ones."""
        short = outnumbering(built << 4, heads | built)
        if not short:
            return (built & KINGS).bit_count() <= empty
        lowest = short & -short
        for card in (lowest, lowest << 1):
            if card & spare:
                # With this card in a column, the rest of its suit cannot be up either.
                needed = card | _HIGHER[card] & spare & self._dealt
                if self._can_lie(heads, built | needed, spare ^ needed, empty):
                    return True
        return False


def _higher_than_any(cards: Cards) -> Cards:
    higher = 0
    for card in each(cards):
        higher |= _HIGHER[card]
    return higher
