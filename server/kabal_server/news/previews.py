"""The title and the line that a chat app shows for a link.

A preview tells only what anyone who opens the link would see, and has no place for a card.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.typed import link_in
from kabal_server.contests.challenges.challenges import Challenges
from kabal_server.contests.matches.matches import Matches
from kabal_server.groups.groups import Groups
from kabal_server.news.words import Words
from kabal_server.play.rooms.codes import read_code
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.players.players import Players, hash_of
from kabal_server.results.replays.replays import Replays
from kabal_server.store import Quotas


class Preview(NamedTuple):
    title: str
    line: str


def plain_preview(say: Words) -> Preview:
    return Preview(say("plain_title"), say("plain_line"))


@dataclass(frozen=True, slots=True)
class Previews:
    rooms: Rooms
    groups: Groups
    matches: Matches
    challenges: Challenges
    players: Players
    replays: Replays
    quotas: Quotas

    async def of(self, path: str, say: Words, address: str) -> Preview:
        """The plain one for a link that leads nowhere, and past the limit on guesses."""
        with suppress(Refused):
            match link_in(path).strip("/").split("/"):
                case ["r" | "tv", code]:
                    return await self._room(read_code(code), say, address)
                case ["g", link, *_]:
                    return await self._group(link, say, address)
                case ["c", id, *_]:
                    return await self._challenge(id, say)
                case ["daily"]:
                    return Preview(say("today_title"), say("day_line"))
                case ["daily", day]:
                    with suppress(ValueError):
                        title = say("day_title", day=say.day(date.fromisoformat(day)))
                        return Preview(title, say("day_line"))
                case ["matches", id]:
                    return await self._match(id, say)
                case ["races", id, *_]:
                    return await self._replay(id, say)
                case ["ghost", id, seat]:
                    return await self._ghost(id, seat, say)
        return plain_preview(say)

    async def _room(self, code: str, say: Words, address: str) -> Preview:
        async with self.quotas.guessing(address, code):
            room = await self.rooms.peek(code)
        host = room.members.get(room.acting_host)
        if room.mode.is_solo or not (host and host.name):
            return plain_preview(say)
        return Preview(
            say("room_title", name=room.name_of(host)), say.under(room.rules, say("room_line"))
        )

    async def _group(self, link: str, say: Words, address: str) -> Preview:
        async with self.quotas.guessing(address, hash_of(link)):
            group = await self.groups.open(link, None)
        return Preview(group.name, say("group_line"))

    async def _challenge(self, id: str, say: Words) -> Preview:
        """With no result: it would spoil the race, and a chat app keeps a preview for good."""
        challenge, ended_at = await self.challenges.stored.get(id)
        if ended_at:
            return Preview(say("news_challenge_closed_plain"), say("news_challenge_closed_line"))
        maker = challenge.maker
        name, title = (await self.players.names([maker]))[maker], say("news_challenge_waits_plain")
        if name and not await self.players.banned_among([maker]):
            title = say("news_challenge_waits", name=name)
        return Preview(title, say.under(challenge.rules, say("challenge_line")))

    async def _match(self, id: str, say: Words) -> Preview:
        match = await self.matches.page(id)
        title = say("match_title")
        match [line.name for line in match.standings if line.rank == 1 and line.points]:
            case [champion] if champion and match.ended and not match.teams:
                title = say("match_won_title", name=champion)
        return Preview(title, say("match_line", races=say("races", count=len(match.races))))

    async def _replay(self, id: str, say: Words) -> Preview:
        race = await self.replays.of(id, "")
        seats, title = race.results, say("replay_title")
        if best := next((seat for seat in seats if seat.place and not seat.struck), None):
            name, result = say.name(best.name), say.result(best.cards, best.time_ms)
            title = say("replay_of_title", name=name, result=result)
        line = say("replay_race_line" if len(seats) > 1 else "replay_line", count=len(seats))
        return Preview(title, say.under(race.rules, line))

    async def _ghost(self, id: str, number: str, say: Words) -> Preview:
        race = await self.replays.of(id, "")
        seats = {str(seat.seat): seat for seat in race.results}
        if not (seat := seats.get(number)):
            raise Refused(Reason.NO_SEAT)
        return Preview(
            say("ghost_title", name=say.name(seat.name)),
            say.under(race.rules, say("ghost_line", result=say.result(seat.cards, seat.time_ms))),
        )
