"""Deals from other programs are read right, or refused with the cause."""

import json
import random
import re
import textwrap

import pytest

from kabal_protocol import deal, parse_deck
from kabal_protocol.bad_deck import BadDeck
from kabal_protocol.decks import read_decks
from tests.support.deck_formats import (
    columns,
    digits,
    pysol,
    solver_picture,
    solvitaire,
    stock_first,
)

A, B, C = (deal(f"other programs {n}") for n in range(3))
LINE = " ".join(A)


def marked(text, first=0):
    """As Klondike-Solver prints it, with this many cards drawn."""
    return re.sub(rf"(Talon:(?: ..){{{first}}})(.*)", r"\1 ==>\2 <==", text)


READ = {
    "PySol": pysol(A),
    "PySol with its foundations": "Foundations: H-0 C-0 D-0 S-0\n" + pysol(A, before=": "),
    "PySol with empty piles": f"Waste:\nFoundations: H0 C0 D0 S0\n{pysol(A)}\nFreecells:",
    "PySol with tens": pysol(A).replace("T", "10").replace("10alon", "Talon"),
    "PySol on one line": pysol(A).replace("\n", " "),
    "PySol with the talon last": "\n".join([*pysol(A).split("\n")[1:], pysol(A).split("\n")[0]]),
    "PySol with a solver's marks": marked(pysol(A)),
    "no spaces": "".join(A),
    "no spaces in a pile": "\n".join("".join(pile) for pile in (*columns(A), A[28:])),
    "a heading that counts": f"Game 1\n{LINE}",
    "Solvitaire": solvitaire(A),
    "Solvitaire, indented": solvitaire(A, indent=2),
    "lonelybot": solvitaire(A, marked=True, waste=[], foundation=[[], [], [], []]),
    "Solvitaire among a program's output": f"Seed 7\nDeal: {solvitaire(A)}\nSolved in 3 ms",
    "digits": digits(A),
    "digits with a comment": f"# game 12\r\n{digits(A)}\r\n",
    "digits in threes": " ".join(textwrap.wrap(digits(A), 3)),
    "digits, wrapped": "\n".join(textwrap.wrap(digits(A), 70)),
    "digits in JSON": json.dumps({"deck": digits(A)}),
    "our piles as lists": json.dumps([*columns(A), A[28:]]),
    "our order, wrapped at 72": textwrap.fill(LINE, 72),
    "a card a cell": ",".join(f"c{n}" for n in range(1, 53)) + "\n" + ",".join(A),
}
REFUSED = {
    "stock first": (stock_first(A), "other_order"),
    "stock first, on one line": (stock_first(A, " | "), "other_order"),
    "stock first, in JSON": (json.dumps([A[28:], *columns(A)]), "other_order"),
    "stock first, a card a line": ("\n".join(["Stock", *A[28:], *A[:28]]), "other_order"),
    "a spreadsheet's columns moved": (
        ",".join(f"card{n}" for n in range(52, 0, -1)) + "\n" + ",".join(reversed(A)),
        "other_order",
    ),
    "PySol without its marks": (re.sub("[<>]", "", pysol(A)), "other_order"),
    "PySol without its label": (pysol(A).removeprefix("Talon:"), "hidden_marks"),
    "a solver's picture": (solver_picture(A, "-"), "solver_layout"),
    "a solver's picture without its marks": (solver_picture(A), "solver_layout"),
    "Solvitaire without its braces": (solvitaire(A, indent=1)[1:-1], "other_order"),
    "Solvitaire as Python prints it": (repr(json.loads(solvitaire(A))), "bad_json"),
    "Solvitaire upside down": (
        solvitaire(A).replace(f'"{A[2]}"'.replace("T", "10"), f'"{A[2].lower()}"'),
        "hidden_marks",
    ),
    "Solvitaire with other piles": ('{"tableau piles": [["AS"]], "stock": []}', "pile_sizes"),
    "Solvitaire in play": (solvitaire(A, waste=["AS"]), "game_begun"),
    "PySol in play": (pysol(A).replace(f" {A[-1]}\n", f"\nWaste: {A[-1]}\n"), "game_begun"),
    "a solver's marks after a draw": (marked(pysol(A), 3), "game_begun"),
    "stock first, with no spaces": ("Stock: " + stock_first(A).replace(" ", ""), "other_order"),
    "a game number before a deck": (f"Game: 1234\n{LINE}", "game_number"),
    "too few digits": (digits(A)[1:], "digit_count"),
    "digits that are no card": ("145" + digits(A)[3:], "not_a_card"),
    "a game number": ("1234567890", "game_number"),
    "a game number in words": ("Game #12345", "game_number"),
    "a Green Felt link": ("https://greenfelt.net/klondike3?game=4242", "game_number"),
    "cards by name": ("\n".join(f"{n % 13 + 1} of clubs" for n in range(52)), "unknown_notation"),
    "two decks": (f"{LINE}\n{pysol(B)}", "many_decks"),
    "a deck and a half": (" ".join(A + B[:18]), "card_twice"),
}


