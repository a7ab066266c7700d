import hashlib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kabal_protocol import Game, deal, parse_deck, parse_moves
from kabal_protocol.places import Score, places_of

DECK = deal("notation")
LINE = " ".join(DECK)


def test_a_seed_always_gives_the_same_deal():
    assert " ".join(deal("kabal")) == (
        "2D 2C 3H 4S QS QD 9H 2S JD 8D KH 2H AH JC 7H 5C 4H TH 3S 5D KD 8H JS JH 6H 6D "
        "TC AD 9S AC AS 5S 4D 9D 7C 8C 3C KC 8S 9C 4C TS 5H QC 7S TD 6C KS 3D 7D QH 6S"
    )


def test_the_deal_follows_its_published_recipe():
    number = int(hashlib.sha512("kabal/1/blåbær".encode()).hexdigest(), 16)
    cards = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
    deck = []
    for left in range(52, 0, -1):
        deck.append(cards.pop(number % left))
        number //= left
    assert deal("blåbær") == deal("bla\u030abær") == deck


@pytest.mark.parametrize(
    "typed",
    [
        LINE.lower(),
        LINE.replace("T", "10"),
        LINE.translate(str.maketrans("CDHS", "♣♦♥♠")),
        LINE.replace("H", "♥\ufe0f"),
        ",".join(DECK),
        " ;\t".join(DECK),
        "\ufeff# a deck\r\n\r\n" + "  # one card\r\n".join(DECK) + "\r\n",
        "\u00a0".join(DECK),
        repr([str(card) for card in DECK]),
    ],
)
def test_a_deck_is_read_as_people_type_it(typed):
    assert parse_deck(typed) == DECK


@pytest.mark.parametrize(
    ("cards", "fault"),
    [
        (
            [*DECK[:16], DECK[0], *DECK[17:]],
            f"card 17: {DECK[0]} appears twice; {DECK[16]} is missing",
        ),
        (["1X", *DECK[1:]], f"card 1: '1X' is not a card; {DECK[0]} is missing"),
        (DECK[:51], f"a deck has 52 cards, and this has 51; {DECK[51]} is missing"),
        (
            [*DECK, DECK[3]],
            f"card 53: {DECK[3]} appears twice; a deck has 52 cards, and this has 53",
        ),
        ([], "a deck has 52 cards, and this has 0"),
    ],
)
def test_a_bad_deck_is_refused_with_the_place_and_the_cause(cards, fault):
    for read in (lambda: parse_deck(" ".join(cards)), lambda: Game(cards)):
        with pytest.raises(ValueError) as refused:
            read()
        assert str(refused.value) == fault


def test_moves_are_read_as_people_type_them():
    assert parse_moves("D, 10♥ > 3; as->f\r\nU r # over") == ["d", "TH>3", "AS>F", "u", "r"]
    with pytest.raises(ValueError, match="move 2: '9H>8' is not a move"):
        parse_moves("d 9H>8")


@given(st.text() | st.text(" ,#>-\n10AaTtKCh♥dFu\x1b\ufeff"))
@settings(max_examples=500)
def test_any_text_is_read_or_refused_in_words_that_are_safe_to_print(text):
    for read in (parse_deck, parse_moves):
        try:
            items = read(text)
        except ValueError as fault:
            assert str(fault).isprintable()
        else:
            assert read(" ".join(items)) == items


@pytest.mark.slow
def test_a_huge_text_is_refused_briefly():
    for text in (" " * 1_000_000 + "x", "-" * 1_000_000, "AS " * 300_000):
        with suppress(ValueError):
            parse_moves(text)
        with pytest.raises(ValueError) as refused:
            parse_deck(text)
        assert len(str(refused.value)) < 300


def test_places_go_by_cards_then_time_and_exact_ties_share():
    scores = [Score(52, 900), Score(0, None), Score(30, 5), Score(52, 900), Score(30, 6)]
    assert places_of(scores) == [1, None, 3, 1, 4]
