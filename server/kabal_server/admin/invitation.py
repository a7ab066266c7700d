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
        self, token: str | None, address: str, *given: str | None, even_banned: bool = False
    ) -> str | None:
        """Refuse whoever may not look: a private server wants a player, or the invitation."""
        if not self._is_private():
            return None
        try:
            await self._players.sign_in(token or "", even_banned=even_banned)
        except Refused as refusal:
            if refusal.reason == Reason.BANNED:
                raise
            return await self.check(address, *given)
        return None

    async def check(self, address: str, *given: str | None) -> str | None:
        """The one of these that is a private server's invitation. With none, it refuses."""
        if not self._is_private():
            return None
        guesses = {hash_of(one.strip().lower()) for one in given if one}
        if not guesses:
            raise Refused(Reason.NOT_INVITED, "this server is private: ask for its invitation")
        async with self._quotas.guessing(address, "".join(sorted(guesses))):
            secret, _ = await self._read()
            if not any(secrets.compare_digest(guess, hash_of(secret)) for guess in guesses):
                raise Refused(Reason.NOT_INVITED, "that invitation is wrong, or has been replaced")
        return secret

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
