"""Plays on the page's table as a person does, and reads it as it is drawn."""

import asyncio
import math
import time

from playwright.async_api import Page

from kabal_protocol import Card, View
from kabal_protocol.cards import KING
from tests.support.servers import PATIENCE

TABLE = ".table-top[role=application]"
COLUMNS = [f"column-{number}" for number in range(1, 8)]
CELLS = [f"foundation-{number}" for number in range(1, 5)]

_READ = """(table, withFaces) => !(withFaces && table.querySelector("[data-awaited]")) && [
    +table.dataset.moves,
    [...table.querySelectorAll(".table-card")]
        .map(({dataset}) => `${dataset.index} ${dataset.pile} ${dataset.card ?? ""}`).join(),
]"""

# The table may be won, or have given way to the results, while we wait for anything else.
# One script that waits in the page costs a fraction of Playwright's `wait_for_function`.
_UNLESS_OVER = """async argument => {{
    const deadline = performance.now() + {patience} * 1000;
    while (performance.now() < deadline) {{
        const table = document.querySelector("{table}");
        if (!table || "won" in table.dataset) return null;
        const value = ({condition})(table, argument);
        if (value) return value;
        await new Promise(resolve => setTimeout(resolve, 10));
    }}
    throw new Error(`gave up waiting, with the argument ${{argument}}`);
}}"""

_BOX = "(table, selector) => table.querySelector(selector)?.getBoundingClientRect().toJSON()"

# The middle of as much of a card as shows: the next in its pile covers its foot or its right side.
_GRIP = """(table, name) => {
    const card = table.querySelector(`[data-card="${name}"]`);
    if (!card) return false;
    const {pile, index} = card.dataset;
    const next = table.querySelector(`[data-pile="${pile}"][data-index="${+index + 1}"]`);
    if (card.getAnimations().length || next?.getAnimations().length) return false;
    const [own, cover] = [card, next].map(each => each?.getBoundingClientRect());
    const right = cover?.left > own.left ? cover.left : own.right;
    const bottom = cover?.top > own.top ? cover.top : own.bottom;
    const grip = [(own.left + right) / 2, (own.top + bottom) / 2];
    return card === document.elementFromPoint(...grip) && grip;
}"""

SECONDS_A_CLICK = 1 / 3
"""A fast player's pace. Two clicks on one spot at twice this pace are a double click."""


def as_drawn(view: View):
    """What `Hands.read` gives for this position, with the foundations in the order of suits."""

    def faces(slots, hidden=0):
        return [None] * hidden + [view.faces[slot] for slot in slots[hidden:]]

    return {
        "stock": [None] * len(view.stock),
        "waste": faces(view.waste),
        "foundations": [faces(pile) for pile in view.foundations if pile],
        "columns": list(map(faces, view.columns, view.hidden)),
    }


