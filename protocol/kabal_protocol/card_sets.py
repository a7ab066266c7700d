"""Sets of cards as integers, for the searches behind hints and the solver.

A rank takes four bits, twins (same rank, same colour) are neighbours, and the
colours swap places from rank to rank. So the two cards that may lie on a card
are always four bits below it.
"""

from collections.abc import Iterator

from kabal_protocol.cards import CARDS, KING

Cards = int
"""A set of cards. A single card is the set that holds it alone."""

BIT_OF = {
    card: 1 << (4 * (card.rank - 1) + 2 * ((card.rank + card.red) % 2) + card.suit // 2)
    for card in CARDS
}
CARD_OF = {bit: card for card, bit in BIT_OF.items()}
ALL = sum(CARD_OF)
KINGS = sum(BIT_OF[card] for card in CARDS if card.rank == KING)
FIRST_TWINS = ALL // 3


def each(cards: Cards) -> Iterator[Cards]:
    """The single cards of a set, lowest rank first."""
    while cards:
        card = cards & -cards
        cards ^= card
        yield card
