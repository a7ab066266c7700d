"""Every feature, wired together once. Only the ways in (sockets, routes, commands) see it."""

from kabal_server.accounts.accounts import Accounts
from kabal_server.accounts.action_log import ActionLog
from kabal_server.accounts.invitation import Invitation
from kabal_server.accounts.merging import Merging
from kabal_server.accounts.moderation import Moderation
from kabal_server.accounts.operators import Operators
from kabal_server.accounts.overview import Overview
from kabal_server.accounts.own_data import OwnData
from kabal_server.accounts.way_back import WayBack
from kabal_server.backups.keeping import Backups
from kabal_server.chat.chats import Chats
from kabal_server.chat.news import News
from kabal_server.chat.outbox import Outbox
from kabal_server.chat.previews import Previews
from kabal_server.chat.sender import PostSender
from kabal_server.chat.stored import StoredChats
from kabal_server.chat.writer import PostWriter
from kabal_server.daily.attempts import Attempts
from kabal_server.daily.daily import Daily
from kabal_server.deals.pool import Pool
from kabal_server.groups.groups import Groups
from kabal_server.groups.stored import StoredGroups
from kabal_server.leaderboards.ledger import Ledger
from kabal_server.leagues.scheduler import Scheduler
from kabal_server.leagues.schedules import Schedules
from kabal_server.leagues.seasons import Seasons
from kabal_server.leagues.subscriptions import Subscriptions
from kabal_server.limits.quotas import Quotas
from kabal_server.limits.resends import Resends
from kabal_server.matches.earlier import EarlierScores
from kabal_server.matches.matches import Matches
from kabal_server.nodes.last_start import LastStart
from kabal_server.nodes.pubsub import PubSub
from kabal_server.nodes.tasks import Tasks
from kabal_server.pages.analysis import Analyses
from kabal_server.pages.calendar import CalendarPages
from kabal_server.pages.group import GroupPages
from kabal_server.pages.home import HomePages
from kabal_server.pages.player import PlayerPages
from kabal_server.pages.replay import Replays
from kabal_server.pages.season import SeasonPages
from kabal_server.pages.statistics import Statistics
from kabal_server.players.credentials import Credentials
from kabal_server.players.players import Players
from kabal_server.races.archive import Archive
from kabal_server.races.archived import ArchivedRace
from kabal_server.races.committer import Committer
from kabal_server.races.played import PlayedDeals
from kabal_server.races.reviews import Reviews
from kabal_server.rivals.rivals import Rivals
from kabal_server.rivals.run_index import RunIndex
from kabal_server.rooms.presence import Presence
from kabal_server.rooms.rooms import Rooms
from kabal_server.rooms.starting import Starter
from kabal_server.rooms.stored import StoredRooms
from kabal_server.rooms.unfinished_games import UnfinishedGames
from kabal_server.settings import Settings
from kabal_server.store.store import Store
from kabal_server.store.zones import with_zone

_CROWDED = 250


class Services:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        settings = self.settings = with_zone(settings, store.zone)
        self.tasks = Tasks()
        self.presence = Presence(store, settings)
        self.pubsub = PubSub(store, self.presence.node)
        self.last_start = LastStart(store, settings)
        self.quotas = Quotas(store, settings)
        self.resends = Resends(store)
        players = self.players = Players(store, settings)
        self.credentials = Credentials(store, players)

        self.pool = Pool(store, settings)
        self.archive = Archive(store)
        self.reviews = Reviews(store, settings, self.quotas.reviews)
        stored = StoredRooms(store, settings, self.presence.node)
        rooms = self.rooms = Rooms(stored, self.presence, self.archive)
        played = self.played = PlayedDeals(store)
        self.unfinished_games = UnfinishedGames(players, rooms)
        self.starter = Starter(rooms, self.pool, self.archive, settings)

        ledger = self.ledger = Ledger(store, settings, players)
        self.run_index = RunIndex(store, self.archive, played)
        self.rivals = Rivals(self.run_index, played, players, self.archive, ledger)
        self.daily = Daily(store, settings, self.pool)
        self.attempts = Attempts(self.daily, rooms, self._count_by_id)
        self.groups = Groups(store, settings, players, rooms, self.presence, ledger)
        self.seasons = Seasons(store, self.daily)
        earlier = EarlierScores(store, ledger)
        self.matches = Matches(self.archive, players, ledger, earlier, self.starter, self.presence)
        self.schedules = Schedules(store, settings, self.groups, rooms)
        self.subscriptions = Subscriptions(store, self.groups, players)
        self.scheduler = Scheduler(
            store, settings, self.schedules, self.groups, rooms, self.starter, self.presence
        )

        self.calendar_pages = CalendarPages(self.daily, self.attempts, ledger, self.archive)
        self.home_pages = HomePages(
            self.daily, self.attempts, self.groups, self.schedules, rooms, ledger
        )
        self.group_pages = GroupPages(self.groups, players, self.daily, ledger, self.presence)
        self.season_pages = SeasonPages(self.seasons, self.groups, players, self.daily, ledger)
        self.player_pages = PlayerPages(players, self.attempts, ledger, self.season_pages)
        self.statistics = Statistics(self.attempts, ledger)
        self.analyses = Analyses(self.archive, players, self.daily, ledger)
        self.replays = Replays(self.archive, players, self.daily)

        self.accounts = Accounts(players, rooms, self.groups, ledger)
        actions = self.actions = ActionLog(store, players)
        self.merging = Merging(
            *(players, self.credentials, self.accounts, self.presence, rooms, self.groups),
            *(self.daily, self.attempts, self.matches, ledger),
        )
        self.moderation = Moderation(
            players, self.accounts, self.merging, ledger, self.run_index, self.archive, actions
        )
        self.operators = Operators(store, actions)
        self.invitation = Invitation(store, players, self.quotas, actions, private=settings.private)
        self.backups = Backups(store, settings, actions)
        self.way_back = WayBack(store, players, self.credentials, actions)
        self.overview = Overview(store, settings, players, self.presence)
        self.own_data = OwnData(
            self.player_pages, self.replays, self.credentials, self.groups, ledger
        )

        chats, outbox = StoredChats(store), Outbox(store)
        writer = PostWriter(
            *(store, self.last_start, self.groups, players, self.matches, self.schedules),
            *(self.seasons, self.group_pages, self.season_pages),
        )
        self.chats = Chats(
            store, chats, outbox, writer, StoredGroups(store, settings), players, actions
        )
        self.news = News(
            store, settings, chats, outbox, self.groups, self.archive, self.schedules, self.seasons
        )
        self.post_sender = PostSender(store, chats, outbox, writer, self.tasks)
        self.previews = Previews(
            rooms, self.groups, self.matches, self.archive, players, self.quotas
        )

        self.committers: dict[int, Committer] = {}
        """By shard."""
        for group in store.shard_groups():
            self.committers |= dict.fromkeys(group, Committer(store, settings.commit_linger_ms))
        self.open_sockets = 0

    @property
    def is_crowded(self) -> bool:
        """Whether work is worth holding back a little, to be done in bulk."""
        return self.open_sockets > _CROWDED

    async def count_result(self, race: ArchivedRace) -> None:
        """All that follows from an ended race. After a crash it may be done again."""
        await self.ledger.count(race)
        await self.daily.attempt_ended(race)

    async def _count_by_id(self, race: str) -> None:
        await self.count_result(await self.archive.race(race))
