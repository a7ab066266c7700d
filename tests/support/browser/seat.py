"""A browser seated at a stacked deal, with an ear on its socket."""

import msgpack
from playwright.async_api import expect

from kabal_protocol import Game
from kabal_protocol.cards import CARDS
from tests.support.browser.table_hands import Hands, as_drawn
from tests.support.servers import eventually

MOUSE = {"viewport": {"width": 900, "height": 620}, "has_touch": False}
MOVING = {"reduced_motion": "no-preference"}


def stacked(columns=(), stock=""):
    """A deck from each column's top cards, face-up one first, and the stock as it is drawn."""
    chosen = dict(enumerate(stock.split(), start=28))
    for number, column in enumerate(columns, start=1):
        last = number * (number + 1) // 2 - 1
        chosen |= {last - depth: card for depth, card in enumerate(column.split())}
    rest = [str(card) for card in CARDS if card not in chosen.values()]
    return [chosen.get(slot) or rest.pop() for slot in range(52)]


RUN = ["KS", "QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H", "AS"]
LONGEST_COLUMN = (
    stacked([*RUN[1:7], "KS"], " ".join(f"{n}C {n}D {RUN[n + 5]}" for n in range(2, 8))),
    " ".join([f"{card}>7" for card in RUN[1:7]] + [f"d {card}>7" for card in RUN[7:]]),
)
"""A deck, and the line that lays the whole `RUN` on the six hidden cards of the last column."""


class Seat(Hands):
    def __init__(self, page, deck, earlier):
        super().__init__(page)
        self.deck = deck
        self._earlier = earlier
        self._sent = {}
        self._acknowledged = len(earlier)
        page.on("websocket", self._listen)

    def card(self, name):
        return self.table.locator(f'[data-card="{name}"]')

    async def has_played(self, line):
        """The server has stored just these moves from the page, and the table shows their end."""
        last = len(self._earlier) + len(line.split())
        await eventually(lambda: self._acknowledged >= last, f"{line} to be stored")
        await self.wait_for_moves(last)
        assert " ".join(self._sent.values()) == line
        assert await self.read() == as_drawn(Game(self.deck, self._earlier + line.split()))

    async def has_won_by(self, line):
        """The server has stored a win that follows this line until the game finished by itself."""

        def stored():
            sent = list(self._sent.values())
            won = Game(self.deck, self._earlier + sent).won
            return won and self._acknowledged == len(self._earlier) + len(sent) and sent

        sent = await eventually(stored, "the win to be stored")
        own = next((n for n, move in enumerate(line) if sent[n : n + 1] != [move]), len(line))
        assert not any(Game(self.deck, self._earlier + sent[:own]).hidden)

    async def reaches_every_card_of(self, run):
        for above, card in enumerate(reversed(run), start=1):
            await self.lift(card, "column-5")
            await expect(self.table.locator("[data-lie=dragged]")).to_have_count(above)
            await self.let_go()

    async def make_patient(self):
        """However slow the machine, no notice fades, and no face or connection is given up."""
        await self.page.evaluate("""const later = setTimeout;
            window.setTimeout = (work, ms = 0) => ms < 1000 ? later(work, ms) : 0; 0""")

    async def come_to_rest(self):
        await self.page.wait_for_function(
            "table => !table.getAnimations({subtree: true}).length",
            arg=await self.table.element_handle(),
        )

    def _listen(self, socket):
        socket.on("framesent", self._hear)
        socket.on("framereceived", self._hear)

    def _hear(self, frame):
        message = msgpack.unpackb(frame)
        if message["type"] == "move":
            self._sent[message["number"]] = message["move"]
        elif message["type"] == "ack":
            self._acknowledged = message["number"]
