"""A group with a chat, on an in-process node whose clock and loops the test drives."""

from datetime import datetime, time, timedelta

from kabal_protocol.api.chats import ChatChoice
from tests.support.office import play_match
from tests.support.servers import eventually
from tests.support.sites import set_clock

SECOND, MINUTE, DAY = 1000, 60_000, 24 * 60 * 60_000


async def work(node):
    """One turn of each of a node's loops for chats, to its end."""
    await node.news.topics.follow_log()
    await node.news.topics.follow_challenges()
    await node.news.topics.follow_clock()
    await node.news.sender.send_due()
    await eventually(lambda: not node.news.sender.under_way, "the posts to be tried")


def move_clock(node, ms):
    set_clock(node, node.store.now() + ms)


class Club:
    @classmethod
    async def found(cls, site, name, *members):
        club = cls()
        club.site, club.node = site, site.node
        club.people = await site.people(*members)
        club.id = (await site.node.groups.membership.create(club.people[0].id, name)).id
        for person in club.people[1:]:
            await site.node.groups.membership.join(club.id, person.id)
        await site.node.news.topics.follow_log()
        return club

    async def connect(self, chat, language="en"):
        self.chat = chat
        choice = ChatChoice(service=chat.service, address=chat.address, language=language)
        await self.node.admin.chats.connect("", self.id, choice)

    async def play_match(self, *people, scheduled=False):
        """One race, which they finish in this order."""
        results = {person.id: (40 - n,) for n, person in enumerate(people or self.people)}
        return (await play_match(self.site, self.id, results, scheduled=scheduled)).match

    async def after(self, ms=0):
        """The chat's messages, once this long has passed and the node has had a turn."""
        move_clock(self.node, ms)
        await work(self.node)
        return self.chat.messages

    async def on(self, day, hour):
        moment = datetime.combine(day, time(hour, 0, 1), self.node.settings.timezone)
        return await self.after(int(moment.timestamp() * 1000) - self.node.store.now())

    async def next_morning(self):
        return await self.on(self.node.contests.daily.today() + timedelta(1), 8)

    async def state(self):
        listed = await self.node.admin.chats.listed("", 100)
        return next(group.chat for group in listed.groups if group.group == self.id)
