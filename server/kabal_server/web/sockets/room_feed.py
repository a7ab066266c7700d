"""The sockets on this node that are in one room, and the progress that they are shown."""

import asyncio
from collections import deque
from collections.abc import Iterable
from typing import Protocol

from kabal_protocol.wire.events import Progress, Reaction
from kabal_protocol.wire.shapes import Millis, Standing
from kabal_server.play.races.runs import Run
from kabal_server.play.rooms.player_changes import number_namesakes
from kabal_server.play.rooms.pubsub import Forward
from kabal_server.play.rooms.room import Race, Room
from kabal_server.runtime.cooperative import run_cooperatively
from kabal_server.web.floors import Floors
from kabal_server.web.sockets.room_frames import RoomFrames
from kabal_server.web.sockets.sender import Sender, frame_of, frame_of_fields

# A progress frame costs a node as much as a move, so a crowded one sends them less often.
_PROGRESS_FRAMES_A_SECOND = 1000
_LONGEST_INTERVAL_SECONDS = 1
# A frame for each member after each member's change grows as the square of the room's size, and
# whole rooms as the cube. So in a larger room, changes are coalesced as progress is.
_SMALL_ROOM = 12


class Subscriber(Protocol):
    sender: Sender
    features: frozenset[str]

    def update(self, room: Room) -> None:
        """Keep in step with the room. A subscriber that has lost its place leaves the feed."""

    def resync(self) -> None:
        """Forget any cached game, and send what is stored."""


