"""A deal as the server holds it. It is secret, so its cards are left out of its repr."""

from dataclasses import dataclass, field
from typing import Self

from kabal_protocol import deal
from kabal_protocol.deals import commitment_to
from kabal_protocol.wire.shapes import Difficulty


@dataclass(frozen=True, slots=True, kw_only=True)
class Deal:
    seed: str | None = field(repr=False)
    """None for a pasted deck."""
    line: str = field(repr=False)
    difficulty: Difficulty = "any"

    @classmethod
    def of_seed(cls, seed: str, difficulty: Difficulty = "any") -> Self:
        return cls(seed=seed, line=" ".join(deal(seed)), difficulty=difficulty)

    @property
    def deck(self) -> list[str]:
        return self.line.split()

    @property
    def commitment(self) -> str:
        return commitment_to(self.line if self.seed is None else self.seed)
