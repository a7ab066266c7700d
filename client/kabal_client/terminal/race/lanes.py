"""Who leads while a race runs, by the rules that will place them when it ends."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from rich.console import Group
from rich.table import Table
from rich.text import Text

from kabal_client.terminal.phrases import clock_time, in_a_row, name_of
from kabal_client.wording import t, word_for
from kabal_protocol.api.challenges import Lane as EarlierTry
from kabal_protocol.cards import CARDS
from kabal_protocol.places import Score, places_of
from kabal_protocol.progress import HIDDEN_AT_START, share_done
from kabal_protocol.wire.events import RaceState, RoomState, SeatState
from kabal_protocol.wire.shapes import Millis, Standing


class Lane(NamedTuple):
    place: int | None
    seat: SeatState
    standing: Standing
    is_away: bool


def lanes_of(room: RoomState, race: RaceState, standings: dict[int, Standing]) -> list[Lane]:
    """The leader first."""
    seats = {number: seat for number, seat in enumerate(race.seats) if not seat.out}
    now = [_standing(number, seat, standings) for number, seat in seats.items()]
    places = places_of([Score(each.most_up, each.most_up_ms) for each in now])
    away = {member.player for member in room.members if member.away}
    lanes = [
        Lane(place, seat, standing, seat.player in away)
        for place, seat, standing in zip(places, seats.values(), now, strict=True)
    ]
    lanes.sort(key=lambda lane: lane.place or len(now) + 1)
    return [lane._replace(place=None) if lane.seat.provisional else lane for lane in lanes]


def with_earlier(
    race: RaceState, standings: dict[int, Standing], earlier: Sequence[EarlierTry], now: Millis
) -> tuple[RaceState, dict[int, Standing]]:
    """As if those tries had seats, and had started with this one."""
    seats, standings, passed_ms = [*race.seats], {**standings}, max(0, now - race.starts_at)
    for one in earlier:
        steps = [step for step in one.steps if 1000 * step[0] <= passed_ms]
        second, most_up, _ = max(steps, key=lambda step: step[1])
        is_done = len(steps) == len(one.steps)
        standings[len(seats)] = Standing(len(seats), *steps[-1][1:], 0, most_up, 1000 * second)
        seats.append(
            SeatState(
                **one.model_dump(include={"player", "name", "label"}),
                kind="person",
                late=False,
                hints=False,
                opens_at=race.starts_at,
                finish=one.finish if is_done else None,
                finish_ms=one.time_ms if is_done else None,
            )
        )
    return race.model_copy(update={"seats": seats}), standings


def draw_lanes(lanes: list[Lane], me: str, width: int, height: int) -> Group:
    """As roomy as there is space for. In a crowd: the leaders, the player and those nearest."""
    rows_each = max(1, height // max(1, len(lanes)))
    mine = next((at for at, lane in enumerate(lanes) if lane.seat.player == me), 0)
    leaders, near = height // 2, height - height // 2
    start = max(leaders, min(mine - near // 2, len(lanes) - near))
    shown = lanes[:leaders] + lanes[start : start + near]
    return Group(*(row for each in shown for row in _rows_of(each, me, width)[:rows_each]))


def _standing(number: int, seat: SeatState, standings: dict[int, Standing]) -> Standing:
    standing = standings.get(number, Standing(number, 0, HIDDEN_AT_START, 0, 0, 0))
    if seat.finish != "won":
        return standing
    # A finish is sent at once, and may overtake the progress that led to it.
    return Standing(number, len(CARDS), 0, standing.moves, len(CARDS), seat.finish_ms or 0)


def _rows_of(lane: Lane, me: str, width: int) -> list[Table | Text]:
    seat, standing = lane.seat, lane.standing
    style = "strong" if seat.player == me else "soft" if seat.finish or lane.is_away else ""
    title = Table.grid(expand=True, padding=(0, 1, 0, 0))
    title.add_column(width=max(2, len(str(lane.place or ""))), justify="right")
    title.add_column(ratio=1, no_wrap=True)
    title.add_column(justify="right")
    title.add_row(str(lane.place or "-"), name_of(seat), str(standing.most_up), style=style)

    length = max(1, width - 3)
    filled = ceil(length * share_done(standing.cards_up, standing.hidden))
    bar = Text.assemble("   ", ("━" * filled, style), ("─" * (length - filled), "track"))
    status = Text(f"   {_status(lane, width)}", "soft", no_wrap=True, overflow="ellipsis")
    return [title, bar, status, Text()]


def _status(lane: Lane, width: int) -> str:
    seat, standing = lane.seat, lane.standing
    if seat.finish == "won":
        return t("room.done_in", time=clock_time(seat.finish_ms or 0))
    if seat.finish:
        return word_for("room.{}", seat.finish)
    return in_a_row(
        t("room.away") if lane.is_away else t("room.hidden", count=standing.hidden),
        seat.hints and t("room.has_hints"),
        seat.late and t("room.late"),
        width > 26 and standing.moves and t("room.moves", count=standing.moves),
    )
