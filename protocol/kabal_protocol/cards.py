"""The 52 cards."""

from typing import Self

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 1, 13


class Card(str):
    """A card, equal to its notation: `TH` is the Ten of hearts.

    Being a string lets a card go into a frame or a file as it is. Take cards
    from `CARDS` or `CARD_NAMED`, so that each exists once.
    """

    __slots__ = ("number", "rank", "red", "suit")

    number: int
    """The card's place in `CARDS`."""
    rank: int
    """1 for an Ace to 13 for a King."""
    suit: int
    """An index into `SUITS`."""
    red: bool

    def __new__(cls, name: str) -> Self:
        card = super().__new__(cls, name)
        card.rank = RANKS.index(name[0]) + 1
        card.suit = SUITS.index(name[1])
        card.red = name[1] in "DH"
        card.number = card.suit * KING + card.rank - 1
        return card

    def builds_on(self, other: "Card") -> bool:
        """Whether this card may lie on `other` in a column."""
        return other.rank == self.rank + 1 and other.red != self.red


CARDS = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
CARD_NAMED: dict[str, Card] = {card: card for card in CARDS}
