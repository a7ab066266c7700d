"""Checking an ended race from its replay alone, trusting no server."""

import re
from itertools import pairwise

from kabal_protocol.api.races import EndedRace, RecordedResult
from kabal_protocol.deals import commitment_to, deal
from kabal_protocol.moves import RESTART, UNDO
from kabal_protocol.notation import check_deck
from kabal_protocol.places import Score, places_of, play_out
from kabal_protocol.reasons import IllegalMove
from kabal_protocol.rules import Game


def verify_race(race: EndedRace) -> None:
    """Raise ValueError with the first fault."""
    deck = _verified_deck(race)
    if sorted(result.seat for result in race.results) != list(range(len(race.results))):
        raise ValueError("results: a seat is missing or is listed twice")
    if not race.results:
        raise ValueError("results: there are none")
    deadline = max(result.opens_ms for result in race.results) + 1000 * race.rules.time_limit
    scores = []
    for result in race.results:
        try:
            scores.append(_verified_score(result, Game(deck, undo=race.rules.undo), deadline))
        except ValueError as fault:
            raise ValueError(f"{_who(result)}: {fault}") from None
    _verify_places(race.results, places_of(scores))


def _verified_deck(race: EndedRace) -> list[str]:
    if race.deck is None:
        raise ValueError("the deal was still secret when this was saved: save it again tomorrow")
    try:
        deck: list[str] = [*check_deck(race.deck)]
    except ValueError as fault:
        raise ValueError(f"deck: {fault}") from None
    if race.seed is None:
        if commitment_to(" ".join(deck)) != race.commitment:
            raise ValueError("commitment: the deck is not the one that was promised")
    elif commitment_to(race.seed) != race.commitment:
        raise ValueError("commitment: the seed is not the one that was promised")
    elif deal(race.seed) != deck:
        raise ValueError("deck: it is not the deal of the seed, and so breaks the commitment")
    if race.unranked is None and not re.fullmatch("[0-9a-f]{32}", race.seed or ""):
        raise ValueError("seed: a ranked race has a seed of 32 hex digits")
    return deck


def _verified_score(result: RecordedResult, game: Game, deadline: int) -> Score:
    record, times = result.record, result.times_ms
    if record is None or times is None:
        raise ValueError("the record is missing")
    if len(record) != len(times):
        raise ValueError(f"the record has {len(record)} moves, but {len(times)} times")
    try:
        score = play_out(game, record, times)
    except IllegalMove as fault:
        number = len(game.record) + 1
        raise ValueError(
            f"move {number}, {record[number - 1][:20]!r}, is illegal ({fault.reason})"
        ) from None

    for number, (before, time_ms) in enumerate(pairwise([max(0, result.opens_ms), *times]), 1):
        if time_ms < before:
            earlier = "the start" if number == 1 else "the move before it"
            raise ValueError(f"times out of order: move {number} is earlier than {earlier}")
        if time_ms >= deadline:
            raise ValueError(f"times: move {number} is after the deadline")

    won = score.cards == len(game.faces)
    given = {
        "won": won,
        "cards": score.cards,
        "time_ms": score.time_ms,
        "moves": len(record),
        "undos": game.record.count(UNDO),
        "restarts": game.record.count(RESTART),
    }
    for name, value in given.items():
        if getattr(result, name) != value:
            raise ValueError(
                f"the result has {name} = {getattr(result, name)}, but the record gives {value}"
            )
    if won != (result.finish == "won"):
        raise ValueError(f"the result has finish = {result.finish}, which the record does not give")
    return score


def _verify_places(results: list[RecordedResult], places: list[int | None]) -> None:
    for result, place in zip(results, places, strict=True):
        if result.place != place:
            raise ValueError(
                f"{_who(result)}: the result has place {result.place}, but the records give {place}"
            )
    if places != sorted(places, key=lambda place: (place is None, place)):
        raise ValueError("places: the results are not listed best first")


def _who(result: RecordedResult) -> str:
    # repr spells out control characters, so that a forged name is safe in a terminal.
    return f"{result.name[:50]!r} in seat {result.seat}"
