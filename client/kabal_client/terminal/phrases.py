"""Times, places, rules, moves and faults as each language writes them."""

from kabal_client.terminal.look import printable
from kabal_client.wording import cause_text, reason_text, spoken, t, t_or, word_for
from kabal_protocol.api.challenges import ChallengeStanding, Person
from kabal_protocol.api.matches import MatchStanding
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.events import MemberState, SeatState
from kabal_protocol.wire.shapes import Millis, Result, Rules

_EXPLAINED_BY_DETAIL = (Reason.BAD_DECK, Reason.BAD_SEED, Reason.BAD_MESSAGE)


def clock_time(ms: Millis) -> str:
    minutes, seconds = divmod(max(0, ms) // 1000, 60)
    lead = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{lead}:{seconds:02}"


def with_decimal_sign(number: str) -> str:
    return number.replace(".", ",") if spoken() == "nb" else number


def race_time(ms: Millis) -> str:
    return with_decimal_sign(f"{clock_time(ms)}.{ms // 10 % 100:02}")


def time_gap(ms: Millis) -> str:
    """How far apart two times are: 0.25 s, 11 s, or 1:05."""
    if ms >= 60_000:
        return clock_time(ms)
    return t("room.seconds", seconds=with_decimal_sign(f"{ms / 1000:.2g}"))


def span(seconds: int) -> str:
    if seconds % 60:
        return t("room.seconds", seconds=seconds)
    return t("room.minutes", minutes=seconds // 60)


def ordinal(place: int) -> str:
    if spoken() == "nb":
        return f"{place}."
    endings = {} if place // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def in_a_row(*parts: object) -> str:
    """Those that are not empty, with dots between."""
    return " · ".join(str(part) for part in parts if part)


def label_of(player: MemberState | SeatState | Result | MatchStanding | Person) -> str:
    return printable(player.label) or t("room.former_player")


def name_of(racer: MemberState | SeatState | Result | ChallengeStanding) -> str:
    """The label, and whether it is a bot or a ghost."""
    kind = "" if racer.kind == "person" else f" ({word_for('room.{}', racer.kind)})"
    return label_of(racer) + kind


def team_name(team: int | None) -> str:
    return t_or(f"matches.team_{team}", str(team)) if team else ""


def draw_in_words(draw: int) -> str:
    return word_for("room.draw_{}", str(draw))


def rules_in_words(rules: Rules, *, is_own_deal: bool = False) -> str:
    difficulty = "" if is_own_deal else word_for("room.difficulty_{}", rules.difficulty)
    undo = t("room.undo_on" if rules.undo else "room.undo_off")
    return in_a_row(draw_in_words(rules.draw), difficulty, span(rules.time_limit), undo)


def fault_in_words(fault: BaseException) -> str:
    if not isinstance(fault, Refused):
        return t("room.unreachable")
    if words := " ".join(filter(None, map(cause_text, fault.causes))):
        return printable(words)
    detail = fault.detail if fault.reason in _EXPLAINED_BY_DETAIL else ""
    return printable(f"{reason_text(fault.reason)} {detail}".strip())
