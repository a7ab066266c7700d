"""The operator's actions. Each is safe to repeat, and returns the lines to print.

A stored name has passed `check_name`, so it holds nothing that a terminal would obey.
"""

from datetime import UTC, datetime

from kabal_protocol.reasons import Reason, Refused
from kabal_server.accounts.accounts import Accounts
from kabal_server.leaderboards.ledger import Ledger
from kabal_server.players.players import Players, Profile
from kabal_server.races.archive import Archive


class Moderation:
    def __init__(
        self, players: Players, accounts: Accounts, ledger: Ledger, archive: Archive
    ) -> None:
        self._players = players
        self._accounts = accounts
        self._ledger = ledger
        self._archive = archive

    async def find(self, name: str) -> list[str]:
        found = [profile async for profile in self._players.named(name)]
        if not found:
            raise Refused(Reason.NO_SUCH_PLAYER, "no name holds that text")
        return [_line(profile) for profile in sorted(found, key=lambda one: one.created_at)]

    async def rename(self, player: str, name: str) -> list[str]:
        await self._accounts.rename(await self._players.profile(player), name)
        return [_line(await self._players.profile(player))]

    async def ban(self, player: str, *, banned: bool) -> list[str]:
        await self._accounts.ban(await self._players.profile(player), banned=banned)
        return [_line(await self._players.profile(player)), *await self.rebuild()]

    async def strike(self, race: str, seat: int | None, *, struck: bool) -> list[str]:
        await self._ledger.mark_struck(await self._archive.race(race), seat, struck=struck)
        which = "every seat" if seat is None else f"seat {seat}"
        return [f"{'Struck' if struck else 'Restored'} {which} of {race}.", *await self.rebuild()]

    async def rebuild(self) -> list[str]:
        return [f"Rebuilt the boards. Entries in the log: {await self._ledger.rebuild()}"]


def _line(profile: Profile) -> str:
    since = datetime.fromtimestamp(profile.created_at // 1000, UTC).date()
    standing = "banned" if profile.banned else "bot" if profile.bot else "player"
    # The name comes last, so that it cannot pass for another column or turn one around.
    return f"{profile.id}  since {since}  {standing:6}  {profile.name}"