class RoomFeed:
    def __init__(self, floors: Floors, room: Room) -> None:
        self._floors = floors
        self._loop = asyncio.get_running_loop()
        self.room = room
        self._race = _race_id(room)
        self.subscribers: list[Subscriber] = []
        self.tvs: set[Sender] = set()
        self._in_group: set[Sender] = set()
        """The sockets of those who belong to the room's group."""
        self._frames = RoomFrames(room, revision=1)
        self._bases: dict[Sender, RoomFrames | None] = {}
        """For each socket that takes changes, the state that it has."""
        self._behind: set[Sender] = set()
        """The sockets that have not had the latest state of the room."""
        self._other_nodes = room.nodes - {floors.play.presence.node}
        self._standings: dict[int, Standing] = {}
        self._unsent: dict[int, Standing] = {}
        self._unforwarded: dict[int, Standing] = {}
        self._ahead: list[deque[tuple[Millis, Standing]]] = []
        """What bots and ghosts have yet to do."""
        self._flushed_at = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._numbering = asyncio.Lock()
        self._numbered_revision = 0
        self.read_standings()

    def subscribe(
        self, subscriber: Subscriber, *, is_tv: bool = False, in_group: bool = False
    ) -> None:
        self.subscribers.append(subscriber)
        if is_tv:
            self.tvs.add(subscriber.sender)
        if in_group:
            self._in_group.add(subscriber.sender)
        if "room_changes" in subscriber.features:
            self._bases[subscriber.sender] = None
        self._behind.add(subscriber.sender)
        self.catch_up(subscriber.sender)
        if self._standings:
            subscriber.sender.write(self._progress(self._standings))
        subscriber.update(self.room)

    def unsubscribe(self, subscriber: Subscriber) -> None:
        self.subscribers.remove(subscriber)
        for senders in (self.tvs, self._in_group, self._behind):
            senders.discard(subscriber.sender)
        self._bases.pop(subscriber.sender, None)

    async def number_namesakes(self) -> None:
        """Of many who join together, the first does it for all."""
        async with self._numbering:
            if (revision := self._frames.revision) != self._numbered_revision:
                await number_namesakes(self.room, self._floors.play.rooms, self._floors.players)
                self._numbered_revision = revision

    def room_changed(self, room: Room) -> None:
        before, self.room = self.room, room
        if room == before:
            return
        is_new_race, self._race = _race_id(room) != self._race, _race_id(room)
        if is_new_race:
            self._standings, self._unsent, self._unforwarded, self._ahead = {}, {}, {}, []
            self.read_standings()
        other_nodes = room.nodes - {self._floors.play.presence.node}
        if other_nodes - self._other_nodes:
            # A newcomer's node may have read the records just before one of our moves.
            self._unforwarded |= self._standings
        self._other_nodes = other_nodes

        for subscriber in list(self.subscribers):
            subscriber.update(room)
        self._frames = RoomFrames(room, self._frames.revision + 1)
        self._behind = {subscriber.sender for subscriber in self.subscribers}
        is_turning_point = is_new_race or room.is_racing != before.is_racing
        if is_turning_point or len(room.members) <= _SMALL_ROOM:
            self._flush()
        else:
            self._flush_soon()

    def catch_up(self, sender: Sender) -> None:
        """Send one socket the latest state now, before something that depends on it."""
        if sender not in self._behind:
            return
        self._behind.remove(sender)
        frames, takes_changes = self._frames, sender in self._bases
        if base := self._bases.get(sender):
            frame = frames.changes_since(base)
        else:
            frame = frames.whole(in_group=sender in self._in_group, with_revision=takes_changes)
        if frame:
            sender.write(frame)
            if takes_changes:
                self._bases[sender] = frames

    def moved(self, race: str, standing: Standing) -> None:
        """A move of one of our own sockets has been stored."""
        if race == self._race:
            self._standings[standing.seat] = self._unsent[standing.seat] = standing
            if self._other_nodes:
                self._unforwarded[standing.seat] = standing
            self._flush_soon()

    def react(self, reaction: Reaction) -> None:
        self._write(frame_of(reaction))
        self._floors.play.pubsub.publish(
            self._other_nodes, Forward(code=self.room.code, message=reaction)
        )

    def receive(self, message: Progress | Reaction) -> None:
        """From another node."""
        if isinstance(message, Reaction):
            self._write(frame_of(message))
        elif message.race == self._race:
            self._merge(message.standings)

    def resync(self) -> None:
        self.read_standings()
        for subscriber in self.subscribers:
            subscriber.resync()

    def read_standings(self) -> None:
        """Learn every standing from the records: at first, and after any gap in pub/sub."""
        if self.room.race and self.room.is_racing:
            self._floors.tasks.spawn(self._read_standings(self.room.race))

    async def _read_standings(self, race: Race) -> None:
        runs, now = await self._floors.play.archive.runs(race.id, range(len(race.seats)))
        timelines = await run_cooperatively(
            _timeline(race, *seated, now) for seated in enumerate(runs)
        )
        if race.id == self._race:
            self._merge(timeline.popleft()[1] for timeline in timelines)
            self._ahead = [timeline for timeline in timelines if timeline]
            self._flush_soon()

    def _merge(self, standings: Iterable[Standing]) -> None:
        for standing in standings:
            known = self._standings.get(standing.seat)
            if known is None or standing.moves > known.moves:
                self._standings[standing.seat] = self._unsent[standing.seat] = standing
                self._flush_soon()

    def _flush_soon(self) -> None:
        if self._timer is None:
            floors = self._floors
            crowded = min(
                floors.play.presence.open_sockets / _PROGRESS_FRAMES_A_SECOND,
                _LONGEST_INTERVAL_SECONDS,
            )
            interval = max(1 / floors.settings.progress_hz, crowded)
            due = max(self._flushed_at + interval, self._loop.time())
            self._timer = self._loop.call_at(due, self._on_timer)

    def _on_timer(self) -> None:
        self._flushed_at = self._loop.time()
        now = self._floors.store.now()
        for timeline in self._ahead:
            while timeline and timeline[0][0] <= now:
                self._merge([timeline.popleft()[1]])
        self._timer = None
        is_holding = self._floors.play.presence.is_crowded and self._hold_progress()
        self._flush()
        if is_holding or (self.subscribers and self.room.is_racing and any(self._ahead)):
            self._flush_soon()

    def _hold_progress(self) -> bool:
        """Let it ride with each racer's next acknowledgement. True if any of it has to wait."""
        frame = self._progress(self._unsent) if self._unsent else b""
        self._unsent = {}
        return sum(subscriber.sender.write_soon(frame) for subscriber in self.subscribers) > 0

    def _flush(self) -> None:
        if self._unsent:
            self._write(self._progress(self._unsent))
            self._unsent = {}
        if self._behind:
            for subscriber in self.subscribers:
                self.catch_up(subscriber.sender)
            self._behind.clear()
        if self._unforwarded and self._race:
            progress = Progress(race=self._race, standings=list(self._unforwarded.values()))
            self._floors.play.pubsub.publish(
                self._other_nodes, Forward(code=self.room.code, message=progress)
            )
            self._unforwarded = {}

    def _progress(self, standings: dict[int, Standing]) -> bytes:
        fields = {
            "type": "progress",
            "race": self._race,
            "standings": [*standings.values()],
        }
        return frame_of_fields(fields)

    def _write(self, frame: bytes) -> None:
        for subscriber in self.subscribers:
            subscriber.sender.write(frame)


def _race_id(room: Room) -> str | None:
    return room.race.id if room.race else None


def _timeline(race: Race, seat: int, run: Run, now: Millis) -> deque[tuple[Millis, Standing]]:
    """A seat's standing now, and any that were stored ahead of the clock."""
    timeline = deque(
        (race.starts_at + time_ms, standing)
        for time_ms, standing in run.standings(seat, race.game())
    )
    while len(timeline) > 1 and timeline[1][0] <= now:
        timeline.popleft()
    return timeline
