"""This floor's parts, wired together, and its loops."""

from kabal_server.contests.floor import ContestsFloor
from kabal_server.groups.floor import GroupsFloor
from kabal_server.news.chat.outbox import Outbox
from kabal_server.news.chat.sender import PostSender
from kabal_server.news.chat.stored import StoredChats
from kabal_server.news.chat.topics import Topics
from kabal_server.news.chat.writer import PostWriter
from kabal_server.news.front_page import HomePages
from kabal_server.news.items import NewsItems
from kabal_server.news.previews import Previews
from kabal_server.news.push.follower import PushFollower
from kabal_server.news.push.outbox import PushOutbox
from kabal_server.news.push.sender import PushSender
from kabal_server.news.push.subscriptions import Subscriptions
from kabal_server.play.floor import PlayFloor
from kabal_server.players.ground import Ground
from kabal_server.results.floor import ResultsFloor
from kabal_server.runtime.tasks import Tasks


class NewsFloor:
    def __init__(
        self,
        ground: Ground,
        play: PlayFloor,
        results: ResultsFloor,
        contests: ContestsFloor,
        groups: GroupsFloor,
    ) -> None:
        store, settings, players = ground.store, ground.settings, ground.players
        rooms, membership, matches = play.rooms, groups.membership, contests.matches
        self.items = NewsItems(ground, play, contests.challenges, groups)
        self.front_page = HomePages(
            self.items,
            contests.daily,
            contests.attempts,
            membership,
            groups.schedules,
            rooms,
            results.ledger,
        )
        self.previews = Previews(
            rooms, membership, matches, contests.challenges, players, results.replays, ground.quotas
        )

        self.chats, self.outbox = StoredChats(store), Outbox(store)
        self.writer = PostWriter(store, ground.last_start, players, contests, groups)
        self.topics = Topics(
            store,
            settings,
            ground.clock,
            self.chats,
            self.outbox,
            play.archive,
            contests.challenges,
            groups,
        )
        self.sender = PostSender(store, self.chats, self.outbox, self.writer, ground.tasks)
        ground.clock.on_false_jump.append(self.topics.undo)

        self.subscriptions = Subscriptions(ground)
        push = self.items, self.subscriptions, PushOutbox(store)
        self.push_follower = PushFollower(ground, contests.challenges.stored, *push)
        self.push_sender = PushSender(ground, *push)

    def start(self, tasks: Tasks) -> None:
        tasks.repeat(self.topics.follow_log, every=1)
        tasks.repeat(self.topics.follow_challenges, every=2)
        tasks.repeat(self.topics.follow_clock, every=20)
        tasks.repeat(self.sender.send_due, every=1)
        tasks.repeat(self.push_follower.follow_challenges, every=1)
        tasks.repeat(self.push_follower.follow_clock, every=10)
        tasks.repeat(self.push_sender.send_due, every=1)
