"""How the server was last started, for commands that are run without its flags."""

from kabal_server.settings import Settings
from kabal_server.store import keys
from kabal_server.store.store import Store


class LastStart:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings

    async def note(self, address: str) -> None:
        private = int(self._settings.private)
        marks = "address", address, "private", private, "timezone", self._settings.timezone.key
        await self._store.call("HSET", keys.META, *marks)

    async def links_start(self) -> str:
        settings, stored = self._settings, await self._store.call("HGET", keys.META, "address")
        noted: str = stored.decode() if stored else f"http://127.0.0.1:{settings.port}"
        return settings.public_url or noted

    async def was_private(self) -> bool:
        return bool(await self._store.call("HGET", keys.META, "private") == b"1")
