"""Groups, with their planned matches and seasons."""

from datetime import date, datetime

from yarl import URL

from kabal_client.api.calls import Calls
from kabal_client.arguments import id_in
from kabal_protocol.api.groups import GroupPage, GroupRoom, MyGroups
from kabal_protocol.api.players import (
    GroupSummary,
    PastRaces,
)
from kabal_protocol.api.schedule import CalendarAddress, GroupSchedule, ScheduledMatch
from kabal_protocol.api.seasons import SeasonList, SeasonPage, SeasonSummary
from kabal_protocol.rules import Draw
from kabal_protocol.wire.shapes import Rules


class GroupCalls(Calls):
    async def my_groups(self) -> list[GroupSummary]:
        """The groups that this player is a member of."""
        return (await self._call("GET", self._url("groups"), MyGroups)).groups

    async def create_group(self, name: str) -> GroupPage:
        """Make a group, with this player as its owner."""
        return await self._call("POST", self._url("groups"), GroupPage, name=name)

    async def group(
        self, group: str, *, day: date | str | None = None, week: date | str | None = None
    ) -> GroupPage:
        """A group, with today's daily and this week's standings unless others are asked for."""
        return await self._call("GET", self._in_group(group, day=day, week=week), GroupPage)

    async def group_races(self, group: str, offset: int = 0) -> PastRaces:
        """The races in the group's room, 20 at a time."""
        return await self._call("GET", self._in_group(group, "races", offset=offset), PastRaces)

    async def rename_group(self, group: str, name: str) -> GroupPage:
        """As the owner, change the group's name."""
        return await self._call("PATCH", self._in_group(group), GroupPage, name=name)

    async def join_group(self, group: str) -> GroupPage:
        """Join, or ask to where the owner approves newcomers."""
        return await self._call("POST", self._in_group(group, "join"), GroupPage)

    async def leave_group(self, group: str) -> None:
        """Leave the group, which ends with its last member."""
        await self._call("POST", self._in_group(group, "leave"), MyGroups)

    async def remove_member(self, group: str, player: str) -> GroupPage:
        """As the owner, put a member out for good, or say no to a newcomer."""
        return await self._call("DELETE", self._in_group(group, "members", player), GroupPage)

    async def replace_group_link(self, group: str) -> GroupPage:
        """As the owner, make a new `id` and `link`. Earlier ones still work for members."""
        return await self._call("POST", self._in_group(group, "link"), GroupPage)

    async def ask_approval(self, group: str, on: bool) -> GroupPage:
        """As the owner, choose whether newcomers wait for `approve_member`."""
        return await self._call("PATCH", self._in_group(group), GroupPage, asks_approval=on)

    async def approve_member(self, group: str, player: str) -> GroupPage:
        """As the owner, let in a newcomer who is waiting."""
        return await self._call("POST", self._in_group(group, "members", player), GroupPage)

    async def hand_over_group(self, group: str, player: str) -> GroupPage:
        """As the owner, make another member the owner."""
        return await self._call("POST", self._in_group(group, "owner"), GroupPage, player=player)

    async def race_now(self, group: str, *, draw: Draw | None = None) -> str:
        """The code of the group's room, for `Player.join`. An open one keeps its own `draw`."""
        await self._check_offered(draw)
        url = self._in_group(group, "room", draw=draw)
        return (await self._call("POST", url, GroupRoom)).code

    # Scheduled matches

    async def schedule(self, group: str) -> GroupSchedule:
        """The group's planned matches."""
        return await self._call("GET", self._in_group(group, "schedule"), GroupSchedule)

    async def schedule_match(
        self,
        group: str,
        starts_at: datetime | int,
        *,
        races: int = 1,
        weekly: bool = False,
        zone: str | None = None,
        rules: Rules | None = None,
    ) -> ScheduledMatch:
        """As the owner, plan a match. `starts_at` is a `datetime` or milliseconds.

        A weekly match keeps its time of day in `zone`.
        """
        await self._check_offered(rules and rules.draw)
        wanted = {"starts_at": _millis(starts_at), "races": races, "weekly": weekly, "zone": zone}
        url = self._in_group(group, "schedule")
        return await self._call("POST", url, ScheduledMatch, **wanted, rules=rules and dict(rules))

    async def move_match(
        self,
        group: str,
        scheduled: str,
        starts_at: datetime | int | None = None,
        *,
        races: int | None = None,
        weekly: bool | None = None,
        zone: str | None = None,
        rules: Rules | None = None,
        only: int | None = None,
    ) -> ScheduledMatch:
        """As the owner, change a planned match. What is left out stays as it is.

        With a weekly match's `starts_at` as `only`, the other weeks stay too.
        """
        await self._check_offered(rules and rules.draw)
        wanted = {"starts_at": _millis(starts_at), "races": races, "weekly": weekly, "zone": zone}
        url = self._in_group(group, "schedule", scheduled)
        return await self._call(
            "PATCH", url, ScheduledMatch, **wanted, rules=rules and dict(rules), only=only
        )

    async def skip_match(self, group: str, scheduled: str, starts_at: int) -> GroupSchedule:
        """As the owner, leave out the next week of a weekly match, named by its `starts_at`."""
        url = self._in_group(group, "schedule", scheduled, "starts", str(starts_at))
        return await self._call("DELETE", url, GroupSchedule)

    async def cancel_match(self, group: str, scheduled: str) -> GroupSchedule:
        """As the owner, call off a planned match and all its weeks."""
        url = self._in_group(group, "schedule", scheduled)
        return await self._call("DELETE", url, GroupSchedule)

    async def group_calendar(self, group: str) -> str:
        """The schedule as an iCalendar file."""
        return (await self._fetch("GET", self._in_group(group, "calendar.ics"))).decode()

    async def calendar_address(self, group: str, *, replace: bool = False) -> str:
        """This member's secret address for a calendar app. `replace` stops the earlier one."""
        url = self._in_group(group, "calendar")
        return (await self._call("DELETE" if replace else "POST", url, CalendarAddress)).url

    # Seasons

    async def seasons(self, group: str) -> list[SeasonSummary]:
        """The group's seasons, with the latest to end first."""
        return (await self._call("GET", self._in_group(group, "seasons"), SeasonList)).seasons

    async def season(self, group: str, season: str) -> SeasonPage:
        """One season with its standings."""
        return await self._call("GET", self._in_group(group, "seasons", season), SeasonPage)

    async def season_csv(self, group: str, season: str, *, decimal: str | None = None) -> str:
        """A season for a spreadsheet. With `decimal="comma"`, semicolons part the cells."""
        url = self._in_group(group, "seasons", f"{season}.csv", decimal=decimal)
        return (await self._fetch("GET", url)).decode("utf-8-sig")

    async def start_season(
        self,
        group: str,
        name: str,
        first_day: date | str,
        last_day: date | str,
        *,
        repeats: bool = False,
        best_dailies: int | None = None,
    ) -> SeasonPage:
        """As the owner, start a season. `best_dailies` is how many daily deals count."""
        return await self._call(
            "POST",
            self._in_group(group, "seasons"),
            SeasonPage,
            name=name,
            first_day=str(first_day),
            last_day=str(last_day),
            repeats=repeats,
            best_dailies=best_dailies,
        )

    async def change_season(
        self, group: str, season: str, *, name: str | None = None, repeats: bool | None = None
    ) -> SeasonPage:
        """As the owner, rename a season or change whether it repeats."""
        url = self._in_group(group, "seasons", season)
        return await self._call("PATCH", url, SeasonPage, name=name, repeats=repeats)

    async def delete_season(self, group: str, season: str) -> None:
        """As the owner, delete a season and those that would follow it."""
        await self._call("DELETE", self._in_group(group, "seasons", season), SeasonList)

    def _in_group(self, group: str, *path: str, **query: object) -> URL:
        return self._url("groups", id_in(group), *path, **query)


def _millis(moment: datetime | int | None) -> int | None:
    return round(moment.timestamp() * 1000) if isinstance(moment, datetime) else moment
