"""The sockets on this node that are in one room, and the progress that they are shown."""

import asyncio
from collections import deque
from collections.abc import Iterable
from typing import Protocol

from kabal_protocol.wire.events import Progress, Reaction
from kabal_protocol.wire.shapes import Millis, Standing
from kabal_server.nodes.mail import PassOn
from kabal_server.nodes.services import Services
from kabal_server.nodes.turns import in_turns
from kabal_server.races.runs import Run
from kabal_server.rooms.picture import picture_of
from kabal_server.rooms.room import Race, Room
from kabal_server.sockets.outlet import Outlet, frame_of, frame_of_fields

# A progress frame costs a node as much as a move, so a crowded one sends them less often.
_PROGRESS_FRAMES_A_SECOND = 1000
_LONGEST_INTERVAL_SECONDS = 1
# A picture for each member after each member's change grows as the cube of the room's size.
# So in a larger room, pictures are coalesced as progress is.
_SMALL_ROOM = 12


class Listener(Protocol):
    outlet: Outlet

    def follow(self, room: Room) -> None:
        """Keep in step with the room. A listener that has lost its place leaves the audience."""

    def start_over(self) -> None:
        """Forget any cached game, and send what is stored."""


class Audience:
    def __init__(self, node: Services, room: Room) -> None:
        self._node = node
        self._loop = asyncio.get_running_loop()
        self.room = room
        self._race = _race_id(room)
        self.listeners: list[Listener] = []
        self._picture: bytes | None = None
        self._behind: set[Outlet] = set()
        """The sockets that have not had the latest picture of the room."""
        self._other_nodes = room.nodes - {node.presence.node}
        self._standings: dict[int, Standing] = {}
        self._untold: dict[int, Standing] = {}
        self._unforwarded: dict[int, Standing] = {}
        self._ahead: list[deque[tuple[Millis, Standing]]] = []
        """What bots and ghosts have yet to do."""
        self._told_at = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self.read_standings()

    def admit(self, listener: Listener) -> None:
        self.listeners.append(listener)
        self._behind.add(listener.outlet)
        self.catch_up(listener.outlet)
        if self._standings:
            listener.outlet.write(self._progress(self._standings))
        listener.follow(self.room)

    def show(self, room: Room) -> None:
        before, self.room = self.room, room
        if room == before:
            return
        is_new_race, self._race = _race_id(room) != self._race, _race_id(room)
        if is_new_race:
            self._standings, self._untold, self._unforwarded, self._ahead = {}, {}, {}, []
            self.read_standings()
        other_nodes = room.nodes - {self._node.presence.node}
        if other_nodes - self._other_nodes:
            # A newcomer's node may have read the records just before one of our moves.
            self._unforwarded |= self._standings
        self._other_nodes = other_nodes

        for listener in list(self.listeners):
            listener.follow(room)
        self._picture = None
        self._behind = {listener.outlet for listener in self.listeners}
        is_turning_point = is_new_race or room.is_racing != before.is_racing
        if is_turning_point or len(room.members) <= _SMALL_ROOM:
            self._tell()
        else:
            self._tell_soon()

    def catch_up(self, outlet: Outlet) -> None:
        """Send one socket the latest picture now, before something that depends on it."""
        if outlet in self._behind:
            self._behind.remove(outlet)
            self._picture = self._picture or frame_of(picture_of(self.room))
            outlet.write(self._picture)

    def moved(self, race: str, standing: Standing) -> None:
        """A move of one of our own sockets has been stored."""
        if race == self._race:
            self._standings[standing.seat] = self._untold[standing.seat] = standing
            if self._other_nodes:
                self._unforwarded[standing.seat] = standing
            self._tell_soon()

    def react(self, reaction: Reaction) -> None:
        self._write(frame_of(reaction))
        self._node.mail.post(self._other_nodes, PassOn(code=self.room.code, message=reaction))

    def hear(self, message: Progress | Reaction) -> None:
        """From another node."""
        if isinstance(message, Reaction):
            self._write(frame_of(message))
        elif message.race == self._race:
            self._merge(message.standings)

    def start_over(self) -> None:
        self.read_standings()
        for listener in self.listeners:
            listener.start_over()

    def read_standings(self) -> None:
        """Learn every standing from the records: at first, and after any gap in the mail."""
        if self.room.race and self.room.is_racing:
            self._node.tasks.spawn(self._read_standings(self.room.race))

    async def _read_standings(self, race: Race) -> None:
        runs, now = await self._node.archive.runs(race.id, range(len(race.seats)))
        timelines = await in_turns(_timeline(race, *seated, now) for seated in enumerate(runs))
        if race.id == self._race:
            self._merge(timeline.popleft()[1] for timeline in timelines)
            self._ahead = [timeline for timeline in timelines if timeline]
            self._tell_soon()

    def _merge(self, standings: Iterable[Standing]) -> None:
        for standing in standings:
            known = self._standings.get(standing.seat)
            if known is None or standing.moves > known.moves:
                self._standings[standing.seat] = self._untold[standing.seat] = standing
                self._tell_soon()

    def _tell_soon(self) -> None:
        if self._timer is None:
            node = self._node
            crowded = min(node.open_sockets / _PROGRESS_FRAMES_A_SECOND, _LONGEST_INTERVAL_SECONDS)
            interval = max(1 / node.settings.progress_hz, crowded)
            due = max(self._told_at + interval, self._loop.time())
            self._timer = self._loop.call_at(due, self._on_timer)

    def _on_timer(self) -> None:
        self._told_at = self._loop.time()
        now = self._node.store.now()
        for timeline in self._ahead:
            while timeline and timeline[0][0] <= now:
                self._merge([timeline.popleft()[1]])
        self._timer = None
        self._tell()
        if self.listeners and self.room.is_racing and any(self._ahead):
            self._tell_soon()

    def _tell(self) -> None:
        if self._untold:
            self._write(self._progress(self._untold))
            self._untold = {}
        if self._behind:
            for listener in self.listeners:
                self.catch_up(listener.outlet)
            self._behind.clear()
        if self._unforwarded and self._race:
            progress = Progress(race=self._race, standings=list(self._unforwarded.values()))
            self._node.mail.post(self._other_nodes, PassOn(code=self.room.code, message=progress))
            self._unforwarded = {}

    def _progress(self, standings: dict[int, Standing]) -> bytes:
        fields = {
            "type": "progress",
            "race": self._race,
            "standings": [*standings.values()],
        }
        return frame_of_fields(fields)

    def _write(self, frame: bytes) -> None:
        for listener in self.listeners:
            listener.outlet.write(frame)


def _race_id(room: Room) -> str | None:
    return room.race.id if room.race else None


def _timeline(race: Race, seat: int, run: Run, now: Millis) -> deque[tuple[Millis, Standing]]:
    """A seat's standing now, and any that were stored ahead of the clock."""
    timeline = deque(
        (race.starts_at + time_ms, standing)
        for time_ms, standing in run.standings(seat, race.deal.deck)
    )
    while len(timeline) > 1 and timeline[1][0] <= now:
        timeline.popleft()
    return timeline
