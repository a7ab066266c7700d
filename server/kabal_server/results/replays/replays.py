"""An ended race as someone with its link may see it."""

from collections.abc import Sequence
from contextlib import suppress

from kabal_protocol.api.races import EndedRace, GhostTries, GhostTry, RecordedResult
from kabal_protocol.reasons import Refused
from kabal_server.play.kinds import challenge_in, public_kind
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.outcomes import best_first
from kabal_server.play.races.ranking import counting_of
from kabal_server.players.players import Players
from kabal_server.results.barred import Barred
from kabal_server.results.replays.racer_names import RacerNames
from kabal_server.results.replays.secrecy import Secrecy
from kabal_server.store import Store


class Replays:
    def __init__(
        self, store: Store, archive: Archive, players: Players, secrecy: Secrecy, names: RacerNames
    ) -> None:
        self._store = store
        self._archive = archive
        self._players = players
        self._secrecy = secrecy
        self._names = names

    async def of(self, id: str, player: str) -> EndedRace:
        race = await self._archive.race(id)
        is_open = await self._secrecy.may_see(race, player)
        shown, made_up = await self._names.of([race])
        barred = await Barred.among([race], self._store, self._players)
        struck = {racer for racer in race.racers if barred.bars(race, racer)}
        match = None
        with suppress(Refused):  # A backup may have caught a race without its match.
            match = await self._archive.match(race.match or "")
        results = [
            RecordedResult(
                **dict(racer.result(*shown[racer.player])),
                finish=racer.finish,
                opens_ms=racer.opens_ms,
                hints=racer.hints,
                struck=racer in struck,
                record=list(race.runs[racer.seat].moves) if is_open else None,
                times_ms=list(race.runs[racer.seat].times_ms) if is_open else None,
                credits_ms=list(race.runs[racer.seat].credits_ms) if is_open else None,
            )
            for racer in best_first(race.racers)
        ]
        return EndedRace(
            id=race.id,
            kind=race.kind.on_the_wire,
            **public_kind(race.kind),
            match=race.match,
            challenge=challenge_in(race.kind) if is_open else None,
            rules=race.rules,
            started_at=race.started_at,
            duration_ms=race.duration_ms,
            commitment=race.deal.commitment,
            seed=race.deal.seed if is_open else None,
            deck=race.deal.deck if is_open else None,
            results=results,
            has_ghosts=race.has_ghosts,
            counting=counting_of(race.kind, race.racers, match, struck),
            made_up=made_up,
        )

    async def ghost_tries(self, ids: Sequence[str]) -> GhostTries:
        """Who played these races against a ghost, leaving out the barred and the deleted."""
        races = await self._archive.races(ids)
        shown = await self._players.shown(it.player for race in races for it in race.players)
        barred = await Barred.among(races, self._store, self._players)
        tries = [
            GhostTry(**dict(racer.result(*shown[racer.player])), race=race.id)
            for race in races
            for racer in race.players
            if shown[racer.player].name and not barred.bars(race, racer)
        ]
        return GhostTries(tries=tries)
