"""Decks whose cards are spelled out in lines of text, among headings, labels and numbering."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from kabal_protocol.cards import CARDS
from kabal_protocol.decks.draft import ABOUT_A_DECK, IN_STOCK, Draft, Label, Word, refused
from kabal_protocol.decks.layouts import draft_of
from kabal_protocol.notation import card_named, items_of

_LABEL = re.compile(r"^[^:#]*:")
_LABEL_END = r"""\s*([:,;=\t"]|$|(?=\w[CDHS]\b))"""
_PILE_LABELS: dict[Label, re.Pattern[str]] = {
    "stock": re.compile(r"\W*(stock|kortstokk)" + _LABEL_END, re.I),
    "talon": re.compile(r"\W*talon" + _LABEL_END, re.I),
    "played": re.compile(r"\W*(waste|foundations?|avfall|grunnmur)" + _LABEL_END, re.I),
}
_HIDDEN = re.compile(r"< ?([^\s<>]{2,4}) ?>")
_STOCK_MARK = re.compile(r"==+>|<==+")
"""Klondike-Solver's, round the cards that are not drawn yet."""
_CARD = re.compile(r"(?:10|[2-9ATJQK])[CDHS]")
_UNSPACED = re.compile(rf"(?:{_CARD.pattern})+")
# A card, or a slip of the finger that should be reported and not passed over.
_CARD_LIKE = re.compile(r"\d{1,2}[A-Za-z]|[A-Za-z][A-Za-z\d]")
_NUMBERED_ROW = re.compile(r"\d+[,;\t]")
_SOLVITAIRE = re.compile("tableau.piles", re.I)
"""Outside its JSON, where its stock may still be the other way round."""
_EIGHTH_PILE = re.compile(r"\W*8\s*:")
_SIGN_OF_A_CARD = re.compile(
    r"\d+|[\U0001f0a1-\U0001f0de]|club|diamond|heart|spade|kløver|ruter|hjerter|spar", re.I
)
_COLUMN_HEADING = re.compile(r"[^\W\d]{3,}\W?\d.*")
_COUNTING = [*range(len(CARDS))], [*range(1, len(CARDS) + 1)]


def read_lines(lines: list[str]) -> list[Draft]:
    pictures, lines = _take_solver_pictures(lines)
    rows = [*_rows_of(lines)]
    groups = _grouped(rows)
    drafts = [draft_of(words, lines[words[0].line - 1 : words[-1].line]) for words in groups]
    passed_over = ["" if row else line for line, row in zip(lines, rows, strict=True)]
    if any(map(_has_headings_out_of_order, passed_over)) or any(map(_SOLVITAIRE.search, lines)):
        drafts = [refused(draft.line, "other_order") for draft in drafts]
    unread = {at: refused(at, "unknown_notation") for at in _unread_decks(passed_over)}
    if all(words[0].line == words[-1].line for words in groups):
        # Passing over a table's row that has no deck would shift every later answer.
        for at, line in enumerate(passed_over, start=1):
            if _NUMBERED_ROW.match(line) and not _is_headings(items_of(line)):
                unread.setdefault(at, Draft(at))
    return [*pictures, *drafts, *unread.values()]


def _take_solver_pictures(lines: list[str]) -> tuple[list[Draft], list[str]]:
    """Klondike-Solver numbers the columns 1 to 7 and the stock 8, and lists a column downwards."""
    drafts, rest = [], [*lines]
    for at, line in enumerate(lines):
        if at >= 7 and _EIGHTH_PILE.match(line) and len(_cards_on(line)) == IN_STOCK:
            first = [n for n in range(max(0, at - 20), at) if rest[n].strip()][-7:] or [at]
            drafts.append(refused(first[0] + 1, "solver_layout"))
            rest[first[0] : at + 1] = [""] * (at + 1 - first[0])
    return drafts, rest


def _rows_of(lines: list[str]) -> Iterator[list[Word]]:
    label: Label = ""
    for at, line in enumerate(lines, start=1):
        items = _cards_on(line)
        own = next((name for name, start in _PILE_LABELS.items() if start.match(line)), None)
        if own == "talon" and "==>" in line and _cards_on(line.partition("==>")[0]):
            own = "played"
        if own == "played" and not any(map(_is_card, items)):
            own, items = "", []
        label = label if own is None else own  # A label on a line of its own waits for its cards.
        row = [Word(at, item.removeprefix("<"), item.startswith("<")) for item in items]
        if row:
            row[0], label = row[0]._replace(label=label), ""
        yield row


def _cards_on(line: str) -> list[str]:
    """A line's words from its first card to its last, with `<` before a hidden one."""
    line = _HIDDEN.sub(r" <\1 ", _STOCK_MARK.sub(" ", line))
    items = _words_in(line)
    if label := _LABEL.match(line):
        after = _words_in(line[label.end() :])
        if sum(map(_is_card, after)) * 2 >= sum(map(_is_card, items)):
            items = after
    items = [word for item in items if (word := item.strip(".*`"))]
    cards = sum(map(_is_card, items))
    # "Saved as deck 2" holds the Ace of spades, but more that is prose.
    if cards < sum(item.isalpha() and len(item) > 2 for item in items) or _is_headings(items):
        return []
    if len(exact := _span(items, _is_card)) == len(CARDS):
        return exact
    return _span(items, lambda item: _is_card(item) or _CARD_LIKE.fullmatch(item))


def _words_in(text: str) -> list[str]:
    """Also where no space parts the cards."""
    runs = (_CARD.findall(it) if _UNSPACED.fullmatch(it) else [it] for it in items_of(text))
    return [word for run in runs for word in run]


def _span(items: list[str], counts: Callable[[str], object]) -> list[str]:
    places = [at for at, item in enumerate(items) if counts(item)]
    return items[places[0] : places[-1] + 1] if places else []


def _is_card(item: str) -> bool:
    return card_named(item.removeprefix("<")) is not None


def _is_headings(items: list[str]) -> bool:
    """Whether they head a spreadsheet that has a card in each column."""
    if len(items) < len(CARDS) or _is_card(items[len(items) // 2]):
        return False
    named = sum(bool(_COLUMN_HEADING.fullmatch(item)) for item in items)
    return named >= len(CARDS) or _numbers_in(items) in _COUNTING


def _has_headings_out_of_order(line: str) -> bool:
    numbers = _numbers_in(items := items_of(line))
    return _is_headings(items) and sorted(numbers) in _COUNTING and numbers not in _COUNTING


def _numbers_in(items: list[str]) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,2}", " ".join(items))][-len(CARDS) :]


def _grouped(rows: list[list[Word]]) -> list[list[Word]]:
    """Split at the boundaries that give decks, so that a short one spoils no other."""
    words = [word for row in rows for word in row]
    size = len(CARDS)
    in_turn = [words[start : start + size] for start in range(0, len(words), size)]
    if all(len({card_named(word.text) for word in group} - {None}) == size for group in in_turn):
        return in_turn
    blocks = [[word for row in block for word in row] for _, block in groupby(rows, key=bool)]
    for candidate in ([words], rows, blocks):
        groups = [group for group in candidate if group]
        if sum(len(group) in ABOUT_A_DECK for group in groups) * 2 >= len(groups):
            return groups
    return in_turn


def _unread_decks(passed_over: list[str]) -> Iterator[int]:
    """The first lines of what has no cards that we know, and yet is too like a deck to ignore."""
    rows = enumerate(([] if _is_headings(row) else row for row in map(items_of, passed_over)), 1)
    for _, run in groupby(rows, key=lambda row: bool(row[1])):
        block = [*run]
        if whole_lines := [at for at, items in block if _is_like_a_deck(items)]:
            yield from whole_lines
        elif _is_like_a_deck([item for _, items in block for item in items]):
            yield block[0][0]


def _is_like_a_deck(items: list[str]) -> bool:
    has_a_word_a_card = len(items) == len(CARDS) and len({*map(len, items)}) <= 3
    return has_a_word_a_card or len(_SIGN_OF_A_CARD.findall(" ".join(items))) >= 30
