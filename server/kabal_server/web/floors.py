"""All the floors below, as the ways in see them: routes, sockets and `kabal admin`."""

from kabal_server.admin.floor import AdminFloor
from kabal_server.contests.floor import ContestsFloor
from kabal_server.groups.floor import GroupsFloor
from kabal_server.news.floor import NewsFloor
from kabal_server.play.floor import PlayFloor
from kabal_server.players.ground import Ground
from kabal_server.profiles.floor import ProfilesFloor
from kabal_server.results.floor import ResultsFloor
from kabal_server.settings import Settings
from kabal_server.store import Store


class Floors(Ground):
    def __init__(self, store: Store, settings: Settings) -> None:
        super().__init__(store, settings)
        self.is_store_away = False
        play = self.play = PlayFloor(self)
        results = self.results = ResultsFloor(self, play)
        ledger = results.ledger
        contests = self.contests = ContestsFloor(self, play, results)
        groups = self.groups = GroupsFloor(self, play, ledger, contests)
        profiles = self.profiles = ProfilesFloor(self, play, results, contests, groups)
        news = self.news = NewsFloor(self, play, results, contests, groups)
        self.admin = AdminFloor(self, play, ledger, contests, groups, profiles.changes, news)

    @property
    def is_ready(self) -> bool:
        """Whether a race could start here."""
        play = self.play
        return play.pool.is_ready and not self.is_store_away and not play.presence.is_leaving
