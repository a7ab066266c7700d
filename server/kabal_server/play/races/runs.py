"""One seat's moves with their times, and how they are stored while a race is on."""

import struct
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from kabal_protocol import Game, View
from kabal_protocol.wire.shapes import Standing

# A move's notation, padded with spaces; its playing time; and the credit and what is owed by then.
# commit.lua writes the same twelve bytes.
_ENTRY = struct.Struct(">4sIHH")


@dataclass(frozen=True, slots=True)
class Run:
    moves: Sequence[str] = ()
    times_ms: Sequence[int] = ()
    """Playing time: since the start, less the credit."""
    credits_ms: Sequence[int] = ()
    """What had been taken off by each move, for a slow link. Empty if nothing was."""
    owed_ms: int = 0
    """`Waits.owed_ms` at the last move, for whichever socket plays on."""

    @classmethod
    def unpack(cls, stored: bytes | None) -> Self:
        if not stored:
            return cls([], [])
        padded, times, credits, owed = zip(*_ENTRY.iter_unpack(stored), strict=True)
        moves = [move.rstrip().decode() for move in padded]
        return cls(moves, [*times], [*credits] if credits[-1] else (), owed[-1])

    def pack(self) -> bytes:
        """For a bot or a ghost, which has no link."""
        entries = zip(self.moves, self.times_ms, strict=True)
        return b"".join(_ENTRY.pack(move.ljust(4).encode(), ms, 0, 0) for move, ms in entries)

    def delayed(self, by_ms: int) -> "Run":
        return Run(self.moves, [ms + by_ms for ms in self.times_ms])

    def before(self, time_ms: int) -> "Run":
        count = bisect_left(self.times_ms, time_ms)
        return Run(self.moves[:count], self.times_ms[:count], self.credits_ms[:count])

    @property
    def clock_ms(self) -> int:
        """When the last move was stored, by the race's clock."""
        return sum(self.times_ms[-1:]) + sum(self.credits_ms[-1:])

    def standings(self, seat: int, game: Game) -> Iterator[tuple[int, Standing]]:
        """The seat's standing before any move and after each, with the time, on a fresh game."""
        most_up_ms = 0
        yield 0, standing_of(seat, game, most_up_ms)
        for move, time_ms in zip(self.moves, self.times_ms, strict=True):
            most_up = game.most_up
            game.play(move)
            if game.most_up > most_up:
                most_up_ms = time_ms
            yield time_ms, standing_of(seat, game, most_up_ms)


def standing_of(seat: int, game: View, most_up_ms: int) -> Standing:
    fields = seat, game.cards_up, sum(game.hidden), len(game.record), game.most_up, most_up_ms
    return tuple.__new__(Standing, fields)  # Twice as fast as calling it, for every move.
