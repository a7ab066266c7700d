"""This floor's parts, wired together, and its loops."""

from kabal_server.contests.floor import ContestsFloor
from kabal_server.groups.floor import GroupsFloor
from kabal_server.play.floor import PlayFloor
from kabal_server.players.ground import Ground
from kabal_server.profiles.changes import PlayerChanges
from kabal_server.profiles.erasing import Upkeep
from kabal_server.profiles.own_data import OwnData
from kabal_server.profiles.page import PlayerPages
from kabal_server.profiles.statistics import Statistics
from kabal_server.results.floor import ResultsFloor
from kabal_server.runtime.tasks import Tasks


class ProfilesFloor:
    def __init__(
        self,
        ground: Ground,
        play: PlayFloor,
        results: ResultsFloor,
        contests: ContestsFloor,
        groups: GroupsFloor,
    ) -> None:
        players, attempts, challenges = (
            ground.players,
            contests.attempts,
            contests.challenges.stored,
        )
        ledger, membership = results.ledger, groups.membership
        self.pages = PlayerPages(players, attempts, ledger, groups.season_pages)
        self.statistics = Statistics(attempts, ledger)
        self.changes = PlayerChanges(
            players, ground.credentials, play.rooms, membership, ledger, challenges
        )
        self.own_data = OwnData(
            self.pages,
            results.replays,
            ground.credentials,
            membership,
            challenges,
            play.practice,
            ledger,
        )
        self._upkeep = Upkeep(ground)

    def start(self, tasks: Tasks) -> None:
        tasks.repeat(self._upkeep.run, every=self._upkeep.seconds)
