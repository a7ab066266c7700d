"""What a program passes to a `Player`, checked before it is sent."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from pydantic import ValidationError

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.typed import link_in
from kabal_protocol.wire.frames import first_fault
from kabal_protocol.wire.lenient import Model
from kabal_protocol.wire.shapes import Rules

Deck = str | Sequence[str]


def checked(kind: type[Model], fields: dict[str, Any]) -> Model:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        raise Refused(Reason.BAD_MESSAGE, first_fault(error)) from None


def known_rules(rules: dict[str, Any]) -> dict[str, Any]:
    if unknown := rules.keys() - Rules.model_fields.keys():
        raise TypeError(f"no such rule: {', '.join(sorted(unknown))}")
    return rules


def check_offered(draw: object, features: Sequence[str]) -> None:
    """A server passes over a rule that it does not know, and would deal draw three."""
    if draw == 1 and "draw_one" not in features:
        raise Refused(Reason.UPGRADE_FOR_DRAW_ONE, "this server has only draw three")


def deal_choice(seed: str | None, deck: Deck | None) -> dict[str, str]:
    if seed is not None and deck is not None:
        raise Refused(Reason.BAD_MESSAGE, "give a seed or a deck, not both")
    if deck is not None:
        return {"source": "deck", "text": deck if isinstance(deck, str) else " ".join(deck)}
    return {} if seed is None else {"source": "seed", "text": seed}


def id_in(given: str) -> str:
    """A group's or a challenge's, from itself or from its link."""
    return urlsplit(link_in(given)).path.rstrip("/").rpartition("/")[2]
