"""From a seed to a deck, and the promise that a deal was fixed in advance."""

import hashlib
import unicodedata

from kabal_protocol.cards import CARDS, Card


def deal(seed: str) -> list[Card]:
    """The deck for a seed. This is deal version 1, and it never changes.

    The hash is read as a number in a mixed radix, so the result depends on no
    language's random generator, and 512 bits reach all 52! orders evenly.
    """
    number = int.from_bytes(hashlib.sha512(b"kabal/1/" + _bytes_of(seed)).digest())
    cards = list(CARDS)
    deck = []
    while cards:
        number, pick = divmod(number, len(cards))
        deck.append(cards.pop(pick))
    return deck


def commitment_to(secret: str) -> str:
    """What players get before a race, for its seed or its pasted deck's line."""
    return hashlib.sha256(_bytes_of(secret)).hexdigest()


def _bytes_of(text: str) -> bytes:
    return unicodedata.normalize("NFC", text).encode()
