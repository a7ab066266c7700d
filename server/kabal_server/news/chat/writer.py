"""The words of each kind of post. They are chosen as it is sent, so a deleted name is never in one.

A post is built from names, ranks and counts, and has no place for a card. Its link carries no
invitation, and lets nobody into the group: a chat can hold people whom the owner has shut out.
"""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from kabal_protocol.api.groups import GroupMember
from kabal_protocol.api.matches import MatchStanding
from kabal_protocol.api.seasons import SeasonStanding
from kabal_protocol.reasons import Refused
from kabal_server.contests.floor import ContestsFloor
from kabal_server.groups.floor import GroupsFloor
from kabal_server.groups.group import Group
from kabal_server.groups.planned.schedule import moment, read_occurrence
from kabal_server.news.chat.posts import Post, Topic
from kabal_server.news.chat.stored import Chat
from kabal_server.news.words import Words, isolated
from kabal_server.players.players import Players
from kabal_server.store import Store
from kabal_server.store.last_start import LastStart

_MOST_ROWS = 5
_PODIUM = 3

_Standing = GroupMember | MatchStanding | SeasonStanding


class _Text(NamedTuple):
    title: str
    lines: list[str]
    path: str


@dataclass(frozen=True, slots=True)
class PostWriter:
    store: Store
    last_start: LastStart
    players: Players
    contests: ContestsFloor
    groups: GroupsFloor

    async def write(self, group_id: str, topic: Topic, chat: Chat) -> Post | None:
        """None when there is nothing to tell, or no longer anything."""
        kinds = {
            "daily": self._daily,
            "reminder": self._reminder,
            "moved": self._moved,
            "called_off": self._called_off,
            "podium": self._podium,
            "challenge": self._challenge,
            "champion": self._champion,
        }
        say = Words(chat.language)
        with suppress(Refused):
            group = await self.groups.membership.get(group_id)
            if topic.kind in kinds and (text := await kinds[topic.kind](group, topic.subject, say)):
                return await self._post(group, topic, text, say)
        return None

    async def test(self, group: Group, chat: Chat) -> Post:
        say = Words(chat.language)
        text = _Text(
            say("test_title", group=group.name), [say("test_line")], f"/g/{group.members_link}"
        )
        return await self._post(group, Topic("test", str(self.store.now())), text, say)

    async def _post(self, group: Group, topic: Topic, text: _Text, say: Words) -> Post:
        return Post(
            group=group.id,
            topic=topic,
            title=text.title,
            lines=text.lines,
            link=await self.last_start.links_start() + text.path,
            link_text=say(f"{topic.kind}_link"),
        )

    async def _daily(self, group: Group, subject: str, say: Words) -> _Text | None:
        day = date.fromisoformat(subject)
        if not (played := await self.groups.pages.daily(group, day)):
            return None
        lines = _rows(((it.rank, it.label, say.result(it.value, it.time_ms)) for it in played), say)
        title = say("daily_title", group=group.name, day=say.day(day))
        return _Text(title, [*lines, *await self._standings(group, day, say)], "/daily")

    async def _standings(self, group: Group, day: date, say: Words) -> list[str]:
        """Of the season that ends soonest, or of the week where the day is in no season."""
        seasons = [
            it for it in await self.groups.seasons.of(group) if it.first_day <= day <= it.last_day
        ]
        if not seasons:
            heading = say("daily_week")
            top = await self._top((await self.groups.pages.week(group, day))[0], say)
        elif seasons[-1].last_day > day:
            page = await self.groups.season_pages.page(group, seasons[-1])
            heading, top = (
                say("daily_season", season=page.name),
                await self._top(page.standings, say),
            )
        else:
            return []  # The champion's post comes next, and has them.
        return ["", heading, *top] if top else []

    async def _reminder(self, group: Group, occurrence: str, say: Words) -> _Text | None:
        now = self.store.now()
        for match in (await self.groups.schedules.of(group.id)).upcoming:
            if match.occurrence == occurrence and match.next_at and match.next_at > now:
                minutes = math.ceil((match.next_at - now) / 60_000)
                time = f"{moment(match.next_at).astimezone(ZoneInfo(match.zone)):%H:%M}"
                races = say("races", count=match.races)
                line = say("reminder_line", races=races, time=time, zone=match.zone)
                title = say("reminder_title", group=group.name, count=minutes)
                return _Text(title, [say.under(match.rules, line)], f"/g/{group.members_link}")
        return None

    async def _moved(self, group: Group, occurrence: str, say: Words) -> _Text | None:
        match = (await self.groups.schedules.of(group.id)).heir_of(*read_occurrence(occurrence))
        if match is None or match.next_at is None:
            return None
        at = moment(match.next_at).astimezone(ZoneInfo(match.zone))
        line = say("moved_line", day=say.day(at.date()), time=f"{at:%H:%M}", zone=match.zone)
        return _Text(say("moved_title", group=group.name), [line], f"/g/{group.members_link}")

    async def _called_off(self, group: Group, occurrence: str, say: Words) -> _Text:
        title = say("called_off_title", group=group.name)
        return _Text(title, [say("called_off_line")], f"/g/{group.members_link}")

    async def _podium(self, group: Group, id: str, say: Words) -> _Text | None:
        standings = (await self.contests.matches.page(id)).standings
        top = await self._top(standings, say)
        if not top or sum(line.kind == "person" for line in standings) < 2:
            return None
        return _Text(say("podium_title", group=group.name), top, f"/matches/{id}")

    async def _challenge(self, group: Group, id: str, say: Words) -> _Text | None:
        state = await self.contests.challenges.state(id)
        standings = await self.contests.challenge_pages.standings(state.tries)
        rows = [
            (it.rank, it.label, say.result(it.cards, it.time_ms)) for it in standings if it.rank
        ]
        title = say("challenge_title", group=group.name)
        return _Text(title, _rows(rows, say), f"/c/{id}") if rows else None

    async def _champion(self, group: Group, id: str, say: Words) -> _Text | None:
        page = await self.groups.season_pages.page(group, await self.groups.seasons.get(group, id))
        match page.champions:
            case []:
                return None
            case [one]:
                news = say("champion_line", name=say.name(one.label))
            case several:
                news = say("champion_shared", count=len(several))
        title = say("champion_title", group=group.name, season=page.name)
        lines = [news, *await self._top(page.standings, say)]
        return _Text(title, lines, f"/g/{group.members_link}/seasons/{id}")

    async def _top(self, standings: Sequence[_Standing], say: Words) -> list[str]:
        top = [line for line in standings if line.rank <= _PODIUM and line.points]
        banned = await self.players.banned_among(line.player for line in top)
        shown = (line for line in top if line.player not in banned)
        return _rows(((it.rank, it.label, say("points", count=it.points)) for it in shown), say)


def _rows(rows: Iterable[tuple[int, str, str]], say: Words) -> list[str]:
    lines = [f"{rank}. {isolated(say.name(name))}: {score}" for rank, name, score in rows]
    if len(lines) <= _MOST_ROWS + 1:
        return lines
    return [*lines[:_MOST_ROWS], say("more", count=len(lines) - _MOST_ROWS)]
