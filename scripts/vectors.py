"""Writes the vectors that hold the page's port of the rules to the Python one.

    python scripts/vectors.py

A vector is a game, and for each question a digest of Python's answers at all of
its positions. client/web/src/game/rules/vectors.test.ts asks the port the same.
"""

import hashlib
import json
import random
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from kabal_protocol import Card, Game, IllegalMove, View, deal
from kabal_protocol.cards import CARDS
from kabal_protocol.moves import DRAW, FOUNDATION, RESTART, UNDO, move_of
from kabal_protocol.progress import share_done
from kabal_protocol.rules import Draw
from kabal_protocol.tips.finish import finishing_moves, safe_moves_up
from kabal_protocol.tips.stuck import is_stuck

VECTORS = Path(__file__).parent.parent / "client/web/src/game/rules/vectors.json"
GAMES: dict[Draw, int] = {3: 48, 1: 24}
LONGEST_GAME = 200
MOST_STUCK_POSITIONS = 12
CARDS_TRIED = 3


def table(view: View) -> list[str]:
    piles = [*view.columns, *view.foundations, view.stock, view.waste, view.hidden]
    counts = [view.cards_up, view.most_up, int(view.can_undo), int(view.won)]
    faces = [card or "?" for card in view.faces]
    return [",".join(map(str, items)) for items in (*piles, counts, faces)]


def refusals(view: View) -> list[str]:
    """The reasons against undoing, drawing and every move of a few cards, taken in turn."""
    first = len(view.record) * CARDS_TRIED
    cards = [CARDS[n % len(CARDS)] for n in range(first, first + CARDS_TRIED)]
    moves = [move_of(card, target) for card in cards for target in range(FOUNDATION + 1)]
    allowed = {*view.legal_moves(), *([UNDO] if view.can_undo else [])}
    reasons = []
    for move in (DRAW, UNDO, "9H>8", *moves):
        if move not in allowed:
            try:
                view.play(move)
            except IllegalMove as refusal:
                reasons.append(str(refusal.reason))
    return reasons


QUESTIONS: dict[str, Callable[[View], list[str]]] = {
    "table": table,
    "legal": lambda view: [*view.legal_moves()],
    "refusals": refusals,
    "finishing": lambda view: [*(finishing_moves(view) or [])],
    "safe": lambda view: [*safe_moves_up(view)],
    "stuck": lambda view: ["stuck"] if is_stuck(view) else [],
    "lane": lambda view: [str(int(1e6 * share_done(view.cards_up, sum(view.hidden))))],
}


def deck_for(number: int, chance: random.Random) -> list[Card]:
    """Every other deck has its low cards on top, so that careless play reaches an ending."""
    deck = deal(f"vector {number}")
    if number % 2:
        deck.sort(key=lambda card: -card.rank + 7 * chance.random())
        deck[28:] = chance.sample(deck[28:], 24)
    return deck


def choose(view: View, chance: random.Random) -> str | None:
    """Mostly a move that gets somewhere, and now and then any move at all."""
    legal = view.legal_moves()
    luck = chance.random()
    if luck < 0.002:
        return RESTART
    if view.can_undo and (luck < 0.05 or not legal):
        return UNDO
    heads = [column[n] for column, n in zip(view.columns, view.hidden, strict=True) if n]
    freeing = {view.faces[slot] for slot in heads + view.waste[-1:]}
    useful = [move for move in legal if move.card and move.card in freeing]
    if luck < 0.3 or not any(view.hidden):
        useful += [move for move in legal if move.target == FOUNDATION]
    if luck > 0.9 or not useful:
        useful = [DRAW] if luck <= 0.9 and DRAW in legal else legal
    return chance.choice(useful) if useful else None


def vector(number: int, draw: Draw, met: Counter[str]) -> dict[str, object]:
    """One game. Its player is told the turned cards only after every `lag` moves."""
    chance = random.Random(number)
    deck, undo, lag = deck_for(number, chance), number % 5 > 0, 1 if number % 3 else 3
    game = Game(deck, undo=undo, draw=draw)
    view = game.view()
    answers: dict[str, list[str]] = {name: [] for name in QUESTIONS}
    while len(view.record) < LONGEST_GAME and not view.won and (move := choose(view, chance)):
        game.play(move)
        view.play(move)
        if len(view.record) % lag == 0:
            view.learn(game.cards_seen())
        for name, ask in QUESTIONS.items():
            answer = ask(view)
            answers[name].append(" ".join(answer))
            met[name] += bool(answer)
            if ask is refusals:
                met.update(set(answer))
        if answers["stuck"].count("stuck") == MOST_STUCK_POSITIONS:
            break
    digests = {
        name: hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]
        for name, lines in answers.items()
    }
    set_up = {"deck": " ".join(deck), "undo": undo, "draw": draw, "lag": lag}
    return {**set_up, "moves": " ".join(view.record), **digests}


def vectors() -> str:
    """The file's text. `met` counts how often each answer and reason came up under each rule."""
    met = {draw: Counter[str]() for draw in GAMES}
    games = ",\n".join(
        json.dumps(vector(number, draw, met[draw]))
        for draw, count in GAMES.items()
        for number in range(count)
    )
    return f'{{"met": {json.dumps(met, sort_keys=True)},\n"games": [\n{games}\n]}}\n'


if __name__ == "__main__":
    VECTORS.write_text(vectors())
