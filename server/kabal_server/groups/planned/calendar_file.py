"""A schedule as an iCalendar file. It has no words of its own, so it suits every language."""

from datetime import date, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from icalendar import Alarm, Calendar, Event, Timezone, vText

from kabal_protocol.wire.shapes import Millis
from kabal_server.groups.planned.schedule import Booking, Schedule, moment

_A_RACE = timedelta(minutes=10)  # The usual time limit.
_REMINDER = timedelta(minutes=-5)
_REFRESH = "PT1H"
_YEARS_OF_SUMMER_TIME = 5


class _Text(vText):
    """icalendar's own takes a backslash and an N in a name for a line break."""

    def to_ical(self) -> bytes:
        return b"\\\\".join(vText(part).to_ical() for part in self.split("\\"))


def calendar_file(name: str, link: str, schedule: Schedule, now: Millis) -> bytes:
    title = _Text(f"Kabal: {name}")
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Kabal//Scheduled matches//EN")
    calendar.add("x-wr-calname", title)
    calendar.add("x-published-ttl", _REFRESH)
    weekly = [booking for booking in schedule.bookings if booking.weekly]
    for zone in sorted({booking.zone for booking in weekly}):
        first = moment(min(now, *(it.first_at for it in weekly if it.zone == zone))).year
        calendar.add_component(_rules_of(zone, first - 1, moment(now).year + _YEARS_OF_SUMMER_TIME))
    for booking in schedule.bookings:
        calendar.add_component(_event(booking, title, link))
    return bytes(calendar.to_ical())


@lru_cache(maxsize=64)
def _rules_of(zone: str, first_year: int, last_year: int) -> Timezone:
    return Timezone.from_tzinfo(
        ZoneInfo(zone), zone, date(first_year, 1, 1), date(last_year, 12, 31)
    )


def _event(booking: Booking, title: _Text, link: str) -> Event:
    """A calendar replaces the event that has the same UID and a lower SEQUENCE."""
    event = Event()
    event.add("uid", f"{booking.id}@kabal")
    event.add("sequence", booking.revision)
    event.add("dtstamp", moment(booking.changed_at))
    event.add("summary", title)
    event.add("location", link)
    event.add("url", link)
    event.add("status", "CANCELLED" if booking.is_cancelled else "CONFIRMED")
    event.add("duration", booking.races * _A_RACE)
    if booking.weekly:
        _repeat(event, booking)
    else:
        event.add("dtstart", moment(booking.first_at))
    if not booking.is_cancelled:
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", title)
        alarm.add("trigger", _REMINDER)
        event.add_component(alarm)
    return event


def _repeat(event: Event, booking: Booking) -> None:
    first = moment(booking.first_at).astimezone(ZoneInfo(booking.zone))
    if first.fold:
        # The hour that comes twice as summer time ends: a local time would mean the earlier one.
        event.add("rdate", [moment(booking.first_at)])
        event.add("exdate", [first.replace(fold=0)])
    event.add("dtstart", first)
    event.add("rrule", {"freq": "weekly"})
    if booking.skipped:
        event.add("exdate", [moment(at) for at in booking.skipped])
