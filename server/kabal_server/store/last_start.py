"""How the server was last started, for commands that are run without its flags."""

from kabal_server.settings import DAY, Settings
from kabal_server.store import keys
from kabal_server.store.store import Store

_MOVE_SHOWN_MS = 14 * DAY * 1000


class LastStart:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings

    async def note(self, address: str, *, has_players: bool) -> str | None:
        """Returns the last start's address if it was another, and there are players to lose."""
        store, settings = self._store, self._settings
        stored, was_hidden = await store.call("HMGET", keys.META, "address", "behind_proxy")
        # Then this is not what players open, and it differs from one node or container to the next.
        is_hidden = bool(settings.trusted_proxies) and not settings.public_url
        marks = "address", address, "behind_proxy", int(is_hidden), "private", int(settings.private)
        await store.call("HSET", keys.META, *marks, "timezone", settings.timezone.key)
        if is_hidden or was_hidden == b"1":
            return None
        former: str = stored.decode() if stored else address
        if former == address or not has_players:
            return None
        await store.call("HSET", keys.META, "former_address", former, "moved_at", store.now())
        return former

    async def former_address(self) -> str | None:
        """For as long as players may still come looking for their results."""
        former, at = await self._store.call("HMGET", keys.META, "former_address", "moved_at")
        is_recent = former and self._store.now() - int(at) < _MOVE_SHOWN_MS
        return former.decode() if is_recent else None

    async def links_start(self) -> str:
        settings, stored = self._settings, await self._store.call("HGET", keys.META, "address")
        noted: str = stored.decode() if stored else f"http://127.0.0.1:{settings.port}"
        return settings.public_url or noted

    async def was_private(self) -> bool:
        return bool(await self._store.call("HGET", keys.META, "private") == b"1")
