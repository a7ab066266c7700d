"""This floor's parts, wired together, and its loops."""

from functools import partial

from kabal_server.contests.floor import ContestsFloor
from kabal_server.groups.groups import Groups
from kabal_server.groups.lanes import EarlierTries
from kabal_server.groups.page import GroupPages
from kabal_server.groups.planned.scheduler import Scheduler
from kabal_server.groups.planned.schedules import Schedules
from kabal_server.groups.planned.subscriptions import Subscriptions
from kabal_server.groups.seasons.page import SeasonPages
from kabal_server.groups.seasons.seasons import Seasons
from kabal_server.play.floor import PlayFloor
from kabal_server.players.ground import Ground
from kabal_server.results.ledger import Ledger
from kabal_server.runtime.tasks import Tasks


class GroupsFloor:
    def __init__(
        self, ground: Ground, play: PlayFloor, ledger: Ledger, contests: ContestsFloor
    ) -> None:
        daily = contests.daily
        store, settings, players = ground.store, ground.settings, ground.players
        groups = self.membership = Groups(store, settings, players, play.rooms, ledger)
        self.seasons = Seasons(store, daily, groups)
        self.pages = GroupPages(groups, self.seasons, players, contests, ledger, play.presence)
        self.earlier_tries = EarlierTries(contests, groups, play.archive, ledger)
        contests.challenges.members_of = groups.members_of
        self.season_pages = SeasonPages(self.seasons, groups, players, daily, ledger)

        self.schedules = Schedules(store, settings, groups, play.rooms)
        self.subscriptions = Subscriptions(store, groups, players)
        self.scheduler = Scheduler(store, settings, self.schedules, groups, play)
        ground.clock.on_false_jump += groups.undo, self.schedules.undo

    def start(self, tasks: Tasks) -> None:
        tasks.repeat(partial(self.scheduler.sweep, tasks), every=0.25)
