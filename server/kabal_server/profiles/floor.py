"""This floor's parts, wired together, and its loops."""

from kabal_server.contests.daily.attempts import Attempts
from kabal_server.groups.floor import GroupsFloor
from kabal_server.play.floor import PlayFloor
from kabal_server.players.credentials import Credentials
from kabal_server.players.players import Players
from kabal_server.profiles.changes import PlayerChanges
from kabal_server.profiles.erasing import Upkeep
from kabal_server.profiles.own_data import OwnData
from kabal_server.profiles.page import PlayerPages
from kabal_server.profiles.statistics import Statistics
from kabal_server.results.floor import ResultsFloor
from kabal_server.runtime.tasks import Tasks
from kabal_server.settings import Settings
from kabal_server.store.store import Store


class ProfilesFloor:
    def __init__(
        self,
        store: Store,
        settings: Settings,
        players: Players,
        credentials: Credentials,
        play: PlayFloor,
        results: ResultsFloor,
        attempts: Attempts,
        groups: GroupsFloor,
    ) -> None:
        ledger, membership = results.ledger, groups.membership
        self.pages = PlayerPages(players, attempts, ledger, groups.season_pages)
        self.statistics = Statistics(attempts, ledger)
        self.changes = PlayerChanges(players, play.rooms, membership, ledger)
        self.own_data = OwnData(self.pages, results.replays, credentials, membership, ledger)
        self._upkeep = Upkeep(store, settings)

    def start(self, tasks: Tasks) -> None:
        tasks.repeat(self._upkeep.run, every=self._upkeep.seconds)
