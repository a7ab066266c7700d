"""A group's page: today's daily among its members, the week's table, and past races."""

from collections import Counter
from datetime import date, timedelta

from kabal_protocol.api.groups import GroupMember, GroupPage
from kabal_protocol.wire.shapes import Reach
from kabal_server.groups.group import Group
from kabal_server.leaderboards.boards import Board, monday_of
from kabal_server.leaderboards.counting import points_for
from kabal_server.leaderboards.standings import Standings
from kabal_server.nodes.services import Services
from kabal_server.players.names import labels_for


async def page_of(
    node: Services, group: Group, player: str, links_start: str, reach: Reach
) -> GroupPage:
    today, standings = node.daily.today(), await node.ledger.standings()
    room = await node.groups.room_of(group)
    members = await _week_table(node, standings, group, today)
    labels = {member.player: member.label for member in members}
    daily = await standings.among(Board.daily(today), group.members)
    return GroupPage(
        id=group.id,
        name=group.name,
        link=f"{links_start}/g/{group.id}",
        reach=reach,
        owner=group.owner,
        is_member=player in group.members,
        is_owner=player == group.owner,
        in_room=sum(member.is_here for member in room.members.values()) if room else 0,
        today=str(today),
        daily=[entry.model_copy(update={"label": labels[entry.player]}) for entry in daily],
        week=str(monday_of(today)),
        members=members,
        past=await standings.past_races(standings.keys.group_races(group.id), 0, player),
    )


async def _week_table(
    node: Services, standings: Standings, group: Group, today: date
) -> list[GroupMember]:
    monday = monday_of(today)
    tallies = {player: Counter[str]() for player in group.members}
    raced = await node.store.call("HGETALL", standings.keys.group_week(group.id, str(monday)))
    for field, count in raced.items():
        player, figure = field.decode().split(":")
        if player in tallies:
            tallies[player][figure] = int(count)
    for days in range(today.weekday() + 1):
        scores = await standings.scores(Board.daily(monday + timedelta(days)), group.members)
        for player, score in scores.items():
            tallies[player].update(dailies=1, points=points_for(score, scores.values()))

    names = await node.players.names(group.members)
    labels = labels_for(names[player] for player in group.members)
    order = sorted((tally["points"] for tally in tallies.values()), reverse=True)
    members = [
        GroupMember(
            player=player,
            name=names[player],
            label=label,
            rank=order.index(tally["points"]) + 1,
            **{figure: tally[figure] for figure in ("points", "races", "wins", "dailies")},
        )
        for (player, tally), label in zip(tallies.items(), labels, strict=True)
    ]
    return sorted(members, key=lambda member: member.rank)
