"""A restore cannot take back cards that have been shown, so nobody plays for a place on them again.

As with access.py, the store is asked before it is erased. An empty one knows nothing, and then the
backup and the clock have to tell what may have been shown.
"""

import json
from dataclasses import dataclass, replace

from kabal_protocol.wire.shapes import Millis
from kabal_server.admin import keys
from kabal_server.contests.floor import ContestsFloor
from kabal_server.contests.keys import of_challenge
from kabal_server.play.kinds import ChallengeTry, DailyTry, Kind
from kabal_server.play.rooms.pausing import is_pausable
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.play.rooms.stored import every_room, unpack_room
from kabal_server.store import Store

_RUNNING = "running races"


@dataclass(frozen=True, slots=True)
class ShownCards:
    store: Store
    rooms: Rooms
    contests: ContestsFloor

    async def note(self) -> None:
        """Before the store is erased. It may be a newer Kabal's, so little of a room is read."""
        races = [json.loads(room).get("race") async for _, room in every_room(self.store)]
        notes = {_RUNNING: {race["id"] for race in races if race and not race.get("results")}}
        for id in await self.contests.challenges.stored.changed_since(0):
            notes[id] = await self._steps_of(id) | (await self._noted(id) or set())
        for about, note in notes.items():
            await self.store.call("HSET", self._key, about, " ".join(note))

    async def uphold(self) -> None:
        """Once the boards are rebuilt."""
        challenges = self.contests.challenges.stored
        for id in await challenges.changed_since(0):
            if (await self._noted(id) or set()) - await self._steps_of(id):
                await challenges.close(id, by="")
        running = await self._noted(_RUNNING)
        async for code, stored in every_room(self.store):
            room = unpack_room(stored)
            if (race := room.race) and room.is_racing and race.fresh_deal and not is_pausable(room):
                has_ended = running is not None and race.id not in running
                if has_ended or await self._is_among_the_last(race.kind):
                    await self.rooms.change_if_open(code, _ended_as_it_stands)

    async def _steps_of(self, challenge: str) -> set[str]:
        """What has happened in it that leads to cards being seen: each try, and its closing."""
        tries = await self.store.call("HVALS", of_challenge(challenge, "attempts"))
        is_over = await self.store.call("EXISTS", of_challenge(challenge, "over"))
        return {*map(bytes.decode, tries), *(["over"] if is_over else [])}

    async def _is_among_the_last(self, kind: Kind) -> bool:
        """Whether the cards would be everyone's as soon as the running tries had ended."""
        if isinstance(kind, ChallengeTry):
            state = await self.contests.challenges.state(kind.id)
            return state.is_closed or state.have_all_begun
        return isinstance(kind, DailyTry) and kind.day < self.contests.daily.today()

    async def _noted(self, about: str) -> set[str] | None:
        note = await self.store.call("HGET", self._key, about)
        return None if note is None else {*note.decode().split()}

    @property
    def _key(self) -> str:
        return keys.noted_access(self.store.installation)


def _ended_as_it_stands(room: Room, now: Millis) -> Room:
    race = room.race
    return replace(room, race=race and replace(race, ends_at=min(race.ends_at, now)))
