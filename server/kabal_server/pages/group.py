"""A group's page: today's daily among its members, the week's standings, and past races."""

from collections import Counter
from datetime import date, timedelta

from kabal_protocol.api.groups import GroupMember, GroupPage
from kabal_protocol.places import points_for
from kabal_server.groups.group import Group
from kabal_server.groups.groups import Groups
from kabal_server.leaderboards.boards import Board, monday_of
from kabal_server.leaderboards.ledger import Ledger
from kabal_server.leaderboards.reader import BoardReader
from kabal_server.nodes.caller import Caller
from kabal_server.players.players import Players


class GroupPages:
    def __init__(self, groups: Groups, players: Players, ledger: Ledger) -> None:
        self._groups = groups
        self._players = players
        self._ledger = ledger

    async def page(self, group: Group, today: date, player: str, caller: Caller) -> GroupPage:
        boards = await self._ledger.reader()
        room = await self._groups.room_of(group)
        members = await self._week(boards, group, today)
        daily = await boards.among(Board.daily(today), group.members)
        return GroupPage(
            id=group.id,
            name=group.name,
            link=f"{caller.links_start}/g/{group.id}",
            reach=caller.reach,
            owner=group.owner,
            is_member=player in group.members,
            is_owner=player == group.owner,
            in_room=sum(member.is_here for member in room.members.values()) if room else 0,
            today=str(today),
            daily=daily,
            week=str(monday_of(today)),
            members=members,
            past=await boards.races_of_group(group.id, player),
            matches=await boards.matches_of_group(group.id, player),
        )

    async def _week(self, boards: BoardReader, group: Group, today: date) -> list[GroupMember]:
        monday = monday_of(today)
        raced = await boards.group_week(group.id, monday)
        tallies = {player: Counter(raced.get(player)) for player in group.members}
        for days in range(today.weekday() + 1):
            scores = await boards.scores(Board.daily(monday + timedelta(days)), group.members)
            for player, score in scores.items():
                tallies[player].update(dailies=1, points=points_for(score, scores.values()))

        names = await self._players.names(group.members)
        labels = await self._players.labels(group.members)
        order = sorted((tally["points"] for tally in tallies.values()), reverse=True)
        members = [
            GroupMember(
                player=player,
                name=names[player],
                label=labels[player],
                rank=order.index(tally["points"]) + 1,
                **{figure: tally[figure] for figure in ("points", "races", "wins", "dailies")},
            )
            for player, tally in tallies.items()
        ]
        return sorted(members, key=lambda member: member.rank)
