"""This floor's parts, wired together, and its loops."""

from functools import partial

from kabal_server.play.floor import PlayFloor
from kabal_server.players.ground import Ground
from kabal_server.results.ledger import Ledger
from kabal_server.results.rebuilds import Rebuilds
from kabal_server.results.redating import redate
from kabal_server.results.replays.analysis import Analyses
from kabal_server.results.replays.racer_names import RacerNames
from kabal_server.results.replays.replays import Replays
from kabal_server.results.replays.reviews import Reviews
from kabal_server.results.replays.secrecy import Secrecy
from kabal_server.runtime.tasks import Tasks


class ResultsFloor:
    def __init__(self, ground: Ground, play: PlayFloor) -> None:
        store, settings, players = ground.store, ground.settings, ground.players
        self.ledger = Ledger(store, settings, players)
        self.rebuilds = Rebuilds(self.ledger)
        self.secrecy = Secrecy()
        self.racer_names = RacerNames(players, play.rooms)
        self.replays = Replays(store, play.archive, players, self.secrecy, self.racer_names)
        self.analyses = Analyses(store, play.archive, players, self.secrecy, self.ledger)
        self.reviews = Reviews(store, settings, play.archive, self.secrecy, ground.quotas.reviews)
        ground.clock.on_false_jump.append(partial(redate, ground, play.archive, self.ledger))
        play.outbox.on_race.append(self.ledger.count)

    def start(self, tasks: Tasks) -> None:
        tasks.repeat(self.ledger.finish_stalled_rebuild, every=10)
