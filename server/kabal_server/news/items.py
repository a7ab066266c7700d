"""A player's news. It is worked out on reading, so a ban, a merge or a new name shows at once."""

import asyncio
from itertools import chain

from kabal_protocol.api.news import NewsItem
from kabal_server.contests.challenges.challenge import HOUR_MS
from kabal_server.contests.challenges.challenges import Challenges
from kabal_server.groups.floor import GroupsFloor
from kabal_server.groups.group import Group
from kabal_server.news.of_challenge import news_of
from kabal_server.news.words import Words, isolated
from kabal_server.play.floor import PlayFloor
from kabal_server.play.rooms.labels import labels_of
from kabal_server.play.rooms.presence import members_here
from kabal_server.play.rooms.room import Member, Room
from kabal_server.players.ground import Ground
from kabal_server.results.barred import barred_tries
from kabal_server.store import failing_alone

SOON_MS = 15 * 60_000
"""How long before a planned match its players hear of it."""
MOST_CHALLENGES = 20
"""Those that changed last, so that a list costs no more however much is played."""


class NewsItems:
    def __init__(
        self, ground: Ground, play: PlayFloor, challenges: Challenges, groups: GroupsFloor
    ) -> None:
        self._store = ground.store
        self._clock = ground.clock
        self._players = ground.players
        self._presence = play.presence
        self._challenges = challenges
        self._groups = groups.membership
        self._schedules = groups.schedules
        self._lively: set[str] = set()
        """The groups whose room has been in use on this node since it was last found empty."""
        play.rooms.on_read.append(self._note_room)

    async def of(self, player: str) -> list[NewsItem]:
        """Newest first."""
        groups, stored = await self._groups.of(player), self._challenges.stored
        lists = await asyncio.gather(
            stored.of_player(player), *(stored.open_in(group.id) for group in groups)
        )
        running_time, _ = await self._clock.running_time()
        ids = await stored.latest_among({*chain(*lists)}, running_time, MOST_CHALLENGES)
        names = {group.id: group.name for group in groups}
        items = await asyncio.gather(
            *(self._of_challenge(id, player, names) for id in ids),
            *(self._of_match(group) for group in groups),
            *(self._of_room(group, player) for group in groups),
        )
        return sorted(filter(None, items), key=lambda item: item.at, reverse=True)

    async def concerned_by(self, challenge: str) -> list[str]:
        """Everyone who may have news of it."""
        state = await self._challenges.state(challenge)
        played = (one.player for one in state.tries)
        return [*dict.fromkeys([state.challenge.maker, *played, *state.made_for])]

    async def concerned_by_clock(self) -> list[str]:
        """Whose match is soon, or whose group's room has people. Each node knows its own rooms."""
        groups = {id for id, _ in await self._schedules.starting_within(SOON_MS)}
        for id in [*self._lively]:
            self._lively.discard(id)
            if group := await self._groups.find(id):
                room = await self._groups.room_of(group)
                if room and await self._people_in(room):
                    self._lively.add(id)
        members = [await self._groups.members_of(id) for id in groups | self._lively]
        return [*{*chain(*members)}]

    async def _of_challenge(self, id: str, player: str, groups: dict[str, str]) -> NewsItem | None:
        item = None
        with failing_alone("A challenge's news cannot be read"):
            state = await self._challenges.state(id)
            item = news_of(
                state, await barred_tries(self._store, self._players, state.tries), player
            )
        if not item:
            return None
        who = item.who
        if who:
            is_banned = await self._players.banned_among([who])
            who = None if is_banned else (await self._players.shown([player, who]))[who].label
        group_name = groups.get(state.challenge.group or "")
        is_own_doing = item.is_yours and item.key == "waits"
        if item.kind == "challenge_closed":
            is_own_doing = await self._challenges.stored.closed_by(id) == player
        return item.model_copy(
            update={"who": who, "group_name": group_name, "is_own_doing": is_own_doing}
        )

    async def _of_match(self, group: Group) -> NewsItem | None:
        match = (await self._schedules.of(group.id)).next
        if not (match and match.next_at) or match.next_at > self._store.now() + SOON_MS:
            return None
        return NewsItem(
            kind="match_soon",
            link=f"/g/{group.id}",
            at=max(match.next_at - SOON_MS, match.changed_at),
            topic=f"match:{match.id}",
            key=match.occurrence,
            group_name=group.name,
            starts_at=match.next_at,
        )

    async def _of_room(self, group: Group, player: str) -> NewsItem | None:
        room = await self._groups.room_of(group)
        people = await self._people_in(room) if room and not room.is_party else []
        if not (room and people) or any(one.player == player for one in people):
            return None
        first = min(people, key=lambda one: one.present_since)
        return NewsItem(
            kind="room_has_people",
            link=f"/r/{room.code}",
            at=first.present_since,
            topic=f"room:{group.members_link}",
            # People come and go all evening, and that is one piece of news.
            key=f"{room.code}:{first.present_since // (6 * HOUR_MS)}",
            who=labels_of(room, [first])[0],
            group_name=group.name,
            others=len(people) - 1,
        )

    async def _people_in(self, room: Room) -> list[Member]:
        return members_here(room, await self._presence.serving_nodes())

    def _note_room(self, room: Room) -> None:
        if room.group:
            self._lively.add(room.group)


def words_for(item: NewsItem, say: Words) -> tuple[str, str]:
    """A title and a line."""
    key: str = item.kind
    if item.who is None and key in {"challenge_waits", "challenge_closed"}:
        key += "_won" if item.rank == 1 else "_plain"
    elif item.is_yours and key == "challenge_waits":
        key = "challenge_turn"
    elif item.others:
        key += "_several"
    title = say(f"news_{key}", name=say.name(item.who or ""), count=item.others)
    line = say(f"news_{item.kind}_line")
    if item.by_cards:
        line = say("news_by_cards", count=item.by_cards)
    elif item.by_ms and item.by_ms >= 1000:
        minutes, seconds = divmod(item.by_ms // 1000, 60)
        line = say("news_by_time" if minutes else "news_by_seconds", count=seconds, minutes=minutes)
    return (f"{isolated(item.group_name)}: {title}" if item.group_name else title), line
