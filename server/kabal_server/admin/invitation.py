"""The one secret that lets a stranger into a private server. A player's token needs none."""

import secrets
from collections.abc import Callable

from kabal_protocol.api.operator import InvitationState
from kabal_protocol.reasons import Reason, Refused
from kabal_server.admin import keys
from kabal_server.admin.action_log import ActionLog
from kabal_server.players.players import Players, hash_of
from kabal_server.store import Quotas, Store

# 79 bits, in letters that can be told apart and typed on a TV's remote.
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
_LENGTH = 16


class Invitation:
    def __init__(
        self,
        store: Store,
        players: Players,
        quotas: Quotas,
        actions: ActionLog,
        *,
        is_private: Callable[[], bool],
    ) -> None:
        self._store = store
        self._players = players
        self._quotas = quotas
        self._actions = actions
        self._is_private = is_private

    async def admit(
        self, token: str | None, invite: str | None, address: str, *, even_banned: bool = False
    ) -> None:
        """Refuse whoever may not look: a private server wants a player, or the invitation."""
        if not self._is_private():
            return
        try:
            await self._players.sign_in(token or "", even_banned=even_banned)
        except Refused as refusal:
            if refusal.reason == Reason.BANNED:
                raise
            await self.check(invite, address)

    async def check(self, given: str | None, address: str) -> None:
        """Refuse a stranger, unless they have the invitation or the server is open to all."""
        if not self._is_private():
            return
        if not given:
            raise Refused(Reason.NOT_INVITED, "this server is private: ask for its invitation")
        guess = hash_of(given.strip().lower())
        async with self._quotas.guessing(address, guess):
            secret, _ = await self._read()
            if not secrets.compare_digest(guess, hash_of(secret)):
                raise Refused(Reason.NOT_INVITED, "that invitation is wrong, or has been replaced")

    async def for_links(self) -> str | None:
        """What a link that a player shares has after its `#`. Ask only for one who is let in."""
        if not self._is_private():
            return None
        secret, in_links = await self._read()
        return secret if in_links else None

    async def state(self, links_start: str) -> InvitationState:
        secret, in_links = await self._read()
        url = f"{links_start}/#{secret}"
        return InvitationState(
            private=self._is_private(), secret=secret, url=url, in_links=in_links
        )

    async def replace(self, by: str) -> None:
        await self._store.call("HSET", keys.INVITATION, "secret", _new_secret())
        await self._actions.add(by, "replace_invitation")

    async def put_in_links(self, by: str, *, allowed: bool) -> None:
        await self._store.call("HSET", keys.INVITATION, "in_links", int(allowed))
        await self._actions.add(by, "allow_in_links" if allowed else "forbid_in_links")

    async def _read(self) -> tuple[str, bool]:
        secret, in_links = await self._store.call("HMGET", keys.INVITATION, "secret", "in_links")
        if secret is None:
            await self._store.call("HSETNX", keys.INVITATION, "secret", _new_secret())
            return await self._read()
        return secret.decode(), in_links != b"0"


def _new_secret() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
