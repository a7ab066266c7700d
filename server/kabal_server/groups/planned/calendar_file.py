"""A schedule as an iCalendar file. It has no words of its own, so it suits every language.

A weekly match is an event for each week, in UTC, since calendar apps disagree on a file's own time
zones and on the exceptions to a rule.
"""

from collections.abc import Iterator
from datetime import timedelta

from icalendar import Alarm, Calendar, Event, Timezone, vText

from kabal_protocol.wire.shapes import Millis
from kabal_server.groups.planned.schedule import Booking, Schedule, moment

_A_RACE = timedelta(minutes=10)  # The usual time limit.
_REMINDER = timedelta(minutes=-5)
_REFRESH = "PT1H"
_WEEK_MS = 7 * 24 * 3_600_000
_WEEKS_LISTED = 26
_WEEKS_BACK = 2
_END = b"END:VCALENDAR\r\n"
_UTC = (
    "BEGIN:VTIMEZONE\nTZID:UTC\nBEGIN:STANDARD\nDTSTART:19700101T000000\n"
    "TZOFFSETFROM:+0000\nTZOFFSETTO:+0000\nEND:STANDARD\nEND:VTIMEZONE"
)


class _Text(vText):
    """icalendar's own takes a backslash and an N in a name for a line break."""

    def to_ical(self) -> bytes:
        return b"\\\\".join(vText(part).to_ical() for part in self.split("\\"))


def calendar_file(name: str, link: str, schedule: Schedule, now: Millis) -> Iterator[bytes]:
    """An event at a time, since hundreds of them would hold up players' moves."""
    title = _Text(f"Kabal: {name}")
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Kabal//Scheduled matches//EN")
    calendar.add("x-wr-calname", title)
    calendar.add("x-published-ttl", _REFRESH)
    starts = [(it, start) for it in schedule.bookings for start in _starts(it, now)]
    if not starts:  # RFC 5545 asks for a component, and this one shows nothing.
        calendar.add_component(Timezone.from_ical(_UTC))
    yield calendar.to_ical().removesuffix(_END)
    for booking, start in starts:
        yield _event(booking, start, title, link).to_ical()
    yield _END


def _starts(booking: Booking, now: Millis) -> Iterator[Millis]:
    since = now - _WEEKS_BACK * _WEEK_MS
    if not booking.weekly:
        yield booking.first_at
        return
    # A cancelled one is told only of the weeks that a calendar may have had.
    until = max(booking.first_at, booking.changed_at if booking.is_cancelled else now)
    start = booking.first_at if booking.first_at > since else booking.week_after(since)
    while round((start - until) / _WEEK_MS) < _WEEKS_LISTED:
        if start not in booking.skipped:
            yield start
        start = booking.week_after(start)


def _event(booking: Booking, start: Millis, title: _Text, link: str) -> Event:
    """A calendar replaces the event that has the same UID and a lower SEQUENCE."""
    week = round((start - booking.first_at) / _WEEK_MS)
    event = Event()
    event.add("uid", f"{booking.id}-{week}@kabal" if week else f"{booking.id}@kabal")
    event.add("sequence", booking.revision)
    event.add("dtstamp", moment(booking.changed_at))
    event.add("summary", title)
    event.add("location", link)
    event.add("url", link)
    event.add("status", "CANCELLED" if booking.is_cancelled else "CONFIRMED")
    event.add("dtstart", moment(start))
    event.add("duration", booking.races * _A_RACE)
    if not booking.is_cancelled:
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", title)
        alarm.add("trigger", _REMINDER)
        event.add_component(alarm)
    return event
