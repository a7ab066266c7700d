"""A group's scheduled matches as a value. No clock and no store: time is an argument."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from math import inf
from operator import attrgetter
from typing import Self
from zoneinfo import ZoneInfo

from kabal_protocol.api.schedule import MOST_SCHEDULED, NOTICE_MS, Rescheduling, ScheduledMatch
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis, Rules
from kabal_server.store.clock import Jump

LATEST_START_MS = 30 * 60_000
"""A match that could not start within this long of its time is dropped."""

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MS = timedelta(milliseconds=1)
_WEEK = timedelta(weeks=1)
_MOST_OVER = 30  # Played or cancelled. A subscriber's calendar still shows these.
_MOST_SKIPPED = 52


def moment(at: Millis) -> datetime:
    return _EPOCH + at * _MS


def week_id(id: str, at: Millis) -> str:
    """For one week of a weekly booking, once it has been changed by itself."""
    return f"{id}w{at}"


def read_occurrence(occurrence: str) -> tuple[str, Millis]:
    id, _, at = occurrence.rpartition("-")
    return id, int(at)


@dataclass(frozen=True, slots=True, kw_only=True)
class Booking:
    """One line of a schedule: a single match, or one every week."""

    id: str
    first_at: Millis
    """Later weeks take their weekday and time of day from this."""
    next_at: Millis | None
    """None once it is played, missed or cancelled."""
    races: int
    weekly: bool
    zone: str
    rules: Rules | None = None
    changed_at: Millis
    revision: int = 0
    """Counts the owner's changes, so that a calendar knows which version is newer."""
    skipped: tuple[Millis, ...] = ()
    is_cancelled: bool = False
    short_notice: bool = False
    """Whether `next_at` was set too late for the members to count on it."""
    due_since: Millis | None = None
    """When a node first found `next_at` due, which is later if the server was down."""
    match: str | None = None
    """The id under which a node has set out to start the match of `next_at`."""

    @property
    def occurrence(self) -> str:
        """Names the match of `next_at`, on every node and after every restart."""
        return f"{self.id}-{self.next_at}"

    def shown(self) -> ScheduledMatch:
        assert self.next_at is not None
        return ScheduledMatch(
            id=self.id,
            starts_at=self.next_at,
            races=self.races,
            weekly=self.weekly,
            zone=self.zone,
            rules=self.rules,
            short_notice=self.short_notice,
        )

    def passed(self, now: Millis) -> Self:
        """With `next_at` behind it, and any other week for which it is too late."""
        assert self.next_at is not None
        following = self.week_after(max(self.next_at, now - LATEST_START_MS))
        next_at = following if self.weekly else None
        return replace(self, next_at=next_at, short_notice=False, due_since=None, match=None)

    def without_jump(self, jump: Jump) -> Self:
        """With the start that is truly next, if the jump passed it over."""
        after = max(jump.began, jump.now - LATEST_START_MS)
        at = self.first_at if self.first_at > after or not self.weekly else self.week_after(after)
        while at in self.skipped and self.weekly:
            at = self.week_after(at)
        was_passed = not self.is_cancelled and at > after and at < (self.next_at or inf)
        booking = replace(self, next_at=at, match=None) if was_passed else self
        return replace(booking, due_since=None, changed_at=jump.true_time(self.changed_at))

    def week_after(self, after: Millis) -> Millis:
        first = moment(self.first_at).astimezone(ZoneInfo(self.zone))
        weeks = max(1, (moment(after) - first) // _WEEK)
        # Adding to a local time keeps its time of day, whatever summer time does.
        while (at := (first + weeks * _WEEK - _EPOCH) // _MS) <= after:
            weeks += 1
        return at


@dataclass(frozen=True, slots=True, kw_only=True)
class Schedule:
    bookings: tuple[Booking, ...] = ()
    """The last to be changed comes last."""

    @property
    def upcoming(self) -> list[Booking]:
        """Soonest first."""
        ahead = (booking for booking in self.bookings if booking.next_at is not None)
        return sorted(ahead, key=lambda booking: (booking.next_at, booking.id))

    @property
    def next(self) -> Booking | None:
        return next(iter(self.upcoming), None)

    def booking(self, id: str) -> Booking:
        for booking in self.upcoming:
            if booking.id == id:
                return booking
        raise Refused(Reason.NO_SUCH_MATCH, "no match with that id is still to come")

    def heir_of(self, id: str, at: Millis) -> Booking | None:
        """The booking that now holds a match which was to start then, unless it is off."""
        ahead = {it.id: it for it in self.upcoming if at not in it.skipped}
        return ahead.get(week_id(id, at)) or ahead.get(id)

    def twin_of(self, new: Booking) -> Booking | None:
        """The same match under any id, as when a request is sent twice."""
        plan = attrgetter("next_at", "races", "weekly", "zone", "rules")
        return next((it for it in self.upcoming if plan(it) == plan(new)), None)

    def added(self, new: Booking, now: Millis) -> Self:
        if self.twin_of(new):
            return self
        _check_future(new.first_at, now)
        self._check_space()
        return self._with(replace(new, short_notice=new.first_at < now + NOTICE_MS))

    def changed(self, id: str, wanted: Rescheduling, now: Millis) -> Self:
        old = self.booking(id)
        if wanted.only is not None:
            return self._with_week_apart(old, wanted.only, wanted, now)
        given = {name: it for name, it in wanted if it is not None and name != "starts_at"}
        new = replace(old, **given)
        at = old.next_at if wanted.starts_at is None else wanted.starts_at
        assert at is not None
        if at != old.next_at:
            _check_future(at, now)
            new = replace(new, short_notice=at < now + NOTICE_MS, due_since=None, match=None)
        if (at, new.weekly, new.zone) != (old.next_at, old.weekly, old.zone):
            new = replace(new, first_at=at, next_at=at, skipped=())
        return self if new == old else self._revised(new, now)

    def cancelled(self, id: str, now: Millis) -> Self:
        return self._revised(replace(self.booking(id), next_at=None, is_cancelled=True), now)

    def skipped(self, id: str, starts_at: Millis, now: Millis) -> Self:
        """Without the next match of a weekly booking. Its time makes this safe to repeat."""
        booking = self.booking(id)
        if starts_at in booking.skipped:
            return self
        if starts_at != booking.next_at:
            raise Refused(Reason.NO_SUCH_MATCH, "only the next start can be skipped")
        if not booking.weekly:
            return self.cancelled(id, now)
        skipped = (*booking.skipped, starts_at)[-_MOST_SKIPPED:]
        return self._revised(replace(booking.passed(now), skipped=skipped), now)

    def without_jump(self, jump: Jump) -> Self:
        return replace(self, bookings=tuple(it.without_jump(jump) for it in self.bookings))

    def replaced(self, old: Booking, new: Booking) -> Self:
        """A node's note on a booking, which is dropped if someone has changed that since."""
        return self._with(new) if old in self.bookings else self

    def _with_week_apart(self, old: Booking, at: Millis, wanted: Rescheduling, now: Millis) -> Self:
        """Skips that week, and books it by itself under an id that makes this safe to repeat."""
        if not old.weekly:
            raise Refused(Reason.BAD_MESSAGE, "only: that match is not weekly")
        id, schedule = week_id(old.id, at), self.skipped(old.id, at, now)
        if at not in old.skipped:
            schedule._check_space()
            week = replace(old, id=id, first_at=at, weekly=False, skipped=(), changed_at=now)
            schedule = schedule._with(week)
        return schedule.changed(id, wanted.model_copy(update={"weekly": False, "only": None}), now)

    def _check_space(self) -> None:
        if len(self.upcoming) >= MOST_SCHEDULED:
            raise Refused(Reason.SCHEDULE_FULL, f"at most {MOST_SCHEDULED} scheduled matches")

    def _revised(self, booking: Booking, now: Millis) -> Self:
        return self._with(replace(booking, revision=booking.revision + 1, changed_at=now))

    def _with(self, booking: Booking) -> Self:
        bookings = [*(other for other in self.bookings if other.id != booking.id), booking]
        forgotten = [other for other in bookings if other.next_at is None][:-_MOST_OVER]
        return replace(self, bookings=tuple(it for it in bookings if it not in forgotten))


def _check_future(at: Millis, now: Millis) -> None:
    if at <= now:
        detail = f"starts_at is in milliseconds since 1970, and must be after {now}"
        raise Refused(Reason.TIME_HAS_PASSED, detail)
