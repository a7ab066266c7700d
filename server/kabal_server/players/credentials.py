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
_MERGED_LINK = "link:"
"""Starts the field of a personal link that came with a merge."""


class Credentials:
    def __init__(self, store: Store, players: Players) -> None:
        self._store = store
        self._players = players

    async def devices(self, player: str) -> Devices:
        link = await self._store.call("HGET", keys.player(player), "link")
        has_link = bool(link or await self._fields(player, _MERGED_LINK))
        return Devices(count=len(await self._fields(player, _TOKEN)), has_link=has_link)

    async def make_link(self, player: str) -> str:
        """A new secret in place of any earlier one."""
        secret = new_secret(player)
        await self._players.keep([player])
        await self.revoke_link(player)
        await self._players.update(player, link=hash_of(secret))
        return secret

    async def revoke_link(self, player: str) -> None:
        merged = await self._fields(player, _MERGED_LINK)
        await self._store.call("HDEL", keys.player(player), "link", *merged)

    async def redeem(self, secret: str) -> tuple[Player, str]:
        """The link's player, and a new token."""
        if owner := owner_of(secret):
            player = await self._players.merges.present_id(owner)
            token = new_secret(player)
            oldest = (await self._fields(player, _TOKEN))[MOST_DEVICES - 1 :]
            if await self._store.run(
                _REDEEM, [keys.player(player)], hash_of(secret), _TOKEN + hash_of(token), *oldest
            ):
                return await self._players.sign_in(token), token
        raise Refused(Reason.BAD_LINK)

    async def sign_out_others(self, player: str, token: str) -> None:
        if others := set(await self._fields(player, _TOKEN)) - {_TOKEN + hash_of(token)}:
            await self._store.call("HDEL", keys.player(player), *others)

    async def move(self, player: str, *, to: str) -> None:
        """Let one player's devices and personal link sign in as another. Safe to repeat."""
        stored = await self._store.call("HGETALL", keys.player(player))
        fields = {field.decode(): value.decode() for field, value in stored.items()}
        moved = {f: at for f, at in fields.items() if f.startswith((_TOKEN, _MERGED_LINK))}
        if link := fields.get("link"):
            moved[_MERGED_LINK + link] = self._store.now()
        if moved:
            await self._players.update(to, **moved)
            await self._store.call("HDEL", keys.player(player), "link", *moved)

    async def _fields(self, player: str, kind: str) -> list[str]:
        """Those that start with `kind`, newest first."""
        fields = await self._store.call("HGETALL", keys.player(player))
        made = {f.decode(): int(at) for f, at in fields.items() if f.decode().startswith(kind)}
        return sorted(made, key=lambda field: -made[field])
