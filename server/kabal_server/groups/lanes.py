"""Earlier tries to run beside a player's own: progress, and no card.

They are no seats, so a try stays a race of one. It lies here since the daily's are group mates.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from kabal_protocol.api.boards import BoardEntry
from kabal_protocol.api.challenges import ChallengeStanding, Lane, Lanes
from kabal_server.contests.floor import ContestsFloor
from kabal_server.groups.groups import Groups
from kabal_server.play.kinds import ChallengeTry, DailyTry, Kind
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.results.boards.boards import Board
from kabal_server.results.ledger import Ledger
from kabal_server.runtime.cooperative import run_cooperatively

MOST_LANES = 3


@dataclass(frozen=True, slots=True)
class EarlierTries:
    contests: ContestsFloor
    groups: Groups
    archive: Archive
    ledger: Ledger

    async def beside(self, kind: Kind, player: str) -> Lanes:
        rows = await self._rows(kind, player)
        best = {row.race: row for row in rows if row.race and row.name and row.player != player}
        lanes = []
        for race in await self.archive.races([*best][:MOST_LANES]):
            row, racer = best[race.id], race.racers[0]
            by_second = dict(await run_cooperatively(_progress(race)))
            unchanged = groupby(by_second, key=by_second.__getitem__)
            lanes.append(
                Lane(
                    player=row.player,
                    name=row.name,
                    label=row.label,
                    steps=[(next(seconds), *progress) for progress, seconds in unchanged],
                    finish=racer.finish,
                    cards=racer.cards,
                    time_ms=racer.time_ms,
                )
            )
        return Lanes(lanes=lanes)

    async def _rows(self, kind: Kind, player: str) -> Sequence[ChallengeStanding | BoardEntry]:
        if isinstance(kind, ChallengeTry):
            tries = await (await self.ledger.reader()).tries(kind.id)
            return [row for row in await self.contests.challenge_pages.standings(tries) if row.rank]
        if isinstance(kind, DailyTry) and (groups := await self.groups.of(player)):
            mates = {id for group in groups for id in group.members}
            return await (await self.ledger.reader()).among(Board.daily(kind.day), sorted(mates))
        return []


def _progress(race: ArchivedRace) -> Iterator[tuple[int, tuple[int, int]]]:
    """In whole seconds, rounded up, which tells less of the deal than a live lane does."""
    for time_ms, standing in race.runs[0].standings(0, race.game()):
        yield -(-time_ms // 1000), (standing.cards_up, standing.hidden)
