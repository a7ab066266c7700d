"""Choosing a player's next rival."""

from dataclasses import dataclass, field, replace
from random import Random

from kabal_protocol.reasons import Refused
from kabal_protocol.rules import Draw
from kabal_protocol.wire.shapes import Millis
from kabal_server.contests.rivals.pace import RACES_READ, Pace
from kabal_server.contests.rivals.run_index import IndexedRun, RunIndex
from kabal_server.play.kinds import Rival
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.races.played import PlayedDeals
from kabal_server.play.rooms import opening
from kabal_server.play.rooms.room import Room
from kabal_server.players.players import Player, Players
from kabal_server.results.ledger import Ledger


@dataclass(slots=True)
class Rivals:
    index: RunIndex
    played: PlayedDeals
    players: Players
    archive: Archive
    ledger: Ledger
    rng: Random = field(default_factory=Random)

    async def room_for(self, player: Player, now: Millis, draw: Draw = 3) -> Room:
        boards = await self.ledger.reader()
        pace = Pace.of(player.id, await boards.latest_races(player.id, RACES_READ), draw)
        # Until the index has caught up with the log, it cannot say what has been played.
        if (times := pace.run_times_ms) and await self.index.follow_log():
            async for runs in self.index.between(*times, self.rng, draw):
                if run := await self._claim_one(runs, player.id):
                    room = opening.room_for_ghost(player, *run, now)
                    return replace(room, kind=Rival(against="ghost"), rules=pace.rules)
        return opening.room_for_rival_bot(player, pace.bot_level, pace.bot_win_ms, pace.rules, now)

    async def _claim_one(
        self, runs: list[IndexedRun], player: str
    ) -> tuple[ArchivedRace, int, str] | None:
        """A race, a seat and the runner's name."""
        played = await self.played.among(player, [run.deal for run in runs])
        names = await self.players.offering_runs(r.runner for r in runs if r.deal not in played)
        for run in runs:
            if run.deal in played or run.runner not in names:
                continue
            race = await self._unless_struck(run)
            if race and await self.played.claim(player, run.deal):
                return race, run.seat, names[run.runner]
        return None

    async def _unless_struck(self, run: IndexedRun) -> ArchivedRace | None:
        try:
            race = await self.archive.race(run.race)
        except Refused:  # A failover has lost it.
            return None
        return None if run.seat in await self.ledger.struck_seats(race) else race
