"""The one place that decides whether a player may see an ended race's cards now."""

from collections.abc import Awaitable, Callable

from kabal_protocol.reasons import Reason, Refused
from kabal_server.play.races.archived import ArchivedRace

Rule = Callable[[ArchivedRace, str], Awaitable[bool]]


class Secrecy:
    def __init__(self) -> None:
        self.rules: dict[str, Rule] = {}
        """By the kind's name. A contest whose deal others may still play puts its rule here."""

    async def may_see(self, race: ArchivedRace, player: str) -> bool:
        """`player` is empty for a stranger. A contest with no rule shows nothing to anyone."""
        return not race.kind.is_contest or await self.rules[race.kind.name](race, player)

    async def check(self, race: ArchivedRace, player: str) -> None:
        if not await self.may_see(race, player):
            raise Refused(Reason.DEAL_STILL_SECRET)
