"""The HTTP API, typed. docs/reference/routes.md lists its routes."""

import json
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date, datetime
from typing import Any
from urllib.parse import quote, urlsplit

import aiohttp
from yarl import URL

from kabal_client.arguments import check_offered, checked, known_rules
from kabal_client.servers import PasswordRefused, asks_for_password, open_server, token_header
from kabal_protocol.api.analysis import Analysis
from kabal_protocol.api.basics import ApiError, Me, ServerAddress, SignedIn
from kabal_protocol.api.boards import BoardName, BoardPage, Period
from kabal_protocol.api.challenges import ChallengePage, Lane, Lanes
from kabal_protocol.api.daily import Calendar, DailyDay
from kabal_protocol.api.groups import GroupPage, GroupRoom, MyGroups
from kabal_protocol.api.home import HomePage
from kabal_protocol.api.matches import MatchPage
from kabal_protocol.api.news import News, NewsItem
from kabal_protocol.api.players import (
    Devices,
    GroupSummary,
    MyData,
    PastRaces,
    PersonalLink,
    PlayerPage,
    RivalChoice,
)
from kabal_protocol.api.practice import MOST_DEALS_AT_ONCE, Stock
from kabal_protocol.api.races import EndedRace
from kabal_protocol.api.review import Review
from kabal_protocol.api.schedule import CalendarAddress, GroupSchedule, ScheduledMatch
from kabal_protocol.api.seasons import SeasonList, SeasonPage, SeasonSummary
from kabal_protocol.api.statistics import Stats
from kabal_protocol.api.ways_back import Answer, Asked, NameLookup, ShortCode
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.rules import Draw
from kabal_protocol.typed import invite_in, link_in
from kabal_protocol.wire.lenient import Model, read_leniently
from kabal_protocol.wire.shapes import Difficulty, Grade, Rules


def invite_for(url: str, invite: str | None) -> str | None:
    """The one that is given, as a secret or a link, or else the one in the server's link."""
    return (invite_in(invite) or invite) if invite else invite_in(url) if "#" in url else None


def id_in(given: str) -> str:
    """A group's or a challenge's, from itself or from its link."""
    return urlsplit(link_in(given)).path.rstrip("/").rpartition("/")[2]


@asynccontextmanager
async def open_api(
    url: str, token: str | None = None, *, invite: str | None = None
) -> AsyncIterator["Api"]:
    """The API with no socket. Boards, replays and public pages need no token.

    On a private server they need a token or the invitation, as in `connect`.
    """
    async with open_server(url) as (http, server):
        yield Api(http, server, token, invite=invite_for(url, invite))


