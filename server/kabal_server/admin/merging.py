"""Making one player of two.

Every step is safe to repeat, and the other player is erased last. So a merge that stops half way
leaves both in the operator's list, and is finished by asking for it again.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import product

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.contests.daily.streaks import ONE_DAY
from kabal_server.contests.floor import ContestsFloor
from kabal_server.groups.floor import GroupsFloor
from kabal_server.play.floor import PlayFloor
from kabal_server.play.rooms.merging import merged
from kabal_server.players.credentials import Credentials
from kabal_server.players.players import Players, Profile
from kabal_server.profiles.changes import PlayerChanges
from kabal_server.results.ledger import Ledger


@dataclass(frozen=True, slots=True)
class Merging:
    players: Players
    credentials: Credentials
    play: PlayFloor
    ledger: Ledger
    contests: ContestsFloor
    groups: GroupsFloor
    changes: PlayerChanges

    async def begin(self, keep: str, other: str) -> Profile:
        """Refuse, or make the merge a fact. Returns the kept player, for `finish`."""
        kept, gone = await self.players.profile(keep), await self.players.profile(other)
        now = await self.players.merges.among([keep, other])
        if now.get(other) != now.get(keep, keep):  # Unless this is a repeat.
            _check(kept, gone, now)
        await self.players.keep([kept.id])
        await self.players.merges.add(now.get(keep, keep), other)
        return await self.players.profile(now.get(keep, keep))

    async def finish(self, kept: Profile, other: str) -> None:
        keep, gone = kept.id, await self.players.profile(other)
        if gone.banned:
            await self.players.update(keep, banned="1")
        if not gone.offers_runs:
            await self.players.offer_runs(keep, offer=False)
        if gone.room and (gone.last_visit or 0) > (kept.last_visit or 0):
            await self.players.update(keep, room=gone.room)
        await self.play.unfinished_games.merge(keep, other)
        await self.credentials.move(other, to=keep)
        await self.groups.membership.merge(keep, other)
        await self._choose_first_attempts(keep, other)
        await self.play.rooms.change_all_that_name(
            [keep, other], lambda room, now: merged(room, keep, other, kept.name, now)
        )
        await self.changes.spread_name(keep, kept.name)
        if gone.banned or kept.banned:
            await self.changes.ban(await self.players.profile(keep), banned=True)
        boards = await self.ledger.reader()
        for id in await self.players.merges.ids_of(keep):
            for match in await boards.match_ids(id):
                await self.contests.matches.count_again(match)
        await self.ledger.rebuild_unless_overtaken()
        await self.players.erase(other)

    async def _choose_first_attempts(self, keep: str, other: str) -> None:
        """Of two attempts at one day's deal, the one that began first counts."""
        boards, today = await self.ledger.reader(), self.contests.daily.today()
        begun = defaultdict[date, set[tuple[Millis, str]]](set)
        for id in await self.players.merges.ids_of(keep):
            for race in await boards.latest_races(id, None):
                if race.is_first_attempt:
                    begun[race.day].add((race.started_at, race.id))
        recent, rooms = (today - ONE_DAY, today), {}
        for day, id in product(recent, (keep, other)):  # These may be running, and not in the log.
            if (room := await self.contests.attempts.room(day, id)) and room.race:
                begun[day].add((room.race.starts_at, room.race.id))
                rooms[room.race.id] = room.code
        later = (race for attempts in begun.values() for _, race in sorted(attempts)[1:])
        await self.players.merges.add_second_attempts(later)
        for day in recent:
            first = rooms.get(min(begun[day])[1]) if begun[day] else None
            await self.contests.daily.pass_claim(day, other, to=keep, first=first)


def _check(kept: Profile, gone: Profile, merged_into: dict[str, str]) -> None:
    for id, keep in merged_into.items():
        raise Refused(Reason.CANNOT_MERGE, f"{id} has been merged into {keep}: use that id")
    if kept.id == gone.id:
        raise Refused(Reason.CANNOT_MERGE, "those are the same player")
    if kept.bot != gone.bot:
        raise Refused(Reason.CANNOT_MERGE, "one is a program, and the other a person")
