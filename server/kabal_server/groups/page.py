"""A group's page: a day's daily among its members, a week's standings, and past races."""

from collections import Counter, defaultdict
from datetime import date, timedelta

from kabal_protocol.api.boards import BoardEntry
from kabal_protocol.api.groups import GroupMember, GroupPage, Newcomer
from kabal_protocol.api.players import PastRaces
from kabal_protocol.places import places_of, points_for, ranks_of
from kabal_protocol.wire.shapes import Reach
from kabal_server.contests.floor import ContestsFloor
from kabal_server.groups.group import Group
from kabal_server.groups.groups import Groups
from kabal_server.groups.seasons.seasons import Seasons
from kabal_server.groups.stays import Stay
from kabal_server.play.races.ranking import FEWEST_FOR_PLACES
from kabal_server.play.rooms.presence import Presence, members_here
from kabal_server.players.players import Players
from kabal_server.results.boards.boards import Board, monday_of
from kabal_server.results.ledger import Ledger
from kabal_server.store import SharedReads

_TALLIED = "points", "races", "wins", "dailies", "challenges"


class GroupPages:
    def __init__(
        self,
        groups: Groups,
        seasons: Seasons,
        players: Players,
        contests: ContestsFloor,
        ledger: Ledger,
        presence: Presence,
    ) -> None:
        self._groups = groups
        self._seasons = seasons
        self._players = players
        self._daily = contests.daily
        self._challenges = contests.challenge_pages
        self._ledger = ledger
        self._presence = presence
        self._reads = SharedReads[dict[str, object]]()

    async def page(
        self,
        group: Group,
        known_as: str,
        player: str,
        link: str,
        reach: Reach,
        *,
        day: date | None = None,
        week: date | None = None,
    ) -> GroupPage:
        """`known_as` is the id or link that opened it, and so one that works for this player."""
        today, is_owner = self._daily.today(), player == group.owner
        day, monday = day or today, monday_of(week or today)
        outside = GroupPage(
            id=known_as,
            name=group.name,
            link=link,
            reach=reach,
            owner=group.owner,
            is_member=player in group.members,
            is_owner=is_owner,
            asks_approval=group.asks_approval,
            is_waiting=player in group.waiting,
            was_turned_down=player in group.turned_down,
            waiting=await self._waiting(group) if is_owner else [],
            in_room=0,
            today=str(today),
            day=str(day),
            daily=[],
            week=str(monday),
            members=[],
            past=PastRaces(total=0, offset=0, races=[]),
        )
        if not group.shows_itself_to(player):
            return outside
        # Those who came together hold the very same value, which is costly to hash.
        shared = await self._reads.get(
            (id(group), day, monday), lambda: self._same_for_all(group, day, monday)
        )
        boards = await self._ledger.reader()
        own = {
            "past": await boards.races_of_group(group.id, player),
            "matches": await boards.matches_of_group(group.id, player),
            "challenges": await self._challenges.open_in(group.id, player)
            if outside.is_member
            else [],
        }
        return outside.model_copy(update=shared | own)

    async def _same_for_all(self, group: Group, day: date, monday: date) -> dict[str, object]:
        room = await self._groups.room_of(group)
        here = members_here(room, await self._presence.serving_nodes()) if room else []
        members, former = await self.week(group, monday)
        return {
            "in_room": len(here),
            "daily": await self.daily(group, day),
            "members": members,
            "former": former,
        }

    async def daily(self, group: Group, day: date) -> list[BoardEntry]:
        """Among those whom a season counts on that day, or else those who were members then."""
        players: set[str] | None
        if day >= self._daily.today():
            players = set(group.members)
        elif (players := await self._seasons.counted_on(group, day)) is None:
            players = {one.player for one in _in_week(group, day) if day <= one.last_daily}
        boards = await self._ledger.reader()
        return await boards.among(Board.daily(day), sorted(players)) if players else []

    async def week(self, group: Group, day: date) -> tuple[list[GroupMember], list[GroupMember]]:
        """The standings in this day's week: every member, and those who scored and have left."""
        tallies = await self._tallies(group, monday_of(day))
        former = [id for id in tallies if id not in group.members]
        listed = {id: -tallies[id]["points"] for id in (*group.members, *former)}
        ranks = ranks_of(listed) | ranks_of({id: listed[id] for id in group.members})
        shown = await self._players.shown(listed)
        lines = [
            GroupMember(
                player=id,
                name=shown[id].name,
                label=shown[id].label,
                rank=ranks[id],
                **{name: tallies[id][name] for name in _TALLIED},
            )
            for id in sorted(listed, key=listed.__getitem__)
        ]
        return (
            [line for line in lines if line.player not in former],
            [line for line in lines if line.player in former],
        )

    async def _tallies(self, group: Group, monday: date) -> dict[str, Counter[str]]:
        history, today = await self._ledger.history(), self._daily.today()
        last_dailies: dict[str, date] = {}
        for stay in _in_week(group, monday):
            last_dailies[stay.player] = max(
                stay.last_daily, last_dailies.get(stay.player, date.min)
            )
        tallies = defaultdict[str, Counter[str]](Counter)
        for player, raced in (await history.group_week(group.id, monday, today)).items():
            if player in last_dailies:
                tallies[player].update(raced)
        days = [monday + timedelta(n) for n in range(min(7, (today - monday).days + 1))]
        for day, every in zip(days, await history.daily_scores(days, [*last_dailies]), strict=True):
            # A rank from the bottom is one for playing, and one for each who was beaten.
            scores = {id: -score for id, score in every.items() if day <= last_dailies[id]}
            for player, points in ranks_of(scores).items():
                tallies[player]["dailies"] += 1
                tallies[player]["points"] += points
        boards = await self._ledger.reader()
        for table in await boards.challenge_scores(group.id, monday, monday + timedelta(6)):
            counted = {id: score for id, score in table.items() if id in last_dailies}
            places = places_of([*counted.values()])
            if sum(map(bool, places)) >= FEWEST_FOR_PLACES:
                for player, place in zip(counted, places, strict=True):
                    tallies[player].update(challenges=1, points=points_for(place, places))
        return tallies

    async def _waiting(self, group: Group) -> list[Newcomer]:
        waiting = group.waiting
        shown = await self._players.shown([*group.members, *waiting] if waiting else [])
        return [Newcomer(player=id, **shown[id]._asdict()) for id in waiting if shown[id].name]


def _in_week(group: Group, day: date) -> list[Stay]:
    """A newcomer brings the week's dailies along, which can only add to the others' points.

    The weeks before the group was made are those of the members in its first week.
    """
    stays = group.stays
    monday = monday_of(max(day, min(stay.first_day for stay in stays)))
    sunday = monday + timedelta(6)
    return [stay for stay in stays if stay.first_day <= sunday and monday <= stay.last_day]
