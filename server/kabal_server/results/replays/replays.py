"""An ended race as someone with its link may see it."""

from kabal_protocol.api.races import EndedRace, RecordedResult
from kabal_server.play.races.archive import Archive
from kabal_server.players.players import Players
from kabal_server.results.replays.seat_names import seat_names
from kabal_server.results.replays.secrecy import Secrecy


class Replays:
    def __init__(self, archive: Archive, players: Players, secrecy: Secrecy) -> None:
        self._archive = archive
        self._players = players
        self._secrecy = secrecy

    async def of(self, id: str, player: str) -> EndedRace:
        race = await self._archive.race(id)
        is_open = await self._secrecy.may_see(race, player)
        shown = await seat_names(self._players, [(it.player, it.bot_name) for it in race.seats])
        merges = self._players.merges
        kept = await merges.among(seat.player for seat in race.seats)
        is_second = race.day and await merges.second_attempts([race.id])
        results = []
        for result in race.results([it.name for it in shown], [it.label for it in shown]):
            seat, player = race.seats[result.seat], kept.get(result.player, result.player)
            results.append(
                RecordedResult(
                    **dict(result.model_copy(update={"player": player})),
                    finish=seat.finish,
                    opens_ms=seat.opens_ms,
                    hints=seat.hints,
                    record=list(seat.run.moves) if is_open else None,
                    times_ms=list(seat.run.times_ms) if is_open else None,
                )
            )
        return EndedRace(
            id=race.id,
            kind=race.kind,
            day=race.day,
            match=race.match,
            rival=race.rival,
            rules=race.rules,
            unranked="practice" if is_second else race.unranked,
            started_at=race.started_at,
            duration_ms=race.duration_ms,
            commitment=race.deal.commitment,
            seed=race.deal.seed if is_open else None,
            deck=race.deal.deck if is_open else None,
            results=results,
        )
