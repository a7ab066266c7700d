"""Days in the host's time zone, which may have 23 or 25 hours."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from kabal_protocol.causes import Cause
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.typed import trimmed
from kabal_protocol.wire.shapes import Millis

ONE_DAY = timedelta(days=1)

_DAYS_AGO = {"today": 0, "i dag": 0, "idag": 0, "yesterday": 1, "i går": 1, "igår": 1}
_YEAR_FIRST = re.compile(r"(\d{4})[-./ ] ?(\d\d?)[-./ ] ?(\d\d?)")
_YEAR_LAST = re.compile(r"(\d\d?)[-./ ] ?(\d\d?)[-./ ] ?(\d{4})")


def day_at(moment: Millis, zone: ZoneInfo) -> date:
    return datetime.fromtimestamp(moment // 1000, zone).date()


def end_of(day: date, zone: ZoneInfo) -> Millis:
    return int(datetime.combine(day + timedelta(days=1), time(), zone).timestamp()) * 1000


def read_day(text: str, today: date) -> date:
    """A day as people write it. One that can be read in two ways is refused."""
    text = " ".join(trimmed(text).lower().split())
    if text in _DAYS_AGO:
        return today - timedelta(_DAYS_AGO[text])
    match sorted(_readings_of(text)):
        case [day]:
            return day
        case [one, other]:
            cause = Cause("day_ambiguous", {"one": str(one), "other": str(other)})
            raise Refused(Reason.NO_SUCH_DAY, f"write {one} or {other}", [cause])
    raise Refused(Reason.NO_SUCH_DAY, "write a day as YYYY-MM-DD", [Cause("day_unreadable")])


def check_begun(day: date, today: date) -> None:
    if day > today:
        raise Refused(Reason.NO_SUCH_DAY, "that day has not begun", [Cause("day_not_begun")])


def _readings_of(text: str) -> set[date]:
    with suppress(ValueError):
        return {date.fromisoformat(text)}
    orders = []
    if written := _YEAR_FIRST.fullmatch(text):
        orders = [written.group(1, 2, 3)]
    elif written := _YEAR_LAST.fullmatch(text):
        # With full stops the day always comes first. With slashes, Americans put the month there.
        orders = [written.group(3, 2, 1), *([] if "." in text else [written.group(3, 1, 2)])]
    days = set()
    for numbers in orders:
        with suppress(ValueError):
            days.add(date(*map(int, numbers)))
    return days
