"""Days in the host's time zone, which may have 23 or 25 hours."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis


def day_at(moment: Millis, zone: ZoneInfo) -> date:
    return datetime.fromtimestamp(moment // 1000, zone).date()


def end_of(day: date, zone: ZoneInfo) -> Millis:
    return int(datetime.combine(day + timedelta(days=1), time(), zone).timestamp()) * 1000


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Refused(Reason.NO_SUCH_DAY, "write a day as YYYY-MM-DD") from None
