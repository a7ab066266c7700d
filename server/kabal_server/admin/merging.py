"""Making one player of two.

Every step is safe to repeat, and the other player is erased last. So a merge that stops half way
leaves both in the operator's list, and is finished by asking for it again.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from kabal_protocol.reasons import Reason, Refused
from kabal_server.admin.backups.keeping import Backups, NoBackup
from kabal_server.contests.daily.daily import try_at
from kabal_server.contests.floor import ContestsFloor
from kabal_server.contests.tries.merging import merge_tries
from kabal_server.groups.floor import GroupsFloor
from kabal_server.play.floor import PlayFloor
from kabal_server.play.kinds import Try
from kabal_server.play.rooms.merging import merged
from kabal_server.players.credentials import Credentials
from kabal_server.players.players import Players, Profile
from kabal_server.profiles.changes import PlayerChanges
from kabal_server.results.days import ONE_DAY
from kabal_server.results.ledger import Ledger
from kabal_server.results.log.entries import RaceEnded


@dataclass(frozen=True, slots=True)
class Merging:
    players: Players
    credentials: Credentials
    play: PlayFloor
    ledger: Ledger
    contests: ContestsFloor
    groups: GroupsFloor
    changes: PlayerChanges
    backups: Backups

    async def begin(self, keep: str, other: str) -> tuple[Profile, Path | None]:
        """Refuse, or make the merge a fact. Returns the kept player, and the backup from before."""
        kept, gone = await self.players.profile(keep), await self.players.profile(other)
        now = await self.players.merges.among([keep, other])
        saved = None
        if now.get(other) != now.get(keep, keep):  # Unless this is a repeat.
            _check(kept, gone, now)
            try:
                saved = await self.backups.before("merge")
            except NoBackup as failure:
                raise Refused(Reason.NO_BACKUP, str(failure)) from None
        await self.players.keep([kept.id])
        await self.players.merges.add(now.get(keep, keep), other)
        return await self.players.profile(now.get(keep, keep)), saved

    async def finish(self, kept: Profile, other: str) -> None:
        keep, gone = kept.id, await self.players.profile(other)
        if gone.banned:
            await self.players.update(keep, banned="1")
        if not gone.offers_runs:
            await self.players.offer_runs(keep, offer=False)
        if gone.room and (gone.last_visit or 0) > (kept.last_visit or 0):
            await self.players.update(keep, room=gone.room)
        await self.play.unfinished_games.merge(keep, other)
        await self.play.practice.merge(keep, other)
        await self.credentials.move(other, to=keep)
        await self.play.played.merge(keep, other)
        await self.groups.membership.merge(keep, other)
        for group in await self.groups.membership.of(keep, ever=True):
            await self.groups.seasons.merge(group, keep, other)
        await self._rewrite_results(keep, other)
        await self.play.rooms.change_all_that_name(
            [keep, other], lambda room, now: merged(room, keep, other, kept.name, now)
        )
        await self.changes.spread_name(keep, kept.name)
        if gone.banned or kept.banned:
            await self.changes.ban(await self.players.profile(keep), banned=True)
        await self.ledger.rebuild_unless_overtaken()
        await self.play.played.merge(keep, other)  # Again: the rivals' index may have lagged.
        await self.players.erase(other)

    async def _rewrite_results(self, keep: str, other: str) -> None:
        """Once, so that nothing which reads a result has to know of merging."""
        await self.ledger.rewrite([])  # Whatever is counted from here on has the kept id.
        boards, ids = await self.ledger.reader(), await self.players.merges.ids_of(keep)
        races = {it.id: it for id in ids for it in await boards.latest_races(id, None)}
        matches = {match for id in ids for match in await boards.match_ids(id)}
        await self.contests.matches.earlier.merge(keep, ids, races.values())
        await self._merge_tries(keep, other, races.values())
        await self.ledger.follow_merge(await self.ledger.races([*races]))
        for match in matches:
            await self.contests.matches.count_again(match)

    async def _merge_tries(self, keep: str, other: str, logged: Iterable[RaceEnded]) -> None:
        contests, today = self.contests, self.contests.daily.today()
        await contests.challenges.stored.merge(keep, other)
        recent: list[Try] = [try_at(today - ONE_DAY), try_at(today)]
        recent += await contests.challenges.unended_of(keep)
        await merge_tries(contests.tries, self.play, self.ledger, (keep, other), logged, recent)


def _check(kept: Profile, gone: Profile, merged_into: dict[str, str]) -> None:
    for id, keep in merged_into.items():
        raise Refused(Reason.CANNOT_MERGE, f"{id} has been merged into {keep}: use that id")
    if kept.id == gone.id:
        raise Refused(Reason.CANNOT_MERGE, "those are the same player")
    if kept.bot != gone.bot:
        raise Refused(Reason.CANNOT_MERGE, "one is a program, and the other a person")
