"""What a node's sockets and routes work with, wired together once."""

from kabal_server.daily.daily import Daily
from kabal_server.deals.pool import Pool
from kabal_server.groups.groups import Groups
from kabal_server.leaderboards.ledger import Ledger
from kabal_server.limits.quotas import Quotas
from kabal_server.nodes.mail import Mail
from kabal_server.nodes.presence import Presence
from kabal_server.nodes.tasks import Tasks
from kabal_server.players.keyring import Keyring
from kabal_server.players.players import Players
from kabal_server.races.archive import Archive
from kabal_server.races.archived import ArchivedRace
from kabal_server.races.committer import Committer
from kabal_server.rooms.rooms import Rooms
from kabal_server.rooms.starting import Starter
from kabal_server.rooms.stored import StoredRooms
from kabal_server.settings import Settings
from kabal_server.store.store import Store


class Services:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = settings
        self.tasks = Tasks()
        self.presence = Presence(store, settings)
        self.mail = Mail(store, self.presence.node)
        self.quotas = Quotas(store, settings)
        self.players = Players(store, settings)
        self.archive = Archive(store)
        self.pool = Pool(store, settings)
        self.daily = Daily(store, settings, self.pool)
        stored = StoredRooms(store, settings, self.presence.node)
        self.rooms = Rooms(stored, self.presence, self.archive)
        self.starter = Starter(self.rooms, self.pool, self.archive, settings)
        self.keyring = Keyring(store, self.players)
        self.ledger = Ledger(store, settings, self.players)
        self.groups = Groups(store, settings, self.players, self.rooms)
        self.committers: dict[int, Committer] = {}
        """By shard."""
        for group in store.shard_groups():
            self.committers |= dict.fromkeys(group, Committer(store, settings.commit_linger_ms))
        self.open_sockets = 0

    async def count_result(self, race: ArchivedRace) -> None:
        """All that follows from an ended race. After a crash it may be done again."""
        await self.ledger.count(race)
        await self.daily.attempt_ended(race)
