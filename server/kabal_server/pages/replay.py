"""An ended race as anyone with its link may see it."""

from kabal_protocol.api.races import EndedRace, RecordedResult
from kabal_server.daily.daily import Daily
from kabal_server.players.names import labels_for
from kabal_server.players.players import Players
from kabal_server.races.archive import Archive
from kabal_server.races.archived import GHOST_OF


class Replays:
    def __init__(self, archive: Archive, players: Players, daily: Daily) -> None:
        self._archive = archive
        self._players = players
        self._daily = daily

    async def of(self, id: str) -> EndedRace:
        race = await self._archive.race(id)
        is_open = not await self._daily.is_secret(race)
        people = [seat.player.removeprefix(GHOST_OF) for seat in race.seats]
        known = await self._players.names(people)
        names = [seat.bot_name or known[id] for seat, id in zip(race.seats, people, strict=True)]
        own = await self._players.labels(people)
        labels = labels_for(
            (seat.bot_name or own[id] for seat, id in zip(race.seats, people, strict=True)),
            last={n for n, seat in enumerate(race.seats) if seat.bot_name or seat.kind == "ghost"},
        )
        merges = self._players.merges
        kept = await merges.among(people)
        is_second = race.day and await merges.second_attempts([race.id])
        results = []
        for result in race.results(names, labels):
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
