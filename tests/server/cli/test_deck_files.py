import json

import pytest

from kabal_protocol import deal
from kabal_server.cli.deck_files import BadDeckFile, read_decks

A, B, C = DECKS = [deal(seed) for seed in "abc"]


def line(deck, between=" "):
    return between.join(deck)


def piles(deck):
    return [line(deck[n * (n - 1) // 2 : n * (n + 1) // 2]) for n in range(1, 8)] + [
        line(deck[28:])
    ]


def faults(text):
    with pytest.raises(BadDeckFile) as bad:
        read_decks(text.encode())
    return list(bad.value.args)


ONE_DECK = {
    "a line": line(A),
    "a card a line": line(A, "\n"),
    "a pile a line, double spaced": "\n\n".join(piles(A)),
    "labelled piles": "\n".join(f"Pile {n}: {pile}" for n, pile in enumerate(piles(A), start=1)),
    "numbered cards": "\n".join(f"{n}. {card}" for n, card in enumerate(A, start=1)),
    "typed": line(A, ", ").replace("T", "10").replace("H", "♥").lower(),
    "comments": f"# AS was late: 2 moves\n{line(A)} # not KD\n",
    "a title that holds a card's name": f"Saved as deck 2\n{line(A)}",
    "terminal colours": f"\x1b[31m{line(A)}\x1b[0m",
    "markdown": f"```\n`{line(A)}`\n```",
    "a Python list": repr(A),
    "a JSON list": json.dumps(A, indent=2),
    "a saved race": json.dumps({"format": 1, "results": [{"record": ["AS>F"]}], "deck": A}),
}
THREE_DECKS = {
    "one a line": "\n".join(map(line, DECKS)),
    "blocks": "\n\n".join("\n".join(piles(deck)) for deck in DECKS),
    "headed blocks": "\n".join(f"Deck {n}\n" + "\n".join(piles(DECKS[n])) for n in range(3)),
    "no boundaries": line(A + B + C, "\n"),
    "a spreadsheet": "id;deck;by\n" + "\n".join(f"{n};{line(DECKS[n])};Jo" for n in range(3)),
    "JSON lines": "\n".join(json.dumps({"id": 1, "deck": line(deck)}) for deck in DECKS),
    "JSON lists": json.dumps(DECKS),
    "JSON strings": json.dumps({"decks": list(map(line, DECKS))}, indent=1),
}


@pytest.mark.parametrize("form", ONE_DECK)
def test_one_deck_is_read_in_any_ordinary_form(form):
    assert read_decks(ONE_DECK[form].encode()) == [A]


@pytest.mark.parametrize("form", THREE_DECKS)
def test_many_decks_are_read_in_order(form):
    assert read_decks(THREE_DECKS[form].encode()) == DECKS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_ordinary_encoding_and_line_end_will_do(encoding, line_end):
    text = line_end.join(["# Kløver på bånn", line(A), line(B), ""])
    assert read_decks(text.encode(encoding)) == [A, B]


def test_a_fault_is_given_with_its_line_place_and_cause():
    text = "# mine\n" + "\n".join(piles([*A[:16], A[0], *A[17:]]))
    assert faults(text) == [f"line 7: card 17: {A[0]} appears twice; {A[16]} is missing"]


def test_a_slip_on_a_line_of_its_own_is_not_taken_for_a_heading():
    assert faults(line([*A[:9], "1H", *A[10:]], "\n"))[0].startswith("line 10: card 10: '1H'")


@pytest.mark.parametrize(("between", "at"), [(" ", 3), ("\n", 54)])
def test_a_short_deck_spoils_no_other(between, at):
    text = "\n\n".join(line(deck, between) for deck in (A, B[1:], C))
    cause = f"a deck has 52 cards, and this has 51; {B[0]} is missing"
    assert faults(text) == [f"line {at}, deck 2: {cause}"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# nothing\n", "no cards"),
        (f"1,{line(A)}\n2,lost\n3,{line(C)}", "line 2, deck 2: a deck has 52 cards"),
        ('{"deck": null}', "still be played for rank"),
        ('{"seed": "a"}', 'no "deck"'),
        ('{"deck":\n["AS",', "line 2: this is not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("\n".join([f"Stock: {line(A[28:])}", *piles(A)[:7]]), "another order"),
        ("\n".join(reversed(piles(A))), "another order"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_wrong_or_doubtful_is_refused_with_the_cause(text, cause):
    (fault,) = faults(text)
    assert cause in fault
