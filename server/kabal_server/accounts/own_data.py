"""A copy of all that is stored about one player."""

from dataclasses import dataclass

from kabal_protocol.api.players import MyData
from kabal_protocol.api.races import EndedRace
from kabal_server.groups.groups import Groups
from kabal_server.leaderboards.ledger import Ledger
from kabal_server.pages.player import PlayerPages
from kabal_server.pages.replay import Replays
from kabal_server.players.credentials import Credentials
from kabal_server.players.players import Profile


@dataclass(frozen=True, slots=True)
class OwnData:
    pages: PlayerPages
    replays: Replays
    credentials: Credentials
    groups: Groups
    ledger: Ledger

    async def copy_for(self, profile: Profile) -> MyData:
        player = profile.id
        races = await (await self.ledger.reader()).race_ids(player)
        return MyData(
            created_at=profile.created_at,
            last_visit=profile.last_visit,
            page=await self.pages.page(profile, in_full=True),
            devices=await self.credentials.devices(player),
            groups=[group.summary(player) for group in await self.groups.of(player)],
            races=[await self._own_part(race, player) for race in races],
        )

    async def _own_part(self, race: str, player: str) -> EndedRace:
        replay = await self.replays.of(race)
        own = [result for result in replay.results if result.player == player]
        return replay.model_copy(update={"results": own})
