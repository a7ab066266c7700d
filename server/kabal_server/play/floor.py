"""This floor's parts, wired together, and its loops."""

from functools import partial

from kabal_server.play.deals.pool import Pool
from kabal_server.play.practice.games import PracticeGames
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.committer import Committer
from kabal_server.play.races.played import PlayedDeals
from kabal_server.play.rooms.outbox import Outbox
from kabal_server.play.rooms.presence import Presence
from kabal_server.play.rooms.pubsub import PubSub
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.play.rooms.starting import Starter
from kabal_server.play.rooms.stored import StoredRooms
from kabal_server.play.rooms.sweeper import Sweeper
from kabal_server.play.rooms.unfinished_games import UnfinishedGames
from kabal_server.players.ground import Ground
from kabal_server.runtime.tasks import Tasks


class PlayFloor:
    def __init__(self, ground: Ground) -> None:
        store, settings, players = ground.store, ground.settings, ground.players
        self._store = store
        self.presence = Presence(store, settings)
        self.pubsub = PubSub(store, self.presence.node)
        self.pool = Pool(store, settings)
        self.archive = Archive(store)
        self.played = PlayedDeals(store)
        stored = StoredRooms(store, settings, self.presence.node)
        self.rooms = Rooms(stored, self.presence, self.archive)
        self.unfinished_games = UnfinishedGames(players, self.rooms)
        self.starter = Starter(self.rooms, self.pool, self.archive, settings)
        self.outbox = Outbox(store, self.archive, self.presence, ground.tasks)
        self.practice = PracticeGames(ground, self.pool, self.outbox)
        self.committers: dict[int, Committer] = {}
        """By shard."""
        for group in store.shard_groups():
            committer = Committer(store, store.beat_of(group[0]), settings.commit_linger_ms)
            self.committers |= dict.fromkeys(group, committer)

    def start(self, tasks: Tasks) -> None:
        self.rooms.on_settled.append(self.outbox.deliver_soon)
        sweeper = Sweeper(self._store, self.rooms, self.starter, self.outbox, tasks)
        tasks.repeat(self.pubsub.flush, every=0.05)
        for group in self._store.shard_groups():
            tasks.repeat(partial(sweeper.sweep, group), every=0.25)
            tasks.repeat(self.committers[group[0]].commit)
