"""Each member's secret address for a group's calendar, since a calendar app sends no token."""

import secrets

from kabal_protocol.reasons import Reason, Refused
from kabal_server.groups import keys
from kabal_server.groups.group import Group
from kabal_server.groups.groups import Groups
from kabal_server.players.players import Players
from kabal_server.store import Store


class Subscriptions:
    def __init__(self, store: Store, groups: Groups, players: Players) -> None:
        self._store = store
        self._groups = groups
        self._players = players
        groups.on_left.append(self.revoke)

    async def secret_for(self, group: Group, player: str) -> str:
        """The same each time, so that a second device does not stop the first one's calendar."""
        group.check_member(player)
        holder = f"{group.id}:{player}"
        # In a loop, since a second tap can revoke it in between.
        while not (secret := await self._store.call("HGET", keys.CALENDAR_SECRETS, holder)):
            await self._store.call("HSETNX", keys.CALENDAR_SECRETS, holder, secrets.token_hex(16))
        await self._store.call("HSET", keys.CALENDAR_HOLDERS, secret, holder)
        return str(secret, "ascii")

    async def revoke(self, group: str, player: str) -> None:
        for id in await self._players.merges.ids_of(player):
            if secret := await self._store.call("HGET", keys.CALENDAR_SECRETS, f"{group}:{id}"):
                await self._store.call("HDEL", keys.CALENDAR_HOLDERS, secret)
                await self._store.call("HDEL", keys.CALENDAR_SECRETS, f"{group}:{id}")

    async def group_for(self, secret: str) -> Group:
        # The member is looked up each time: they may have been banned or merged since.
        holder = await self._store.call("HGET", keys.CALENDAR_HOLDERS, secret)
        # One that was revoked while it was being handed out still has its holder.
        present = holder and await self._store.call("HGET", keys.CALENDAR_SECRETS, holder)
        if present == secret.encode():
            id, player = holder.decode().split(":")
            player = await self._players.merges.present_id(player)
            if not await self._players.banned_among([player]):
                for group in await self._groups.of(player):
                    if group.id == id:
                        return group
        raise Refused(Reason.BAD_LINK, "get a new address for the calendar on the group's page")
