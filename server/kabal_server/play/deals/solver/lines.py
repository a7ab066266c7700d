"""From the search's steps to a line of moves that a person can follow."""

from collections.abc import Sequence

from kabal_protocol.card_sets import CARD_OF
from kabal_protocol.cards import KING, Card
from kabal_protocol.moves import DRAW, FOUNDATION, Move, move_of
from kabal_protocol.rules import Game
from kabal_server.play.deals.solver.positions import Layout, Position, Step

_DRAWS_IN_TWO_PASSES = 50


def shorten(layout: Layout, steps: list[Step]) -> list[Step]:
    """Drop detours: wherever a card moves twice, see whether once or never will do."""
    steps = list(steps)
    positions = [layout.start]
    for step in steps:
        positions.append(layout.after(positions[-1], step))
    # Backwards, because a late detour is often the only reason for an earlier one.
    for first in reversed(range(len(steps))):
        step = steps[first]
        if -step not in steps[first + 1 :]:
            continue
        second = steps.index(-step, first)
        between, rest = steps[first + 1 : second], steps[second + 1 :]
        before = positions[first]
        _, heads, _, stock, _ = before
        if abs(step) & (heads | stock):
            shortcuts = [[*between, -step], [-step, *between]]
        else:
            shortcuts = [between]
        for shortcut in shortcuts:
            if _allows(layout, before, shortcut + rest):
                steps[first:] = shortcut + rest
                break
    return steps


def nearest_first(layout: Layout, steps: list[Step], in_waste: int) -> list[Step]:
    """The same steps with far fewer draws. Only draw one lets the stock be taken in any order."""
    position, waiting, taken = layout.start, list(steps), []
    while waiting:
        _, _, _, stock, _ = position
        order = layout.fresh_pass(stock)[0]
        # The waste's top card needs no draw, and the one under it needs the most.
        draws = {card: (at + 1 - in_waste) % (len(order) + 1) for at, card in enumerate(order)}
        by_draws = sorted(waiting, key=lambda step: draws.get(abs(step), 0))
        step = next(it for it in by_draws if _can_go_first(layout, position, it, waiting))
        if abs(step) & stock:
            in_waste = order.index(abs(step))
        position = layout.after(position, step)
        waiting.remove(step)
        taken.append(step)
    return taken


def _can_go_first(layout: Layout, position: Position, step: Step, steps: list[Step]) -> bool:
    overtaken = steps[: steps.index(step)]
    return -step not in overtaken and _allows(layout, position, [step, *overtaken])


def _allows(layout: Layout, position: Position, steps: list[Step]) -> bool:
    for step in steps:
        if not layout.allows(position, step):
            return False
        position = layout.after(position, step)
    return True


def play_out(deck: Sequence[Card], game: Game, steps: list[Step]) -> list[Move]:
    """Play `steps` in `game`, with the draws and the hops between twins that they leave out."""
    start = len(game.record)
    slot_of = {card: slot for slot, card in enumerate(deck)}
    for step in steps:
        card = CARD_OF[abs(step)]
        slot = slot_of[card]
        if slot in game.stock or slot in game.waste:
            # A card that two passes do not bring is left for the rules to refuse.
            for _ in range(_DRAWS_IN_TWO_PASSES):
                if game.waste[-1:] == [slot]:
                    break
                game.play(DRAW)
        if step < 0:
            game.play(_to_column(deck, game, card))
            continue
        for column in game.columns:
            if slot in column[:-1]:
                game.play(_to_column(deck, game, deck[column[column.index(slot) + 1]]))
        game.play(move_of(card, FOUNDATION))
    return game.record[start:]


def _to_column(deck: Sequence[Card], game: Game, card: Card) -> Move:
    fits = [
        card.builds_on(deck[column[-1]]) if column else card.rank == KING for column in game.columns
    ]
    return move_of(card, fits.index(True))