class Api:
    """The HTTP API, from `open_api` or `player.api`. A group is named by its id or its link."""

    def __init__(
        self,
        http: aiohttp.ClientSession,
        server: str,
        token: str | None = None,
        *,
        invite: str | None = None,
    ) -> None:
        self._http = http
        self._server = URL(server)
        self._headers = token_header(http, token) if token else {}
        if invite:
            self._headers["Kabal-Invite"] = quote(invite)

    # Races, boards and the daily

    async def race(self, race: str) -> EndedRace:
        """An ended race, which is also its replay."""
        return await self._call("GET", self._url("races", race), EndedRace)

    async def match(self, match: str) -> MatchPage:
        """A match with its table, running or ended."""
        return await self._call("GET", self._url("matches", match), MatchPage)

    async def analysis(self, race: str, seat: int) -> Analysis:
        """Where the time went in one seat's game."""
        return await self._call("GET", self._url("races", race, "analysis", seat), Analysis)

    async def review(self, race: str, seat: int) -> Review:
        """The move that lost one seat's game, and a way to win."""
        return await self._call("GET", self._url("races", race, "review", seat), Review)

    async def board(
        self,
        name: BoardName,
        *,
        period: Period | None = None,
        difficulty: Difficulty | None = None,
        undo: bool | None = None,
        draw: Draw | None = None,
        day: date | str | None = None,
        offset: int | None = None,
        limit: int | None = None,
        around: str | None = None,
    ) -> BoardPage:
        """A page of a board. `around` is the id of a player to put in its middle."""
        await self._check_offered(draw)
        narrowed = {"period": period, "difficulty": difficulty, "undo": undo, "draw": draw}
        url = self._url(
            "leaderboards", name, **narrowed, day=day, offset=offset, limit=limit, around=around
        )
        return await self._call("GET", url, BoardPage)

    async def board_csv(self, name: BoardName, **narrowed: object) -> str:
        """A board for a spreadsheet, narrowed as in `board`."""
        await self._check_offered(narrowed.get("draw"))
        url = self._url("leaderboards", f"{name}.csv", **narrowed)
        return (await self._fetch("GET", url)).decode("utf-8-sig")

    async def daily(self, day: date | str | None = None) -> DailyDay:
        """Today, or a past day. Looking starts no attempt."""
        url = self._url("daily", day) if day else self._url("daily")
        return await self._call("GET", url, DailyDay)

    async def calendar(self, month: str | None = None) -> Calendar:
        """This month, or one written as YYYY-MM."""
        return await self._call("GET", self._url("daily", "calendar", month=month), Calendar)

    # Challenges

    async def create_challenge(
        self, group: str | None = None, hours: int = 24, **rules: Any
    ) -> ChallengePage:
        """A fresh deal for a link or group, with `time_limit`, `difficulty`, `undo` and `draw`."""
        asked = {
            "group": group and id_in(group),
            "hours": hours,
            "rules": dict(checked(Rules, known_rules(rules))),
        }
        await self._check_offered(rules.get("draw"))
        return await self._call("POST", self._url("challenges"), ChallengePage, **asked)

    async def challenge(self, challenge: str) -> ChallengePage:
        """A challenge with its table, by its id or its link. Looking starts no try."""
        return await self._call("GET", self._url("challenges", id_in(challenge)), ChallengePage)

    async def challenge_back(self, challenge: str) -> ChallengePage:
        """A new deal for the same players, or the one that another of them has sent back."""
        url = self._url("challenges")
        return await self._call("POST", url, ChallengePage, back=id_in(challenge))

    async def close_challenge(self, challenge: str) -> ChallengePage:
        """As its maker, let no more tries begin."""
        url = self._url("challenges", id_in(challenge), "close")
        return await self._call("POST", url, ChallengePage)

    async def practice_deck(self, difficulty: Grade = "easy", *, draw: Draw = 3) -> list[str]:
        """All the cards of a deal that can be won, to play by yourself. It is never a race's."""
        url = self._url("practice", "stock")
        wish = {"difficulty": difficulty, "draw": draw, "count": MOST_DEALS_AT_ONCE}
        return random.choice((await self._call("POST", url, Stock, **wish)).deals).deck

    async def news(self) -> list[NewsItem]:
        """What waits for this player, who beat them, and what their groups do. Newest first."""
        return (await self._call("GET", self._url("me", "news"), News)).items

    async def lanes(self, room: str) -> list[Lane]:
        """The earlier tries to run beside this player's, by the code of its room."""
        return (await self._call("GET", self._url("rooms", room, "lanes"), Lanes)).lanes

    # Players

    async def sign_up(self, name: str, *, bot: bool = False) -> SignedIn:
        """A new player. Pass the token to `connect` or `open_api`."""
        return await self._call("POST", self._url("players"), SignedIn, name=name, bot=bot)

    async def unfinished_game(self) -> str | None:
        """The code of the room where this player has a game to finish, such as a paused one."""
        return (await self._call("GET", self._url("home"), HomePage)).game

    async def player(self, player: str) -> PlayerPage:
        """What anyone may see of a player."""
        return await self._call("GET", self._url("players", player), PlayerPage)

    async def player_races(self, player: str, offset: int = 0) -> PastRaces:
        """A player's ended races, 20 at a time."""
        url = self._url("players", player, "races", offset=offset)
        return await self._call("GET", url, PastRaces)

    async def player_stats(self, player: str) -> Stats:
        """A player's statistics over every kind of game, ranked or not."""
        return await self._call("GET", self._url("players", player, "stats"), Stats)

    async def my_name(self) -> str:
        """This player's name as it is now. Refused for one who is banned, signed out or deleted."""
        me = await self._call("GET", self._url("me"), Me)
        if me.player is None:
            raise Refused(Reason.BANNED if me.banned else Reason.BAD_TOKEN)
        return me.player.name

    async def rename(self, name: str) -> str:
        """Change this player's name, and return it as it is kept."""
        return (await self._call("PATCH", self._url("me"), SignedIn, name=name)).name

    async def offers_runs(self) -> bool:
        """Whether others may get this player's recorded wins as their rival."""
        return (await self._call("GET", self._url("me", "rival"), RivalChoice)).offer_runs

    async def offer_runs(self, offer: bool) -> None:
        """Whether others may get the player's recorded wins as their rival. At first they may."""
        await self._call("PUT", self._url("me", "rival"), RivalChoice, offer_runs=offer)

    async def devices(self) -> Devices:
        """How many devices are signed in as this player."""
        return await self._call("GET", self._url("me", "devices"), Devices)

    async def sign_out_others(self) -> None:
        """Stop every other token of this player. The personal link stays."""
        await self._call("DELETE", self._url("me", "devices"), Devices)

    async def make_link(self) -> str:
        """A new personal link, in place of any earlier one. Keep it secret."""
        return (await self._call("POST", self._url("me", "link"), PersonalLink)).url

    async def revoke_link(self) -> None:
        """Turn off the personal link."""
        await self._call("DELETE", self._url("me", "link"), Devices)

    async def make_code(self) -> ShortCode:
        """For `redeem_link` on another device. It works once, and replaces any earlier one."""
        return await self._call("POST", self._url("me", "code"), ShortCode)

    async def is_name_known(self, name: str) -> bool:
        """Whether a person has this name."""
        return (await self._call("POST", self._url("names"), NameLookup, name=name)).known

    async def ask_way_back(self, name: str) -> Asked:
        """Ask the operator for the player of this name. `way_back` fetches the answer."""
        return await self._call("POST", self._url("way-back"), Asked, name=name)

    async def way_back(self, secret: str) -> Answer:
        """The operator's answer so far, which has a token once it is yes."""
        return await self._call("POST", self._url("way-back", "answer"), Answer, secret=secret)

    async def redeem_link(self, link: str) -> SignedIn:
        """A personal link's or a code's player, with a new token for `connect` or `open_api`."""
        secret = link_in(link).rpartition("#")[2] if "#" in link else link
        return await self._call("POST", self._url("link"), SignedIn, secret=secret)

    async def my_data(self) -> MyData:
        """All that is kept of this player."""
        return await self._call("GET", self._url("me", "data"), MyData)

    async def delete_me(self) -> None:
        """Delete this player, for good."""
        await self._call("DELETE", self._url("me"), Me)

    # Groups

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

    async def race_now(self, group: str) -> str:
        """The code of the group's room, for `Player.join`."""
        return (await self._call("POST", self._in_group(group, "room"), GroupRoom)).code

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

    def _url(self, *path: object, **query: object) -> URL:
        # Escaped, so that no id can lead a call to another route.
        parts = "/".join(quote(str(part), safe="") for part in path)
        given = {name: str(value) for name, value in query.items() if value is not None}
        base = self._server.raw_path.rstrip("/")
        return self._server.with_path(f"{base}/api/{parts}", encoded=True).with_query(given)

    async def _check_offered(self, draw: object) -> None:
        if draw == 1:
            server = await self._call("GET", self._url("address"), ServerAddress)
            check_offered(draw, server.features)

    async def _call(self, method: str, url: URL, reply: type[Model], **body: object) -> Model:
        return _read(await self._fetch(method, url, body or None), reply, url)

    async def _fetch(self, method: str, url: URL, body: object = None) -> bytes:
        try:
            async with self._http.request(method, url, json=body, headers=self._headers) as answer:
                text = await answer.read()
        except aiohttp.ClientError as fault:
            raise ConnectionError(f"cannot reach Kabal at {url.origin()}: {fault}") from None
        if answer.ok:
            return text
        if asks_for_password(answer.headers):
            raise PasswordRefused(self._server)
        error = _read(text, ApiError, url)
        raise Refused(error.reason, error.detail, error.causes)


def _millis(moment: datetime | int | None) -> int | None:
    return round(moment.timestamp() * 1000) if isinstance(moment, datetime) else moment


def _read(text: bytes, model: type[Model], url: URL) -> Model:
    try:
        return read_leniently(model, json.loads(text))
    except ValueError:
        raise ConnectionError(f"{url.origin()} does not answer as Kabal does") from None
