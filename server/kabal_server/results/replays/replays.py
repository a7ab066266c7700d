"""An ended race as someone with its link may see it."""

from collections.abc import Sequence

from kabal_protocol.api.races import EndedRace, RecordedResult
from kabal_server.play.kinds import challenge_in, public_kind
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.outcomes import GHOST_OF, best_first
from kabal_server.play.races.ranking import counting_of
from kabal_server.players.names import Shown, labels_for
from kabal_server.players.players import Players
from kabal_server.results.barred import Barred
from kabal_server.results.replays.secrecy import Secrecy
from kabal_server.store import Store


class Replays:
    def __init__(self, store: Store, archive: Archive, players: Players, secrecy: Secrecy) -> None:
        self._store = store
        self._archive = archive
        self._players = players
        self._secrecy = secrecy

    async def of(self, id: str, player: str) -> EndedRace:
        race = await self._archive.race(id)
        is_open = await self._secrecy.may_see(race, player)
        shown = await seat_names(self._players, [(it.player, it.bot_name) for it in race.racers])
        barred = await Barred.among([race], self._store, self._players)
        struck = {racer for racer in race.racers if barred.bars(race, racer)}
        results = [
            RecordedResult(
                **dict(racer.result(*shown[racer.seat])),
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
            counting=counting_of(race.kind, race.racers, struck),
        )


async def seat_names(players: Players, seats: Sequence[tuple[str, str | None]]) -> list[Shown]:
    """For pairs of an id and a bot's name. A bot or a ghost gives way to a player of its name.

    A merged player may have two seats, and has one label.
    """
    racers = [*dict.fromkeys(seats)]
    people = await players.shown(id.removeprefix(GHOST_OF) for id, _ in racers)
    own = [Shown(bot, bot) if bot else people[id.removeprefix(GHOST_OF)] for id, bot in racers]
    last = {n for n, (id, bot) in enumerate(racers) if bot or id.startswith(GHOST_OF)}
    labels = labels_for((one.label for one in own), last=last)
    shown = {it: Shown(one.name, label) for it, one, label in zip(racers, own, labels, strict=True)}
    return [shown[seat] for seat in seats]