@pytest.mark.parametrize("form", READ)
def test_a_known_format_is_read_as_the_same_deal(form):
    assert parse_deck(READ[form]) == A


@pytest.mark.parametrize("form", REFUSED)
def test_what_is_not_sure_is_refused_with_the_cause(form):
    text, code = REFUSED[form]
    with pytest.raises(BadDeck) as bad:
        parse_deck(text)
    assert bad.value.causes[0].code == code


def test_digits_are_dealt_row_by_row():
    """Against figures worked out by hand, since `digits` could share a mistake with the reader."""
    deck = parse_deck("".join(f"{rank:02}{suit}" for suit in range(1, 5) for rank in range(1, 14)))
    assert columns(deck)[:3] == [["AC"], ["2C", "8C"], ["3C", "9C", "AD"]]
    assert (deck[27], deck[28], deck[51]) == ("2H", "3H", "KS")


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_one_file_may_mix_the_formats(between):
    text = between.join([pysol(A), digits(B), solvitaire(C), LINE, digits(C), pysol(B)])
    assert [reading.deck for reading in read_decks(text)] == [A, B, C, A, C, B]


@pytest.mark.parametrize(
    "unreadable",
    [
        "Game: 1",
        "Game #1234",
        "https://greenfelt.net/klondike3?game=4242",
        " ".join(map(str, random.Random(1).sample(range(52), 52))),
        " ".join(["???"] * 52),
        ", ".join(["Ace of spades"] * 52),
        digits(B)[:-1],
        '{"seed": 1}',
    ],
    ids=lambda text: text[:12],
)
def test_unreadable_decks_round_a_good_one_are_each_named(unreadable):
    first, good, last = read_decks(f"{unreadable}\n{LINE}\n{unreadable}\n")
    assert (first.line, good, last.line) == (1, (2, A), 3)
    assert type(first.deck) is type(last.deck) is BadDeck


def test_a_damaged_deal_is_read_as_itself_or_refused_in_words_that_are_safe_to_print():
    chance = random.Random(13)
    junk = [*' \n\r\t,;:<>[]{}"#-0179AThs\0\x1b٣²', "\\ud800", "Talon:", "null", "8:", "1e999"]
    forms = [pysol(A), solvitaire(A, marked=True), digits(A), LINE]
    outcomes = {"read": 0, "refused": 0}
    for _ in range(1500):
        text = chance.choice(forms)
        for _ in range(chance.choice([1, 1, 2, 8])):
            at = chance.randrange(len(text) + 1)
            end = at + chance.choice([0, 1, 1, 4, 60])
            text = text[:at] + chance.choice(["", *junk]) + text[end:]
        try:
            assert parse_deck(text) == A, text
            outcomes["read"] += 1
        except BadDeck as bad:
            assert str(bad).isprintable()
            outcomes["refused"] += 1
    assert min(outcomes.values()) > 25


@pytest.mark.parametrize("piece", ["[", "{", '{"', "{\n", "[1]\n", "<", "1", "123 ", "8:\n", "a "])
def test_a_long_run_of_one_thing_is_refused(piece):
    with pytest.raises(BadDeck):
        parse_deck(piece * 10_000)
