"""This floor's parts, wired together."""

from kabal_server.admin.action_log import ActionLog
from kabal_server.admin.backups.access import Access
from kabal_server.admin.backups.keeping import Backups
from kabal_server.admin.backups.shown_cards import ShownCards
from kabal_server.admin.chats import Chats
from kabal_server.admin.invitation import Invitation
from kabal_server.admin.merging import Merging
from kabal_server.admin.moderation import Moderation
from kabal_server.admin.operators import Operators
from kabal_server.admin.overview import Overview
from kabal_server.admin.way_back import WayBack
from kabal_server.contests.floor import ContestsFloor
from kabal_server.groups.floor import GroupsFloor
from kabal_server.groups.stored import StoredGroups
from kabal_server.news.floor import NewsFloor
from kabal_server.play.floor import PlayFloor
from kabal_server.players.ground import Ground
from kabal_server.profiles.changes import PlayerChanges
from kabal_server.results.ledger import Ledger


class AdminFloor:
    def __init__(
        self,
        ground: Ground,
        play: PlayFloor,
        ledger: Ledger,
        contests: ContestsFloor,
        groups: GroupsFloor,
        changes: PlayerChanges,
        news: NewsFloor,
    ) -> None:
        store, settings, players = ground.store, ground.settings, ground.players
        actions = self.actions = ActionLog(store, players)
        self.operators = Operators(store, actions)
        ground.clock.on_false_jump.append(self.operators.undo)
        self.invitation = Invitation(
            store, players, ground.quotas, actions, is_private=lambda: ground.settings.private
        )
        overview = self.overview = Overview(
            ground, play.presence, ledger, contests.attempts, groups.membership
        )
        self.way_back = WayBack(store, players, ground.credentials, changes, overview, actions)
        self.backups = Backups(store, settings, actions)
        self.access = Access(store, players, StoredGroups(store, settings, players), changes)
        self.shown_cards = ShownCards(store, play.rooms, contests)
        self.merging = Merging(
            players, ground.credentials, play, ledger, contests, groups, changes, self.backups
        )
        self.moderation = Moderation(
            players,
            changes,
            self.merging,
            ledger,
            contests.matches,
            contests.run_index,
            play.archive,
            overview,
            actions,
        )
        self.chats = Chats(
            store, news.chats, news.outbox, news.writer, groups.membership, players, actions
        )
