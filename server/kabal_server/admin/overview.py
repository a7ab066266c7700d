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
from kabal_server.play.rooms.presence import Presence, members_here
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.stored import every_room, unpack_room
from kabal_server.players.players import Players, Profile
from kabal_server.settings import Settings
from kabal_server.store import Store
from kabal_server.store.health import info_of, store_problems
from kabal_server.store.store import RELEASE

MOST_ROOMS = 100


class Overview:
    def __init__(
        self, store: Store, settings: Settings, players: Players, presence: Presence
    ) -> None:
        self._store = store
        self._settings = settings
        self._players = players
        self._presence = presence

    async def players(self, name: str = "", limit: int | None = None) -> ListedPlayers:
        found = [profile async for profile in self._players.named(name)]
        found.sort(key=lambda one: (one.last_visit or 0, one.created_at), reverse=True)
        return ListedPlayers(total=len(found), players=[*map(listed, found[:limit])])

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


def listed(profile: Profile) -> ListedPlayer:
    return ListedPlayer(
        id=profile.id,
        name=profile.label or profile.name,
        bot=profile.bot,
        banned=profile.banned,
        created_at=profile.created_at,
        last_visit=profile.last_visit,
    )


def _live(room: Room, nodes: set[str]) -> LiveRoom:
    names = [member.label or member.name for member in members_here(room, nodes)]
    return LiveRoom(code=room.code, kind=room.kind.on_the_wire, racing=room.is_racing, names=names)
