"""What the racers of ended races are called: their own names, or those that their room made up."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from kabal_protocol.reasons import Refused
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.races.outcomes import GHOST_OF
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.players.names import Shown, called, labels_for
from kabal_server.players.players import Players


class Names(NamedTuple):
    shown: dict[str, Shown]
    """By player. A merged player may have two seats, and has one label."""
    made_up: list[str]


@dataclass(frozen=True, slots=True)
class RacerNames:
    players: Players
    rooms: Rooms

    async def of(self, races: Sequence[ArchivedRace]) -> Names:
        """For races of one room. A bot or a ghost gives way to a player of its name."""
        racers = {racer.player: racer for race in races for racer in race.racers}
        people = await self.players.shown(id.removeprefix(GHOST_OF) for id in racers)
        made_up = await self._made_up(races)

        names = [
            called(people[id.removeprefix(GHOST_OF)], racer.bot_name, made_up.get(id))
            for id, racer in racers.items()
        ]
        last = {n for n, racer in enumerate(racers.values()) if not racer.is_player}
        labels = labels_for((one.label for one in names), last=last)
        shown = (Shown(one.name, label) for one, label in zip(names, labels, strict=True))
        return Names(dict(zip(racers, shown, strict=True)), [id for id in racers if id in made_up])

    async def _made_up(self, races: Sequence[ArchivedRace]) -> dict[str, str]:
        """While the room is open, a name that its host replaces goes from its past races too."""
        names = {
            it.player: it.made_up_name for race in races for it in race.racers if it.made_up_name
        }
        if races and (code := races[-1].room):
            with suppress(Refused):
                room = await self.rooms.peek(code)
                names = {id: name for id, name in names.items() if not room.remembers(id)}
                names |= {id: made_up.name for id, made_up in room.made_up.items()}
        return names
