"""All the floors below, as the ways in see them: routes, sockets and `kabal admin`."""

from kabal_server.admin.floor import AdminFloor
from kabal_server.contests.floor import ContestsFloor
from kabal_server.groups.floor import GroupsFloor
from kabal_server.news.floor import NewsFloor
from kabal_server.play.floor import PlayFloor
from kabal_server.players.credentials import Credentials
from kabal_server.players.players import Players
from kabal_server.profiles.floor import ProfilesFloor
from kabal_server.results.floor import ResultsFloor
from kabal_server.runtime.tasks import Tasks
from kabal_server.settings import Settings
from kabal_server.store.last_start import LastStart
from kabal_server.store.quotas import Quotas
from kabal_server.store.store import STORE_FAULTS, Store
from kabal_server.store.zones import with_zone


class Floors:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.is_store_away = False
        settings = self.settings = with_zone(settings, store.zone)
        tasks = self.tasks = Tasks(STORE_FAULTS)
        quotas = self.quotas = Quotas(store, settings)
        self.last_start = LastStart(store, settings)
        players = self.players = Players(store, settings)
        credentials = self.credentials = Credentials(store, players)

        play = self.play = PlayFloor(store, settings, players, tasks)
        results = self.results = ResultsFloor(store, settings, quotas, players, play)
        ledger = results.ledger
        contests = self.contests = ContestsFloor(store, settings, players, play, results)
        groups = self.groups = GroupsFloor(store, settings, players, play, ledger, contests.daily)
        self.profiles = ProfilesFloor(
            store, settings, players, credentials, play, results, contests.attempts, groups
        )
        self.news = NewsFloor(
            store, settings, tasks, quotas, players, play, ledger, contests, groups
        )
        self.admin = AdminFloor(
            *(store, settings, quotas, players, credentials, play, ledger, contests, groups),
            *(self.profiles.changes, self.news),
        )

    @property
    def is_ready(self) -> bool:
        """Whether a race could start here."""
        play = self.play
        return play.pool.is_ready and not self.is_store_away and not play.presence.is_leaving
