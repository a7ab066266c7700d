"""Checking an ended race from its replay alone, trusting no server."""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from pydantic import BaseModel

from kabal_protocol.api.races import EndedRace
from kabal_protocol.credit import MOST_A_WAIT_MS, MOST_PERCENT, most_credit
from kabal_protocol.deals import commitment_to, deal
from kabal_protocol.moves import RESTART, UNDO
from kabal_protocol.notation import check_deck
from kabal_protocol.places import Score, credit_in, places_of, play_out
from kabal_protocol.reasons import IllegalMove
from kabal_protocol.rules import Game
from kabal_protocol.wire.shapes import LONGEST_TIME_LIMIT, ChosenDraw, Rules


class SavedResult(BaseModel, from_attributes=True):
    name: str
    place: int | None
    won: bool
    cards: int
    time_ms: int | None
    record: list[str] | None
    times_ms: list[int] | None
    # The rest is checked when it is there.
    seat: int | None = None
    opens_ms: int = 0
    credit_ms: int = 0
    credits_ms: list[int] | None = None
    finish: str | None = None
    moves: int | None = None
    undos: int | None = None
    restarts: int | None = None


class SavedRules(BaseModel, from_attributes=True):
    time_limit: int = LONGEST_TIME_LIMIT
    undo: bool = True
    draw: ChosenDraw = 3


class SavedRace(BaseModel, from_attributes=True):
    """As much of an `EndedRace` as there is to check, so that a trimmed copy will do."""

    seed: str | None
    commitment: str
    deck: list[str] | None
    results: list[SavedResult]
    rules: SavedRules = SavedRules()
    unranked: str | None = "not said"


def verify_race(saved: SavedRace | EndedRace) -> None:
    """Raise ValueError with the first fault."""
    race = SavedRace.model_validate(saved)
    deck = _verified_deck(race)
    seats = sorted(result.seat for result in race.results if result.seat is not None)
    if seats and seats != list(range(len(race.results))):
        raise ValueError("results: a seat is missing or is listed twice")
    if not race.results:
        raise ValueError("results: there are none")
    deadline = max(result.opens_ms for result in race.results) + 1000 * race.rules.time_limit
    rules = Rules.model_construct(**race.rules.model_dump())
    scores = []
    for result in race.results:
        try:
            scores.append(_verified_score(result, rules.game(deck), deadline))
            _verify_credit(result, partial(rules.game, deck), deadline)
        except ValueError as fault:
            raise ValueError(f"{_who(result)}: {fault}") from None
    _verify_places(race.results, places_of(scores))


def _verified_deck(race: SavedRace) -> list[str]:
    if race.deck is None:
        raise ValueError("the deal was still secret when this was saved: save it again later")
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


def _verified_score(result: SavedResult, game: Game, deadline: int) -> Score:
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
        if name in result.model_fields_set and getattr(result, name) != value:
            raise ValueError(
                f"the result has {name} = {getattr(result, name)}, but the record gives {value}"
            )
    if "finish" in result.model_fields_set and won != (result.finish == "won"):
        raise ValueError(f"the result has finish = {result.finish}, which the record does not give")
    return score


def _verify_credit(result: SavedResult, new_game: Callable[[], Game], deadline: int) -> None:
    """Times that never fall have shown that no more was taken off than had passed."""
    record, times, credits = result.record or [], result.times_ms or [], result.credits_ms

    def check(credit_ms: int, time_ms: int, waits: int, where: str) -> None:
        if credit_ms < 0:
            raise ValueError(f"credit: it is negative {where}")
        past = f"credit: {credit_ms} ms {where} is past the cap of"
        if credit_ms > MOST_A_WAIT_MS * waits:
            raise ValueError(f"{past} {MOST_A_WAIT_MS} ms for each of {waits} waits for cards")
        if credit_ms > most_credit(max(0, time_ms + credit_ms - result.opens_ms)):
            raise ValueError(f"{past} {MOST_PERCENT}% of the time")
        if time_ms + credit_ms >= deadline:
            raise ValueError(f"credit: with {credit_ms} ms {where}, the clock is past the deadline")

    game, waits = new_game(), [1]
    for move in record:
        known = len(game.seen)
        game.play(move)
        waits.append(waits[-1] + (len(game.seen) > known))
    check(result.credit_ms, result.time_ms or 0, waits[-1], "in the result")
    if not credits:
        return
    if len(credits) != len(record):
        raise ValueError(f"the record has {len(record)} moves, but {len(credits)} credits")
    for at, (before, credit_ms) in enumerate(pairwise([0, *credits])):
        check(credit_ms, times[at], waits[at], f"by move {at + 1}")
        if credit_ms < before:
            raise ValueError(f"credit: it falls at move {at + 1}")
    if result.credit_ms != (given := credit_in(new_game(), record, credits)):
        raise ValueError(
            f"the result has credit_ms = {result.credit_ms}, but the record gives {given}"
        )


def _verify_places(results: list[SavedResult], places: list[int | None]) -> None:
    for result, place in zip(results, places, strict=True):
        if result.place != place:
            raise ValueError(
                f"{_who(result)}: the result has place {result.place}, but the records give {place}"
            )
    if places != sorted(places, key=lambda place: (place is None, place)):
        raise ValueError("places: the results are not listed best first")


def _who(result: SavedResult) -> str:
    # repr spells out control characters, so that a forged name is safe in a terminal.
    return repr(result.name[:50]) + ("" if result.seat is None else f" in seat {result.seat}")
