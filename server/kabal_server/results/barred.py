"""Whose results the operator has taken off: the banned, and single seats that are struck."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from typing import Self

from kabal_protocol.places import places_of
from kabal_server.play.races.outcomes import RaceOutcome, Racer
from kabal_server.play.races.ranking import is_ranked
from kabal_server.players.players import Players
from kabal_server.results import keys
from kabal_server.results.tries import EndedTry
from kabal_server.store import Store


def result_id(race: str, seat: int) -> str:
    """What a seat's result is called in a set of them."""
    return f"{race}:{seat}"


async def struck_among(store: Store, races: Iterable[RaceOutcome]) -> set[str]:
    results = (result_id(race.id, racer.seat) for race in races for racer in race.racers)
    return await store.members_among(keys.STRUCK, results)


async def banned_among(store: Store, players: Players, ids: Set[str]) -> set[str]:
    """Also those who have deleted their data since."""
    return await players.banned_among(ids) | await store.members_among(keys.BANNED_FOR_GOOD, ids)


async def barred_tries(store: Store, players: Players, tries: Sequence[EndedTry]) -> set[str]:
    """The races of those that are struck, or whose player is banned."""
    banned = await banned_among(store, players, {one.player for one in tries})
    struck = await store.members_among(keys.STRUCK, (result_id(one.race, 0) for one in tries))
    return {it.race for it in tries if it.player in banned or result_id(it.race, 0) in struck}


@dataclass(frozen=True, slots=True)
class Barred:
    """As of now, for some races."""

    banned: Set[str]
    struck: Set[str]

    @classmethod
    async def among(cls, races: Sequence[RaceOutcome], store: Store, players: Players) -> Self:
        ids = {it.player for race in races for it in race.players}
        return cls(await banned_among(store, players, ids), await struck_among(store, races))

    def bars(self, race: RaceOutcome, racer: Racer) -> bool:
        return racer.player in self.banned or result_id(race.id, racer.seat) in self.struck

    def placed(self, race: RaceOutcome) -> tuple[Racer, ...]:
        """Every racer. One who is barred has no place, and the others are placed without them."""
        rest = [racer for racer in race.racers if not self.bars(race, racer)]
        places = dict(
            zip((it.seat for it in rest), places_of([it.score for it in rest]), strict=True)
        )
        return tuple(replace(racer, place=places.get(racer.seat)) for racer in race.racers)

    def ranked(self, race: RaceOutcome) -> list[Racer]:
        """Those who count, by seat."""
        return [it for it in race.racers if is_ranked(race.kind, it) and not self.bars(race, it)]
