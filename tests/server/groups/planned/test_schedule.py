"""A schedule as a value, and its calendar as a parser that did not write it reads it."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import vobject

from kabal_protocol.api.schedule import MOST_SCHEDULED, Rescheduling
from kabal_server.groups.planned.calendar_file import calendar_file
from kabal_server.groups.planned.schedule import Booking, Schedule, moment
from tests.support.rooms import reason

HOUR = 3_600_000
WEEK = 168 * HOUR


def at(local, zone="Europe/Oslo", fold=0):
    return (
        int(datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone), fold=fold).timestamp())
        * 1000
    )


NOW = at("2027-03-01 08:00")


def booking(starts_at, id="a", *, weekly=True, zone="Europe/Oslo"):
    times = {"first_at": starts_at, "next_at": starts_at, "changed_at": NOW}
    return Booking(id=id, races=3, weekly=weekly, zone=zone, **times)


def schedule_of(*bookings):
    schedule = Schedule()
    for one in bookings:
        schedule = schedule.added(one, NOW)
    return schedule


def starts(one, count):
    found = []
    for _ in range(count):
        found.append(one.next_at)
        one = one.passed(one.next_at)
    return found


def read_back(schedule, name="Office", now=NOW):
    parts = calendar_file(name, "https://kabal.example/g/1", schedule, now)
    return vobject.readOne(b"".join(parts).decode())


def listed_starts(schedule, now=NOW):
    events = read_back(schedule, now=now).contents.get("vevent", [])
    assert len({event.uid.value for event in events}) == len(events)
    assert not any("rrule" in it.contents or it.dtstart.value.utcoffset() for it in events)
    return [int(event.dtstart.value.timestamp()) * 1000 for event in events]


@pytest.mark.parametrize(
    "zone", ["Europe/Oslo", "America/New_York", "Australia/Lord_Howe", "Asia/Kolkata", "UTC"]
)
def test_a_weekly_match_keeps_its_local_time_all_year_and_so_does_its_calendar(zone):
    weekly = booking(at("2027-03-05 12:30", zone), zone=zone)
    first = datetime(2027, 3, 5, 12, 30)
    expected = [at(str(first + timedelta(weeks=n)), zone) for n in range(60)]
    assert starts(weekly, 60) == expected
    assert listed_starts(schedule_of(weekly)) == expected[:26]
    assert listed_starts(schedule_of(weekly), expected[30] + 5 * HOUR) == expected[29:56]


def test_a_time_that_summer_time_skips_or_repeats_is_played_once_and_then_comes_back():
    def in_utc(first):
        return [f"{moment(start):%d %H:%M}" for start in starts(booking(first), 3)]

    assert in_utc(at("2027-03-21 02:30")) == ["21 01:30", "28 01:30", "04 00:30"]
    assert in_utc(at("2027-10-24 02:30")) == ["24 00:30", "31 00:30", "07 01:30"]
    assert in_utc(at("2027-10-31 02:30", fold=1)) == ["31 01:30", "07 01:30", "14 01:30"]


def test_weeks_in_which_the_server_was_down_are_not_made_up_for():
    weekly = booking(at("2027-03-05 12:00"))
    assert weekly.passed(at("2027-04-09 12:31")).next_at == at("2027-04-16 12:00")
    assert weekly.passed(at("2027-04-09 12:29")).next_at == at("2027-04-09 12:00")
    assert booking(NOW + 1, weekly=False).passed(NOW + 1).next_at is None


def test_a_schedule_has_a_limit_takes_only_the_future_and_a_resent_request_once():
    full = schedule_of(*(booking(NOW + 1 + n, str(n)) for n in range(MOST_SCHEDULED)))
    assert full.added(booking(NOW + 1, "again"), NOW) == full
    assert reason(full.added, booking(NOW + HOUR), NOW) == "schedule_full"
    assert reason(Schedule().added, booking(NOW), NOW) == "time_has_passed"
    assert reason(full.changed, "0", Rescheduling(starts_at=NOW), NOW) == "time_has_passed"
    assert reason(full.cancelled("0", NOW).cancelled, "0", NOW) == "no_such_match"
    for n in range(100):
        full = full.cancelled(full.next.id, NOW).added(booking(NOW + HOUR + n, f"new{n}"), NOW)
    assert (len(full.upcoming), len(full.bookings)) == (MOST_SCHEDULED, MOST_SCHEDULED + 30)


def test_a_node_does_not_undo_what_the_owner_changed_while_it_looked():
    seen = booking(NOW + HOUR)
    moved = schedule_of(seen).changed("a", Rescheduling(starts_at=NOW + 2 * HOUR), NOW)
    assert moved.replaced(seen, seen.passed(NOW + HOUR)) == moved
    assert moved.next.occurrence != seen.occurrence


def test_a_subscriber_sees_one_event_move_and_then_be_cancelled():
    made = schedule_of(booking(at("2027-03-05 12:00"), weekly=False))
    moved = made.changed("a", Rescheduling(starts_at=at("2027-03-06 18:00")), NOW + 1000)
    events = [read_back(it).vevent for it in (made, moved, moved.cancelled("a", NOW + 2000))]
    assert len({event.uid.value for event in events}) == 1
    assert [(it.sequence.value, it.status.value, it.dtstart.value) for it in events] == [
        ("0", "CONFIRMED", datetime(2027, 3, 5, 11, tzinfo=UTC)),
        ("1", "CONFIRMED", datetime(2027, 3, 6, 17, tzinfo=UTC)),
        ("2", "CANCELLED", datetime(2027, 3, 6, 17, tzinfo=UTC)),
    ]
    assert events[0].duration.value == timedelta(minutes=30)


def test_one_week_is_skipped_once_however_often_it_is_asked_for():
    first = at("2027-03-05 12:00")
    schedule = schedule_of(booking(first)).skipped("a", first, NOW)
    assert schedule.skipped("a", first, NOW) == schedule
    assert reason(schedule.skipped, "a", first + 5 * WEEK, NOW) == "no_such_match"
    assert schedule.next.next_at == first + WEEK
    assert listed_starts(schedule)[:2] == [first + WEEK, first + 2 * WEEK]


def test_a_cancelled_weekly_match_fades_out_and_leaves_a_valid_calendar():
    cancelled = schedule_of(booking(NOW + HOUR)).cancelled("a", NOW)
    assert {event.status.value for event in read_back(cancelled).vevent_list} == {"CANCELLED"}
    for empty in (read_back(cancelled, now=NOW + 30 * WEEK), read_back(Schedule())):
        assert [component.name for component in empty.components()] == ["VTIMEZONE"]


@pytest.mark.parametrize("name", ['A, B; "C": \\n\\N\\', "END:VEVENT %2C <b>", "🂡å" * 20])
def test_a_groups_name_stays_text(name):
    schedule = schedule_of(booking(NOW + HOUR, weekly=False))
    (event,) = read_back(schedule, name).vevent_list
    assert event.summary.value == event.valarm.description.value == f"Kabal: {name}"
    assert read_back(schedule, name).x_wr_calname.value == f"Kabal: {name}"
    assert max(map(len, b"".join(calendar_file(name, "x", schedule, NOW)).split(b"\r\n"))) <= 75


def test_one_week_is_changed_by_itself_once_and_the_calendar_follows():
    first = at("2027-03-02 12:00")
    wanted = Rescheduling(starts_at=first + HOUR, races=5, only=first)
    schedule = schedule_of(booking(first)).changed("a", wanted, NOW)
    plans = [(it.next_at, it.races, it.weekly) for it in schedule.upcoming]
    assert plans == [(first + HOUR, 5, False), (first + WEEK, 3, True)]
    assert schedule.changed("a", wanted, NOW + 1) == schedule
    assert reason(schedule.changed, schedule.next.id, wanted, NOW) == "bad_message"
    events = read_back(schedule, "Office").vevent_list
    assert sorted(it.dtstart.value for it in events)[:2] == [moment(at) for at, _, _ in plans]
