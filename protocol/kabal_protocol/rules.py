"""Klondike. The server judges with this module, and clients predict with it.

A deal is 52 slots, numbered in the deck's order. Piles hold slots, and a slot
gets a face only when the player turns it. So the rules run on what a player
knows, and no refusal can depend on a card that the player has not seen.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from kabal_protocol.cards import ACE, CARD_NAMED, CARDS, KING, SUITS, Card
from kabal_protocol.decks import parse_deck
from kabal_protocol.moves import COLUMNS, DRAW, FOUNDATION, MOVE_NAMED, UNDO, Move, move_of
from kabal_protocol.notation import check_deck, parse_move
from kabal_protocol.reasons import IllegalMove, Reason

Slot = int
Pile = list[Slot]
Draw = Literal[1, 3]
"""How many cards a draw turns."""

FIRST_STOCK_SLOT = 28

# Where a slot lies, besides a column (0 to 6) and FOUNDATION.
_STOCK_OR_WASTE = FOUNDATION + 1
_DEALT_TO = bytes(
    [column for column in range(COLUMNS) for _ in range(column + 1)]
    + [_STOCK_OR_WASTE] * (len(CARDS) - FIRST_STOCK_SLOT)
)
_UNSEEN = _DRAWN = 255


class View:
    """A game as its player knows it: the moves made, and the cards turned so far.

    Every pile lists its slots from the bottom to the top. A card stays known
    after an undo or a restart has turned it face down again.
    """

    __slots__ = (
        "_lies_in",
        "_slot_of",
        "_steps_back",
        "cards_up",
        "columns",
        "draw",
        "faces",
        "foundations",
        "hidden",
        "most_up",
        "record",
        "seen",
        "stock",
        "undo_allowed",
        "waste",
    )

    def __init__(
        self,
        cards: Iterable[tuple[Slot, str]] = (),
        record: Iterable[str] = (),
        *,
        undo: bool = True,
        draw: Draw = 3,
    ) -> None:
        if repr(draw) not in ("1", "3"):  # True and 1.0 are equal to 1.
            raise ValueError(f"a draw turns 1 or 3 cards, not {draw!r}")
        self.undo_allowed = undo
        self.draw = draw
        self.record: list[Move] = []
        self.faces: list[Card | None] = [None] * len(CARDS)
        self.seen: list[Slot] = []
        """The slots that have a face, in the order in which they were learnt."""
        self.most_up = 0
        """The most cards that were on the foundations at any moment."""
        self._slot_of = bytearray([_UNSEEN] * len(CARDS))
        self.learn(cards)
        self._lay_out()
        for move in record:
            self.play(move)

    @property
    def won(self) -> bool:
        return self.cards_up == len(CARDS)

    @property
    def can_undo(self) -> bool:
        return self.undo_allowed and bool(self._steps_back)

    def learn(self, cards: Iterable[tuple[Slot, str]]) -> None:
        """Give faces to slots, as an acknowledgement or a snapshot tells them."""
        for slot, name in cards:
            if self.faces[slot] is None:
                self._give_face(slot, CARD_NAMED[name])

    def cards_seen(self, since: int = 0) -> list[tuple[Slot, Card]]:
        """The known cards with their slots, leaving out the first `since` learnt."""
        return [(slot, card) for slot in self.seen[since:] if (card := self.faces[slot])]

    def view(self) -> "View":
        """A separate copy that holds only what the player knows."""
        return View(self.cards_seen(), self.record, undo=self.undo_allowed, draw=self.draw)

    def legal_moves(self) -> list[Move]:
        """Every draw and card move that may be played now. Undo and restart are not listed."""
        moves = [DRAW] if self.stock or self.waste else []
        tops = [pile[-1] for pile in (self.waste, *self.foundations) if pile]
        face_up = [
            slot
            for column, hidden in zip(self.columns, self.hidden, strict=True)
            for slot in column[hidden:]
        ]
        for slot in tops + face_up:
            if card := self.faces[slot]:
                moves += [
                    move_of(card, target)
                    for target in (FOUNDATION, *range(COLUMNS))
                    if self._fault_in_moving(slot, card, target) is None
                ]
        return moves

    def play(self, move: str) -> None:
        """Play a move, or raise IllegalMove and change nothing."""
        move = MOVE_NAMED.get(move) or _read(move)
        if card := move.card:
            self._move_card(card, move.target)
        elif move is DRAW:
            self._draw()
        elif move is UNDO:
            self._undo()
        else:
            self._lay_out()
        self.record.append(move)

    def _lay_out(self) -> None:
        starts = [size * (size - 1) // 2 for size in range(1, COLUMNS + 2)]
        self.columns = [list(range(starts[n], starts[n + 1])) for n in range(COLUMNS)]
        self.hidden = list(range(COLUMNS))
        """How many cards lie face down in each column."""
        self.stock = list(reversed(range(FIRST_STOCK_SLOT, len(CARDS))))
        self.waste: Pile = []
        self.foundations: list[Pile] = [[] for _ in SUITS]
        self.cards_up = 0
        self._lies_in = bytearray(_DEALT_TO)
        # Three bytes a move, as a node keeps thousands of games: the card, where it came from
        # and whether it turned a hidden card; or for a draw, _DRAWN and how many.
        self._steps_back = bytearray()
        self._turn([column[-1] for column in self.columns])

    def _turn(self, slots: Sequence[Slot]) -> None:
        """These slots have come face up. A view must wait to be told their faces."""

    def _give_face(self, slot: Slot, card: Card) -> None:
        self.faces[slot] = card
        self._slot_of[card.number] = slot
        self.seen.append(slot)

    def _draw(self) -> None:
        drawn = self.stock[: -self.draw - 1 : -1]
        if drawn:
            del self.stock[-self.draw :]
            self.waste += drawn
            self._turn(drawn)
        elif self.waste:
            self.stock, self.waste = self.waste[::-1], []
        else:
            raise IllegalMove(Reason.NOTHING_TO_DRAW)
        self._steps_back.extend((_DRAWN, len(drawn), False))

    def _move_card(self, card: Card, target: int) -> None:
        slot = self._slot_of[card.number]
        if slot == _UNSEEN:
            raise IllegalMove(Reason.CARD_NOT_SEEN)
        if fault := self._fault_in_moving(slot, card, target):
            raise IllegalMove(fault)
        source = self._lies_in[slot]
        left = self._carry(card, target)
        turns = source < COLUMNS and 0 < len(left) == self.hidden[source]
        if turns:
            self.hidden[source] -= 1
            self._turn(left[-1:])
        self._steps_back.extend((card.number, source, turns))

    def _fault_in_moving(self, slot: Slot, card: Card, target: int) -> Reason | None:
        source = self._lies_in[slot]
        pile = self._pile(source, card)
        on_top = bool(pile) and pile[-1] == slot
        if not on_top and (source >= COLUMNS or pile.index(slot) < self.hidden[source]):
            return Reason.CARD_COVERED
        if source == target:
            return Reason.ALREADY_THERE
        if target == FOUNDATION:
            return self._fault_in_going_up(card) if on_top else Reason.CARD_COVERED
        return self._fault_in_landing(card, self.columns[target])

    def _fault_in_going_up(self, card: Card) -> Reason | None:
        wanted = len(self.foundations[card.suit]) + 1
        if card.rank == wanted:
            return None
        if wanted == ACE:
            return Reason.FOUNDATION_STARTS_WITH_ACE
        return Reason.FOUNDATION_RISES_BY_ONE

    def _fault_in_landing(self, card: Card, column: Pile) -> Reason | None:
        if not column:
            return None if card.rank == KING else Reason.ONLY_KING_ON_EMPTY_COLUMN
        last = self.faces[column[-1]]
        if last is None:
            return Reason.CARD_NOT_SEEN
        return None if card.builds_on(last) else Reason.NEEDS_OTHER_COLOUR_ONE_HIGHER

    def _carry(self, card: Card, target: int) -> Pile:
        """Move a card and all that lie on it, unchecked. Returns the pile that it left."""
        slot = self._slot_of[card.number]
        source = self._lies_in[slot]
        left = self._pile(source, card)
        start = left.index(slot)
        run = left[start:]
        del left[start:]
        self._pile(target, card).extend(run)
        for carried in run:
            self._lies_in[carried] = target
        if target == FOUNDATION:
            self.cards_up += 1
            self.most_up = max(self.most_up, self.cards_up)
        elif source == FOUNDATION:
            self.cards_up -= 1
        return left

    def _pile(self, place: int, card: Card) -> Pile:
        if place < COLUMNS:
            return self.columns[place]
        return self.foundations[card.suit] if place == FOUNDATION else self.waste

    def _undo(self) -> None:
        if not self.undo_allowed:
            raise IllegalMove(Reason.UNDO_OFF)
        if not self._steps_back:
            raise IllegalMove(Reason.NOTHING_TO_UNDO)
        card, source, turned = self._steps_back[-3:]
        del self._steps_back[-3:]
        if card != _DRAWN:
            self._carry(CARDS[card], source)
            if turned:
                self.hidden[source] += 1
        elif drawn := source:
            self.stock += self.waste[: -drawn - 1 : -1]
            del self.waste[-drawn:]
        else:
            self.stock, self.waste = [], self.stock[::-1]


class Game(View):
    """A game with its whole deck, which gives each slot its face as the player turns it."""

    __slots__ = ("_deck",)

    def __init__(
        self, deck: Iterable[str], record: Iterable[str] = (), *, undo: bool = True, draw: Draw = 3
    ) -> None:
        self._deck = parse_deck(deck) if isinstance(deck, str) else check_deck(deck)
        super().__init__((), record, undo=undo, draw=draw)

    def _turn(self, slots: Sequence[Slot]) -> None:
        for slot in slots:
            if self.faces[slot] is None:
                self._give_face(slot, self._deck[slot])


def _read(text: str) -> Move:
    try:
        return parse_move(text)
    except ValueError as fault:
        raise IllegalMove(Reason.UNREADABLE_MOVE, str(fault)) from None
