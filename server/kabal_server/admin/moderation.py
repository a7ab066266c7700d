"""What the operator does to players and results. Each action is logged, and safe to repeat."""

from dataclasses import dataclass

from kabal_protocol.api.operator import CountedRace, CountedSeat, ListedPlayer, MergedPlayer
from kabal_server.admin.action_log import ActionLog
from kabal_server.admin.merging import Merging
from kabal_server.admin.overview import Overview
from kabal_server.contests.matches.matches import Matches
from kabal_server.contests.rivals.run_index import RunIndex
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.outcomes import best_first
from kabal_server.players.players import Players
from kabal_server.profiles.changes import PlayerChanges
from kabal_server.results.ledger import Ledger


@dataclass(frozen=True, slots=True)
class Moderation:
    players: Players
    changes: PlayerChanges
    merging: Merging
    ledger: Ledger
    matches: Matches
    run_index: RunIndex
    archive: Archive
    overview: Overview
    actions: ActionLog

    async def rename(self, by: str, player: str, name: str) -> ListedPlayer:
        await self.changes.rename(await self.players.profile(player), name)
        await self.actions.add(by, "rename", players=[player])
        return await self.overview.listed(await self.players.profile(player))

    async def ban(self, by: str, player: str, *, banned: bool) -> ListedPlayer:
        """The player is out, and off the boards, at once. A rebuild is then owed."""
        profile = await self.players.profile(player)  # Of another id, after a merge.
        await self.changes.ban(profile, banned=banned)
        for match in await (await self.ledger.reader()).match_ids(profile.id):
            await self.matches.count_again(match)
        await self.actions.add(by, "ban" if banned else "unban", players=[player])
        return await self.overview.listed(await self.players.profile(player))

    async def merge(self, by: str, keep: str, other: str) -> MergedPlayer:
        """Returns once the boards are rebuilt."""
        kept, saved = await self.merging.begin(keep, other)
        await self.actions.add(by, "merge", players=[kept.id, other])
        await self.merging.finish(kept, other)
        merged = await self.overview.listed(await self.players.profile(kept.id))
        return MergedPlayer(**dict(merged), backup=str(saved) if saved else None)

    async def strike(self, by: str, id: str, seat: int | None, *, struck: bool) -> None:
        """One seat, or all with None. A rebuild is then owed."""
        race = await self.archive.race(id)
        await self.ledger.strike(race, seat, struck=struck)
        if race.match:
            await self.matches.count_again(race.match)
        players = [one.player for one in race.players if seat in (None, one.seat)]
        await self.actions.add(by, "strike" if struck else "restore", players=players, race=id)

    async def race(self, id: str) -> CountedRace:
        race = await self.archive.race(id)
        seats, struck = race.players, await self.ledger.struck_seats(race)
        shown = await self.players.shown(seat.player for seat in seats)
        counted = [
            CountedSeat(
                seat=seat.seat,
                name=shown[seat.player].label,
                place=seat.place,
                cards=seat.cards,
                time_ms=seat.time_ms,
                credit_ms=seat.credit_ms,
                struck=seat.seat in struck,
            )
            for seat in best_first(seats)
        ]
        return CountedRace(id=race.id, started_at=race.started_at, seats=counted)

    async def rebuild(self, by: str) -> int:
        """Returns the number of entries in the boards' log."""
        await self.actions.add(by, "rebuild")
        await self.run_index.start_again()
        return await self.ledger.rebuild()
