"""The table as text. Without colour, red cards are in round brackets and black in square."""

from collections.abc import Collection
from itertools import groupby

from rich.text import Text
from textual.geometry import Offset, Region, Size

from kabal_client.terminal.look import Look
from kabal_client.terminal.table.layout import Layout, Spot
from kabal_client.terminal.table.piles import CELLS, KEY_OF, STOCK, WASTE, Place
from kabal_client.terminal.widgets import key_cap
from kabal_client.wording import t
from kabal_protocol import Card, View
from kabal_protocol.cards import CARD_NAMED, SUITS
from kabal_protocol.rules import Slot

_PIPS = "♣♦♥♠"


class _Canvas:
    def __init__(self, size: Size) -> None:
        self._size = size
        self._rows = [[(" ", "")] * size.width for _ in range(size.height)]

    def write(self, corner: Offset, lines: list[str], style: str) -> None:
        for y, line in enumerate(lines, start=corner.y):
            for x, letter in enumerate(line, start=corner.x):
                if self._size.contains(x, y):
                    self._rows[y][x] = letter, style

    def text(self) -> Text:
        text = Text(no_wrap=True, overflow="crop", end="")
        for row in self._rows:
            for style, run in groupby(row, key=lambda cell: cell[1]):
                text.append("".join(letter for letter, _ in run), style)
            text.append("\n")
        return text


def picture(
    view: View,
    layout: Layout,
    look: Look,
    *,
    lit_slots: Collection[Slot] = (),
    lit_places: Collection[Place] = (),
) -> Text:
    """What is lit has been picked up, or is what a hint points at."""
    canvas = _Canvas(layout.size)
    key_corners = {place: layout.corner_of(place) for place in KEY_OF}
    for spot in layout.spots(view):
        if spot.shows == "face":
            assert spot.slot is not None
            # Side by side, two cards of one colour would melt into one without an edge.
            is_fanned = spot.place == WASTE and spot.region.offset != key_corners[WASTE]
            card, is_lit = view.faces[spot.slot], spot.slot in lit_slots
            _draw_face(canvas, spot.region, card, look, is_lit, "▏" if is_fanned else " ")
        elif spot.shows == "back":
            _draw_back(canvas, spot, look)
        else:
            _draw_cell(canvas, spot, _mark_of(spot.place, view, look))
        if spot.place == WASTE:
            key_corners[WASTE] = spot.region.offset
    for place, corner in key_corners.items():
        cap, is_lit = key_cap(KEY_OF[place]), place in lit_places
        cap = f">{cap}<" if is_lit and place != STOCK else cap
        indent = max(0, layout.card.width - len(cap)) // 2
        canvas.write(corner + Offset(indent, -1), [cap], "key" if is_lit else "soft")
    return canvas.text()


def fan(look: Look) -> Text:
    """A few cards, for decoration."""
    cards = [CARD_NAMED[name] for name in ("KS", "QH", "JC", "TD", "AS")]
    size = Size(9, 5)
    canvas = _Canvas(Size(len(cards) * (size.width + 1) - 1, size.height + 1))
    for index, card in enumerate(cards):
        region = Region(index * (size.width + 1), index % 2, *size)
        _draw_face(canvas, region, card, look, is_lit=False)
    return canvas.text()


def _draw_face(
    canvas: _Canvas, region: Region, card: Card | None, look: Look, is_lit: bool, edge: str = " "
) -> None:
    width, height = region.width - 2, region.height
    lines = [""] * height
    if card:
        pip = _pip(card.suit, look)
        index = ("10" if card[0] == "T" else card[0]) + pip
        lines[0] = index
        lines[-1] = (index if height > 3 else pip).rjust(width)
        lines[height // 2] = pip.center(width) if height > 3 else ""
    colour = "red" if card and card.red else "black"
    left, right = edge, " "
    if not look.has_colour:
        left, right = ("(", ")") if colour == "red" else ("[", "]")
        lines[-1] = "_" * width
        lines[0] = lines[0].ljust(width - 1) + ("*" if is_lit else "")
    style = f"lit-{colour}-card" if is_lit else f"{colour}-card"
    canvas.write(region.offset, [left + line.ljust(width) + right for line in lines], style)


def _draw_back(canvas: _Canvas, spot: Spot, look: Look) -> None:
    width, height = spot.region.size
    is_plain = not (look.has_colour and look.has_unicode)
    knit = "#" if is_plain else "▔"
    lines = [knit * width] * height
    if spot.place == STOCK and not is_plain:
        lines = [f" {('▴▾' * width)[row % 2 :][: width - 2]} " for row in range(height)]
        lines[height // 2] = str(spot.pile).center(width)
    elif spot.pile:
        lines[height // 2 if spot.place == STOCK else 0] = f" {spot.pile} ".center(width, knit)
    canvas.write(spot.region.offset, lines, "card-back")


def _draw_cell(canvas: _Canvas, spot: Spot, mark: str) -> None:
    width, height = spot.region.width - 2, spot.region.height
    inside = [mark if row == height // 2 else "" for row in range(1, height - 1)]
    lines = [f"╭{'─' * width}╮", *(f"│{line:^{width}}│" for line in inside), f"╰{'─' * width}╯"]
    canvas.write(spot.region.offset, lines, "cell")


def _mark_of(place: Place, view: View, look: Look) -> str:
    if place in CELLS:
        return _pip(place - CELLS.start, look)
    return "" if view.waste else t("table.spent")


def _pip(suit: int, look: Look) -> str:
    return _PIPS[suit] if look.has_unicode else SUITS[suit]
