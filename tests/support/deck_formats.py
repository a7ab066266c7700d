"""A deal as other programs write it, and as people leave it when they tidy that up."""

import json


def columns(deck):
    return [deck[n * (n - 1) // 2 : n * (n + 1) // 2] for n in range(1, 8)]


def pysol(deck, before=""):
    rows = [" ".join([*(f"<{card}>" for card in pile[:-1]), pile[-1]]) for pile in columns(deck)]
    return "\n".join([f"Talon: {' '.join(deck[28:])}", *(before + row for row in rows)])


def solvitaire(deck, *, marked=False, indent=None, **others):
    piles = [
        [*(card[0] + card[1].lower() if marked else card for card in pile[:-1]), pile[-1]]
        for pile in columns(deck)
    ]
    deal = {"tableau piles": piles, "stock": deck[:27:-1], **others}
    return json.dumps(deal, indent=indent).replace('"T', '"10')


def digits(deck):
    rows = [pile[row] for row in range(7) for pile in columns(deck)[row:]]
    numbers = [("A23456789TJQK".index(r) + 1, "CDHS".index(s) + 1) for r, s in rows + deck[28:]]
    return "".join(f"{rank:02}{suit}" for rank, suit in numbers)


def solver_picture(deck, mark=""):
    piles = [f" {mark}".join(reversed(pile)) for pile in columns(deck)]
    rows = ["", *piles, " ".join(deck[28:]), "", "", "", ""]
    return "\n".join(f"{number:2}: {row}" for number, row in enumerate(rows))


def stock_first(deck, between="\n"):
    return between.join(" ".join(pile) for pile in (deck[28:], *columns(deck)))
