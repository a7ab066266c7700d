"""The strongest tips player: it learns the stock by heart and plans over its order."""

from collections.abc import Iterator

from kabal_protocol.rules import View
from kabal_protocol.tips.advice import DRAW_HINT, finishing_hints, hints_for
from kabal_protocol.tips.hints import needless_step, way_forward, way_to_turn
from kabal_protocol.tips.position import hidden_under, position_of
from kabal_protocol.wire.shapes import Hint


def strong_player(view: View, budget: int = 1000) -> Iterator[Hint]:
    """Moves until the game is won or stuck. Play each on `view` before asking for the next."""
    while not view.won:
        if finish := finishing_hints(view):
            yield from finish
            return
        position = position_of(view)
        to_turn = False
        if step := needless_step(position):
            way = [step]
        elif 0 in position.pile:
            yield DRAW_HINT
            continue
        elif way := way_to_turn(position, hidden_under(view), budget):
            to_turn = True
        elif not (way := way_forward(position)):
            return
        for step in way:
            yield from hints_for(view, position, step, to_turn=to_turn)
            position = step.after
