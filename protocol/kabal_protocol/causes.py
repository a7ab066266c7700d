"""What exactly was wrong with something that a player typed."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Cause:
    """Finer than a refusal's reason. Clients word it by its code, with its values filled in."""

    code: str
    """Names the fault, such as `card_twice`."""
    values: dict[str, str | int] = field(default_factory=dict)
    """What to fill in, such as `{"place": 17, "card": "7H"}`."""
