"""A hint in the player's language. Every card in it comes from the player's own view."""

from rich.text import Text

from kabal_client.wording import t, t_or
from kabal_protocol import Move, View
from kabal_protocol.cards import CARD_NAMED
from kabal_protocol.moves import FOUNDATION, MOVE_NAMED
from kabal_protocol.wire.shapes import Hint


def hint_in_words(hint: Hint, view: View) -> Text:
    what = _instruction(MOVE_NAMED[hint.move], view)
    return Text.assemble((what, "strong"), " ", _purpose(hint))


def _instruction(move: Move, view: View) -> str:
    if move.card is None:
        return t("hints.draw" if view.stock else "hints.turn_over")
    card = _named(move.card)
    if move.target == FOUNDATION:
        return t("hints.put_up", card=card)
    if column := view.columns[move.target]:
        return t("hints.put_on", card=card, other=_named(view.faces[column[-1]]))
    return t("hints.put_in_empty", card=card)


def _purpose(hint: Hint) -> str:
    """A server of another version may give only the tip."""
    return t_or(f"hints.why_{hint.why}", t_or(f"tips.{hint.tip}", ""), card=_named(hint.card))


def _named(card: str | None) -> str:
    if card is None or card not in CARD_NAMED:
        return t("table.turning")
    return t("table.card", rank=t(f"table.rank_{card[0]}"), suit=t(f"table.suit_{card[1]}"))