class Hands:
    """Real input only: fingers where the page has a touch screen, and else the mouse.

    Each way of playing takes a move in notation, and returns once it is drawn.
    """

    def __init__(self, page: Page):
        self.page = page
        self.table = page.locator(TABLE)
        self._touches = None
        self._last_tap = ((0, 0), 0.0)
        self._over = False

    async def wait_for_deal(self):
        dealt = f"{TABLE}:not([data-locked], [data-won], [data-dealing]) [data-card]"
        await self.page.locator(dealt).first.wait_for()

    async def wait_for_moves(self, count):
        await self._wait("(table, count) => +table.dataset.moves >= count", count)

    async def wait_for_faces(self):
        await self._wait("table => !table.querySelector('[data-awaited]')")

    async def moves(self):
        """How many moves are drawn, or None when the game is over."""
        counted = await self._wait("table => [+table.dataset.moves]")
        return counted and counted[0]

    async def piles(self):
        """Every pile by its name, bottom first, with None for a card that shows its back."""
        return (await self._look(with_faces=False))[1]

    async def read(self):
        """The table in the shape of `as_drawn`, once every turned card shows its face."""
        _, piles = await self._look()
        return {
            "stock": piles["stock"],
            "waste": piles["waste"],
            "foundations": sorted(piles[cell] for cell in CELLS if piles[cell]),
            "columns": [piles[column] for column in COLUMNS],
        }

    async def play_line(self, line, by=None):
        """Plays until the line ends or the game finishes by itself. `by` is a way of playing."""
        for move in line.split() if isinstance(line, str) else line:
            await (by or self.tap_or_drag)(move)
            if self._over:
                return

    async def tap_or_drag(self, move):
        """Taps where a tap gives this move, and drags where it would not."""
        tapping_does = move == "d" or move[-1] == "F"
        tapping_does = tapping_does or move[-1] == _tap_target(move[:2], (await self._look())[1])
        await (self.tap if tapping_does else self.drag)(move)

    async def tap(self, move):
        """Taps the stock for `d`, and else the move's card, wherever that sends it."""
        before = await self.moves()
        if point := await (self.middle("stock") if move == "d" else self.grip(move[:2])):
            if move != "d":
                await self.keep_pace(point)
            await self.tap_at(point)
            await self._wait_for_more_than(before)

    async def drag(self, move, to=None, shift=0.0):
        """Drags the move's card to its target, or to the pile named `to`. `d` is a tap."""
        if move == "d":
            await self.tap(move)
            return
        before = await self.moves()
        if await self.lift(move[:2], to or _pile_named(move[-1]), shift):
            await self.let_go()
            await self._wait_for_more_than(before)

    async def type(self, move):
        """By keyboard alone. `u` is Z."""
        before, piles = await self._look()
        if keys := _keys_for(move, piles):
            for key in keys:
                await self.press(key)
            await self._wait_for_more_than(before)

    async def press(self, keys):
        for key in keys.split():
            await self.page.keyboard.press(key)

    async def grip(self, card):
        """The middle of what shows of a card, once it lies still. None when the game is over."""
        return await self._wait(_GRIP, card)

    async def keep_pace(self, point):
        """No person taps one spot twice as fast as a script can, except to double-click."""
        last, at = self._last_tap
        if math.dist(point, last) < 20:
            await asyncio.sleep(at + SECONDS_A_CLICK - time.monotonic())

    async def middle(self, pile):
        box = await self.box(pile)
        return box and (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    async def box(self, pile):
        return await self._wait(_BOX, f"[name={pile}]")

    async def tap_at(self, point):
        await self.point("down", point)
        self._last_tap = (point, time.monotonic())
        await self.point("up")

    async def lift(self, card, over, shift=0.0):
        """Holds a card squarely over a pile, or `shift` card widths to the right of that."""
        grip, box = await self.grip(card), await self.box(over)
        home = await self._wait(_BOX, f'[data-card="{card}"]')
        if not home:
            return False
        x = grip[0] + box["x"] - home["x"] + shift * home["width"]
        y = grip[1] + box["bottom"] - home["bottom"]
        await self.point("down", grip)
        await self.point("move", ((grip[0] + x) / 2, (grip[1] + y) / 2))
        await self.point("move", (x, y))
        return True

    async def let_go(self):
        await self.point("up")

    async def point(self, action, point=None):
        """One step of a finger or the mouse: `down`, `move` or `up`."""
        if self._touches is None:
            touch = await self.page.evaluate("navigator.maxTouchPoints > 0")
            self._touches = touch and await self.page.context.new_cdp_session(self.page)
        if self._touches:
            kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[action]
            points = [{"x": point[0], "y": point[1]}] if point else []
            await self._touches.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
            )
            return
        if point:
            await self.page.mouse.move(*point)
        if action != "move":
            await (self.page.mouse.down if action == "down" else self.page.mouse.up)()

    async def _look(self, with_faces=True):
        """The number of moves and the piles. The cards come as one text, which travels fastest."""
        piles = {name: [] for name in ("stock", "waste", *CELLS, *COLUMNS)}
        moves, drawn = await self._wait(_READ, with_faces) or (None, "")
        cards = [card.split(" ") for card in drawn.split(",") if card]
        for _, pile, card in sorted(cards, key=lambda card: int(card[0])):
            piles[pile].append(card or None)
        return moves, piles

    async def _wait_for_more_than(self, moves):
        if moves is not None:
            await self.wait_for_moves(moves + 1)

    async def _wait(self, condition, argument=None):
        """The condition's value once it holds, or None when the game is over."""
        script = _UNLESS_OVER.format(table=TABLE, condition=condition, patience=PATIENCE)
        value = await self.page.evaluate(script, argument)
        self._over = value is None
        return value


def _pile_named(target):
    return CELLS[0] if target == "F" else f"column-{target}"


def _tap_target(name, piles):
    card = Card(name)
    up = [up for cell in CELLS for up in piles[cell] if up[1] == name[1]]
    if card.rank == len(up) + 1 and any(pile[-1:] == [name] for pile in piles.values()):
        return "F"
    if card.rank == KING and any(piles[column][:1] == [name] for column in COLUMNS):
        return None
    for column in COLUMNS:
        last = piles[column][-1:]
        if card.builds_on(Card(last[0])) if last else card.rank == KING:
            return column[-1]
    return None


def _keys_for(move, piles):
    if move in ("d", "u"):
        return ["Space" if move == "d" else "z"]
    source = next((name for name, cards in piles.items() if move[:2] in cards), None)
    if source in CELLS:
        started = [cell for cell in CELLS if piles[cell]]
        return ["f"] * (started.index(source) + 1) + [move[-1]]
    return source and ["w" if source == "waste" else source[-1], move[-1].lower()]
