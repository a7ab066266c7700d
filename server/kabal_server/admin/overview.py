"""What the operator looks at. Each reply is built field by field, and so holds no card."""

import time

from kabal_protocol.api.operator import (
    ListedPlayer,
    ListedPlayers,
    LiveRoom,
    LiveRooms,
    ServerStatus,
    StoreHealth,
    StoreProblem,
)
from kabal_server.contests.daily.attempts import Attempts
from kabal_server.groups.groups import Groups
from kabal_server.play.rooms.presence import Presence, members_here
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.stored import every_room, unpack_room
from kabal_server.players.ground import Ground
from kabal_server.players.names import split_number
from kabal_server.players.players import Profile, with_number
from kabal_server.results.ledger import Ledger
from kabal_server.store.health import info_of, store_problems
from kabal_server.store.store import RELEASE

MOST_ROOMS = 100


class Overview:
    def __init__(
        self, ground: Ground, presence: Presence, ledger: Ledger, attempts: Attempts, groups: Groups
    ) -> None:
        self._store = ground.store
        self._settings = ground.settings
        self._players = ground.players
        self._presence = presence
        self._ledger = ledger
        self._attempts = attempts
        self._groups = groups

    async def players(self, name: str = "", limit: int | None = None) -> ListedPlayers:
        name, number = split_number(name)
        found = with_number([profile async for profile in self._players.named(name)], number)
        found.sort(key=lambda one: (one.last_visit or 0, one.created_at), reverse=True)
        players = [await self.listed(profile) for profile in found[:limit]]
        return ListedPlayers(total=len(found), players=players)

    async def listed(self, profile: Profile) -> ListedPlayer:
        boards = await self._ledger.reader()
        return ListedPlayer(
            id=profile.id,
            name=profile.label or profile.name,
            bot=profile.bot,
            banned=profile.banned,
            created_at=profile.created_at,
            last_visit=profile.last_visit,
            games=await boards.games(profile.id),
            streak=(await self._attempts.streak(boards, profile.id)).current,
            groups=[group.name for group in await self._groups.of(profile.id)],
        )

    async def rooms(self) -> LiveRooms:
        """Those that someone is in. It reads every room."""
        nodes, live = await self._presence.serving_nodes(), {}
        async for code, stored in every_room(self._store):
            if (room := _live(unpack_room(stored), nodes)).names:
                live[code] = room
        fullest = sorted(live.values(), key=lambda room: (-len(room.names), room.code))
        return LiveRooms(total=len(live), rooms=fullest[:MOST_ROOMS])

    async def status(self) -> ServerStatus:
        started = time.perf_counter()
        nodes = await self._presence.serving_nodes()
        health = StoreHealth(
            embedded=not self._settings.redis_url,
            answers_in_ms=round((time.perf_counter() - started) * 1000, 1),
            bytes_used=sum(one["used_memory"] for one in await info_of(self._store, "memory")),
            problems=[
                StoreProblem(code=problem.code, detail=problem.detail, text=str(problem))
                for problem in await store_problems(self._store, self._settings)
            ],
        )
        return ServerStatus(
            version=RELEASE, nodes=len(nodes), store=health, timezone=self._settings.timezone.key
        )


def _live(room: Room, nodes: set[str]) -> LiveRoom:
    names = [member.label or member.name for member in members_here(room, nodes)]
    return LiveRoom(code=room.code, kind=room.kind.on_the_wire, racing=room.is_racing, names=names)
