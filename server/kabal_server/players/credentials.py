"""A player's credentials: a token for each device, and one personal link that makes more."""

from kabal_protocol.api.players import Devices
from kabal_protocol.reasons import Reason, Refused
from kabal_server.players.players import Player, Players, hash_of, new_secret, owner_of
from kabal_server.store import keys
from kabal_server.store.scripts import Script
from kabal_server.store.store import Store

MOST_DEVICES = 20
"""Each use of the link adds a token. Past this many, the oldest is signed out."""

_REDEEM = Script(__file__, "redeem")
_TOKEN = "token:"


class Credentials:
    def __init__(self, store: Store, players: Players) -> None:
        self._store = store
        self._players = players

    async def devices(self, player: str) -> Devices:
        link = await self._store.call("HGET", keys.player(player), "link")
        return Devices(count=len(await self._tokens(player)), has_link=bool(link))

    async def make_link(self, player: str) -> str:
        """A new secret in place of any earlier one."""
        secret = new_secret(player)
        await self._players.keep([player])
        await self._players.update(player, link=hash_of(secret))
        return secret

    async def revoke_link(self, player: str) -> None:
        await self._players.update(player, link="")

    async def redeem(self, secret: str) -> tuple[Player, str]:
        """The link's player, and a new token."""
        if player := owner_of(secret):
            token = new_secret(player)
            oldest = (await self._tokens(player))[MOST_DEVICES - 1 :]
            if await self._store.run(
                _REDEEM, [keys.player(player)], hash_of(secret), _TOKEN + hash_of(token), *oldest
            ):
                return await self._players.sign_in(token), token
        raise Refused(Reason.BAD_LINK)

    async def sign_out_others(self, player: str, token: str) -> None:
        if others := set(await self._tokens(player)) - {_TOKEN + hash_of(token)}:
            await self._store.call("HDEL", keys.player(player), *others)

    async def _tokens(self, player: str) -> list[str]:
        """Their fields, newest first."""
        fields = await self._store.call("HGETALL", keys.player(player))
        made = {f.decode(): int(at) for f, at in fields.items() if f.decode().startswith(_TOKEN)}
        return sorted(made, key=lambda field: -made[field])
