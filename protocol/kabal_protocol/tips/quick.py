"""A quick player who follows the tips as a person does: card by card, and never twice alike."""

from collections.abc import Iterator
from random import Random

from kabal_protocol.card_sets import KINGS
from kabal_protocol.rules import View
from kabal_protocol.tips.advice import DRAW_HINT, finishing_hints, hints_for
from kabal_protocol.tips.hints import way_forward
from kabal_protocol.tips.position import (
    Position,
    Step,
    after_draw,
    hidden_under,
    needless,
    openings,
    position_of,
    steps,
    top_of_waste,
)
from kabal_protocol.wire.shapes import Hint

_WHIM = 3.0
"""The most that chance adds to a step's appeal, so that close choices go either way."""
_TAKES_AN_IDLE_CARD = 0.85
"""How often the player takes a waste card that fits but opens nothing."""


def quick_player(view: View, rng: Random, overlooks: float = 0.0) -> Iterator[Hint]:
    """Moves until the game is won or stuck. Play each on `view` before asking for the next.

    The player does not remember the stock, and misses each step with the
    chance `overlooks`. Only after a whole pass in vain does it look harder.
    """
    idle_draws, position = 0, position_of(view)
    while not view.won:
        if finish := finishing_hints(view):
            yield from finish
            return
        if step := _pick(view, position, rng, overlooks):
            way = [step]
        elif position.pile and idle_draws <= len(position.pile) // view.draw + 1:
            idle_draws += 1
            yield DRAW_HINT
            position = after_draw(position, view)
            continue
        elif not (way := way_forward(position)):
            return
        idle_draws = 0
        for step in way:
            yield from hints_for(view, position, step, to_turn=bool(step.card & position.covering))
            position = step.after
        position = position_of(view)


def _pick(view: View, position: Position, rng: Random, overlooks: float) -> Step | None:
    noticed = [
        (appeal + _WHIM * rng.random(), step)
        for step in steps(position, top_of_waste(view))
        if (appeal := _appeal(view, position, step, rng)) and rng.random() >= overlooks
    ]
    return max(noticed)[1] if noticed else None


def _appeal(view: View, position: Position, step: Step, rng: Random) -> float:
    """How much the tips favour a step; 0 when they advise against it."""
    card, goes_up, after = step
    if card & position.up:
        return 0
    if goes_up and card & needless(position.up):
        return 30 if card & position.shown else 10
    if card & position.covering:
        return 20 + hidden_under(view)[card]
    rising, landing = openings(after)
    if (rising | landing) & after.covering:
        return 10
    if card & position.shown:
        top = top_of_waste(view)
        rose, landed = openings(position)
        makes_room = top & (rising | landing) & ~(rose | landed)
        return 5 if makes_room and (goes_up or top & KINGS) else 0
    return 1 if rng.random() < _TAKES_AN_IDLE_CARD else 0
