"""What a start leaves with the data, for other nodes, later starts and commands with no flags."""

from zoneinfo import ZoneInfo

from kabal_server.settings import DAY, Settings
from kabal_server.store import keys
from kabal_server.store.store import Store

_MOVE_SHOWN_MS = 14 * DAY * 1000


def with_stored(settings: Settings, store: Store) -> Settings:
    """The settings with the data's own zone and privacy, unless the host has said otherwise."""
    stored = {"timezone": ZoneInfo(store.zone), "private": store.was_private}
    unsaid = stored.keys() - settings.model_fields_set
    return settings.model_copy(update={name: stored[name] for name in unsaid})


class LastStart:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings

    async def keep_privacy(self) -> None:
        # A start with no flag writes nothing, since another may be closing the server just now.
        if self._settings.private != self._store.was_private:
            await self._store.call("HSET", keys.META, "private", int(self._settings.private))

    async def is_private(self) -> bool:
        """By the latest word, which may have been given to another node."""
        stored = await self._store.call("HGET", keys.META, "private")
        return bool(stored == b"1") if stored else self._settings.private

    async def note(self, address: str, *, has_players: bool) -> str | None:
        """Returns the last start's address if it was another, and there are players to lose."""
        store, settings = self._store, self._settings
        await store.call("HSET", keys.META, "timezone", settings.timezone.key)
        if settings.share:  # An evening away is no move.
            await store.call("HSET", keys.META, "tunnel", address)
            return None
        await self.forget_tunnel()
        stored, was_hidden = await store.call("HMGET", keys.META, "address", "behind_proxy")
        # Then this is not what players open, and it differs from one node or container to the next.
        is_hidden = bool(settings.trusted_proxies) and not settings.public_url
        await store.call("HSET", keys.META, "address", address, "behind_proxy", int(is_hidden))
        if is_hidden or was_hidden == b"1":
            return None
        former: str = stored.decode() if stored else address
        if former == address or not has_players:
            return None
        await store.call("HSET", keys.META, "former_address", former, "moved_at", store.now())
        return former

    async def forget_tunnel(self) -> None:
        await self._store.call("HDEL", keys.META, "tunnel")

    async def former_address(self) -> str | None:
        """For as long as players may still come looking for their results."""
        former, at = await self._store.call("HMGET", keys.META, "former_address", "moved_at")
        is_recent = former and self._store.now() - int(at) < _MOVE_SHOWN_MS
        return former.decode() if is_recent else None

    async def links_start(self) -> str:
        tunnel, address = await self._store.call("HMGET", keys.META, "tunnel", "address")
        noted: str = (tunnel or address or b"").decode()
        return self._settings.public_url or noted or f"http://127.0.0.1:{self._settings.port}"
