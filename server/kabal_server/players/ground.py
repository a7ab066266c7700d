"""What every floor above stands on."""

from kabal_server.players.credentials import Credentials
from kabal_server.players.players import Players
from kabal_server.runtime.tasks import Tasks
from kabal_server.settings import Settings
from kabal_server.store import STORE_FAULTS, Quotas, Store
from kabal_server.store.clock import Clock
from kabal_server.store.last_start import LastStart, with_stored


class Ground:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = with_stored(settings, store)
        self.clock = Clock(store)
        self.tasks = Tasks(STORE_FAULTS)
        self.quotas = Quotas(store, settings)
        self.last_start = LastStart(store, self.settings)
        self.players = Players(store, settings)
        self.clock.on_false_jump.append(self.players.undo)
        self.credentials = Credentials(store, self.players)
