"""The words of posts and previews. Each has its own language, so none is set for the process."""

import json
import unicodedata
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

from kabal_protocol.api.chats import ChatLanguage
from kabal_protocol.cards import CARDS
from kabal_protocol.wire.shapes import Rules


@dataclass(frozen=True, slots=True)
class Words:
    language: ChatLanguage

    def __call__(self, key: str, **values: object) -> str:
        """The text with its placeholders filled. A count of 1 takes `key_one`."""
        texts = _catalogue(self.language)
        text = (values.get("count") == 1 and texts.get(f"{key}_one")) or texts[key]
        return text.format(**{name: isolated(str(value)) for name, value in values.items()})

    def name(self, name: str) -> str:
        return name or self("deleted")

    def day(self, day: date) -> str:
        weekday, month = self("weekdays").split(), self("months").split()
        return self("day", weekday=weekday[day.weekday()], day=day.day, month=month[day.month - 1])

    def under(self, rules: Rules | None, line: str) -> str:
        """Draw three goes without saying."""
        return f"{line} {self('draw_one')}" if rules and rules.draw == 1 else line

    def result(self, cards: int, time_ms: int | None) -> str:
        if cards < len(CARDS) or time_ms is None:
            return self("cards_up", count=cards)
        minutes, seconds = divmod(time_ms // 1000, 60)
        return self("won_in", time=f"{minutes}:{seconds:02}")


def isolated(text: str) -> str:
    """A name that runs from the right would otherwise swap places with the score beside it."""
    runs_from_right = {"R", "AL", "AN"} & {*map(unicodedata.bidirectional, text)}
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}" if runs_from_right else text


@cache
def _catalogue(language: ChatLanguage) -> dict[str, str]:
    file = Path(__file__).parent / "wording" / f"{language}.json"
    texts: dict[str, str] = json.loads(file.read_bytes())
    return texts
