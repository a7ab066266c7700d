"""Finding what there is to post, in the boards' log and by the clock.

Every node looks, and the outbox takes each topic once. No race and no board waits for any of it.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from kabal_protocol.reasons import Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.contests.challenges.challenges import Challenges
from kabal_server.groups.floor import GroupsFloor
from kabal_server.groups.group import Group
from kabal_server.groups.planned.schedule import read_occurrence
from kabal_server.news import keys
from kabal_server.news.chat.outbox import DAY_MS, KEPT_MS, Outbox
from kabal_server.news.chat.posts import Topic
from kabal_server.news.chat.stored import StoredChats
from kabal_server.news.items import SOON_MS
from kabal_server.play.races.archive import Archive
from kabal_server.results.days import end_of
from kabal_server.results.log.reading import log_length, matches_from
from kabal_server.settings import Settings
from kabal_server.store import Store, failing_alone
from kabal_server.store.clock import Clock, Jump

MORNING_HOUR = 8
"""The day turns at midnight, when nobody wants to hear of it."""
MOST_OF_A_KIND = 10
"""In 24 hours, however often an owner moves a match."""
MOST_CASUAL_PODIUMS = 3
_OVERLAP_MS = 10_000
"""A change to a challenge is stored a moment after the time that it is given."""


@dataclass(frozen=True, slots=True)
class Topics:
    store: Store
    settings: Settings
    clock: Clock
    chats: StoredChats
    outbox: Outbox
    archive: Archive
    challenges: Challenges
    groups: GroupsFloor

    async def follow_log(self) -> None:
        position, began = await self._cursor()
        if position > await log_length(self.store):  # A failover has lost the end of the log.
            await self.store.call("ZADD", keys.CHATS_CURSOR, position := 0, "position")
        ids, reached = await matches_from(self.store, position)
        for id in ids:
            # One match that is gone or damaged must not stop the rest.
            with failing_alone("A match's podium cannot be posted", match=id), suppress(Refused):
                await self._match_ended(id, began)
        if reached > position:
            await self.store.call("ZADD", keys.CHATS_CURSOR, "GT", reached, "position")

    async def follow_challenges(self) -> None:
        _, began = await self._cursor()
        running_time, _ = await self.clock.running_time()
        if chats := await self.chats.by_group():
            seen = await self.store.call("ZSCORE", keys.CHATS_CURSOR, "challenges") or running_time
            for id in await self.challenges.stored.changed_since(int(seen) - _OVERLAP_MS):
                with failing_alone("A challenge's result cannot be posted"):
                    challenge, ended_at = await self.challenges.stored.get(id)
                    if ended_at and challenge.group and (chat := chats.get(challenge.group)):
                        decided_at = (await self.challenges.state(id)).decided_at
                        if decided_at >= max(chat.since, began):
                            await self._add(challenge.group, Topic("challenge", id))
        await self.store.call("ZADD", keys.CHATS_CURSOR, running_time, "challenges")

    async def follow_clock(self) -> None:
        if not (chats := await self.chats.by_group()):
            return
        _, began = await self._cursor()
        for id, booking in await self.groups.schedules.starting_within(SOON_MS):
            if id in chats:
                await self._add(id, Topic("reminder", booking.occurrence))
        for id, chat in chats.items():
            with failing_alone("A group's news cannot be posted"):
                await self._look_at(id, max(chat.since, began))

    async def _look_at(self, id: str, since: Millis) -> None:
        if group := await self.groups.membership.find(id):
            await self._plans_changed(id)
            await self._days_ended(group, since)
        else:
            await self.chats.delete(id)
            await self.outbox.clear(id)

    async def _plans_changed(self, group: str) -> None:
        """Take back a reminder that is no longer true, unless a newer one does."""
        now = self.store.now()
        for topic in await self.outbox.added_since(group, now - SOON_MS):
            if topic.kind != "reminder":
                continue
            id, at = read_occurrence(topic.subject)
            heir = (await self.groups.schedules.of(group)).heir_of(id, at)
            if at > now and not (heir and (heir.next_at or 0) <= now + SOON_MS):
                await self._add(group, Topic("moved" if heir else "called_off", topic.subject))

    async def undo(self, jump: Jump) -> None:
        await self.store.call("ZADD", keys.CHATS_CURSOR, "XX", "LT", jump.now, "began")
        for group, chat in (await self.chats.by_group()).items():
            await self.outbox.forget_future(group, jump.now)
            await self.chats.save(group, replace(chat, since=jump.true_time(chat.since)))

    async def _match_ended(self, id: str, began: Millis) -> None:
        match = await self.archive.match(id)
        if match.party:
            return  # A class's names are for its own room.
        if match.group and match.ended_at and (chat := await self.chats.of(match.group)):
            most = MOST_OF_A_KIND if match.scheduled else MOST_CASUAL_PODIUMS
            if match.ended_at >= max(chat.since, began, self.store.now() - KEPT_MS):
                await self._add(match.group, Topic("podium", id), most)

    async def _days_ended(self, group: Group, since: Millis) -> None:
        now = datetime.fromtimestamp(self.store.now() // 1000, self.settings.timezone)
        yesterday = now.date() - timedelta(1)
        if now.hour < MORNING_HOUR or end_of(yesterday, self.settings.timezone) < since:
            return
        await self._add(group.id, Topic("daily", str(yesterday)))
        # A champion is still news after a weekend on which the server was off.
        earliest = max(since, self.store.now() - KEPT_MS)
        for season in await self.groups.seasons.ended(group):
            if end_of(season.last_day, self.settings.timezone) < earliest:
                break
            await self._add(group.id, Topic("champion", season.id))

    async def _add(self, group: str, topic: Topic, most: int = MOST_OF_A_KIND) -> None:
        recent = await self.outbox.added_since(group, self.store.now() - DAY_MS)
        if topic not in recent and sum(other.kind == topic.kind for other in recent) < most:
            await self.outbox.add(group, topic)

    async def _cursor(self) -> tuple[int, Millis]:
        """The position in the log, and when following began.

        No backup holds it. So after a restore it begins again at the end, and posts no history.
        """
        store, key = self.store, keys.CHATS_CURSOR
        position, began = await store.call("ZMSCORE", key, "position", "began")
        if began is None:
            length = await log_length(store)
            await store.call("ZADD", key, "NX", length, "position", store.now(), "began")
            return await self._cursor()
        return int(position), int(began)
