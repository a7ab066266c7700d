"""Why a text is not a deck."""

from kabal_protocol.causes import Cause

_OUR_ORDER = "write column 1 to column 7, each from its deepest card, and then the stock"

DECK_FAULTS = {
    "not_a_card": "card {place}: {text} is not a card",
    "card_twice": "card {place}: {card} appears twice",
    "card_count": "a deck has 52 cards, and this has {count}",
    "card_missing": "{card} is missing",
    "cards_missing": "{cards} are missing",
    "no_cards": "there are no cards here; a deck is 52 cards such as AS 7H TD",
    "many_decks": "this holds {count} decks; give one",
    "unknown_notation": "this may be a deck, but not in a notation that Kabal reads; "
    "write cards such as AS 7H TD, or put # before a comment",
    "other_order": f"these cards seem to be in another order; {_OUR_ORDER}",
    "hidden_marks": "the cards marked as hidden are not where PySol or Solvitaire has them; "
    "paste the deal just as the program wrote it",
    "solver_layout": "this looks like Klondike-Solver's picture of the table, which has each "
    f"column's face-up card first; give the deal's 156 digits, or {_OUR_ORDER}",
    "digit_count": "Klondike-Solver writes a deal as 156 digits, and this has {count}",
    "pile_sizes": "a Solvitaire deal has tableau piles of 1 to 7 cards and a stock of 24",
    "game_begun": "cards have been played in this game; give the deal as it was at the start",
    "game_number": "this looks like a game number, which only the program that made it can "
    "shuffle, as in Green Felt or PySol; give the deal's 52 cards",
    "bad_json": "this is not valid JSON: {why}",
    "json_too_deep": "this JSON is nested too deeply",
    "json_without_deck": 'this JSON object has no "deck"',
    "deck_secret": '"deck" is null; a race keeps its deck secret while its deal can still be '
    "played for rank",
}
"""In English for a programmer. Players get the same codes' words from `wording/*/causes.json`."""


class BadDeck(ValueError):
    def __init__(self, *causes: Cause) -> None:
        super().__init__(*causes)
        self.causes = causes

    def __str__(self) -> str:
        return "; ".join(DECK_FAULTS[cause.code].format_map(cause.values) for cause in self.causes)
