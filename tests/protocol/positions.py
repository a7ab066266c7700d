"""Games that are set up to show one rule."""

from kabal_protocol import Game
from kabal_protocol.cards import CARDS


def game_with(*columns, stock="", **options):
    """Each column's last cards, ending with its face-up one, and the stock's first cards.

    The other slots get the rest of the deck, highest first, and so no Ace is face up by chance.
    """
    columns = [column.split() for column in columns] + [[]] * (7 - len(columns))
    named = {card for column in columns for card in column} | set(stock.split())
    rest = iter(sorted((card for card in CARDS if card not in named), key=lambda card: -card.rank))
    deck = []
    for size, column in enumerate(columns, start=1):
        deck += [next(rest) for _ in range(size - len(column))] + column
    return Game([*deck, *stock.split(), *rest], **options)


def cards(game, pile):
    return " ".join(game.faces[slot] or "??" for slot in pile)


def face_up(game, column):
    return cards(game, game.columns[column - 1][game.hidden[column - 1] :])


def table_of(game):
    piles = (*game.columns, game.stock, game.waste, *game.foundations)
    return [tuple(pile) for pile in piles], tuple(game.hidden), game.cards_up
