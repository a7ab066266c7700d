"""A season's page, a group's roll of honour, and a player's titles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from kabal_protocol.api.seasons import (
    Champion,
    SeasonLine,
    SeasonMatch,
    SeasonPage,
    SeasonStanding,
    SeasonSummary,
    Title,
)
from kabal_protocol.places import ranks_of
from kabal_server.contests.daily.daily import Daily
from kabal_server.groups.group import Group
from kabal_server.groups.groups import Groups
from kabal_server.groups.seasons.champions import Leaders, champions_of, leaders_among
from kabal_server.groups.seasons.results import SeasonResults
from kabal_server.groups.seasons.scoring import Results
from kabal_server.groups.seasons.season import Season
from kabal_server.groups.seasons.seasons import Seasons
from kabal_server.players.names import Shown
from kabal_server.players.players import Players
from kabal_server.results.ledger import Ledger

_LINES_IN_THE_CHART = 5
_STEPS_IN_THE_CHART = 31


@dataclass(frozen=True, slots=True)
class SeasonPages:
    seasons: Seasons
    groups: Groups
    players: Players
    daily: Daily
    ledger: Ledger

    async def page(self, group: Group, season: Season, player: str = "") -> SeasonPage:
        # Before the results are read, so that an ended season has them all.
        ended = any(it.id == season.id for it in await self.seasons.ended(group))
        today = self.daily.today()
        results = await SeasonResults(group, await self.ledger.history(), today).so_far(season)
        points = results.points(season)
        standings = await self._standings(group, season, results, points)
        leaders = leaders_among(points) if ended else None
        summary = _summary(season, today, leaders, await self.players.shown(leaders or ()))

        days = results.dailies.length
        steps = range(_STEPS_IN_THE_CHART + 1)
        chart_days = sorted({days * step // _STEPS_IN_THE_CHART for step in steps})
        return SeasonPage(
            **dict(summary),
            group_name=group.name,
            today=str(today),
            is_owner=player == group.owner,
            can_delete=self.seasons.can_delete(season),
            scale=list(season.series.scale),
            best_dailies=season.best_dailies,
            matches=[SeasonMatch(id=id, day=str(day)) for id, day in results.match_days],
            standings=standings,
            chart_days=chart_days,
            chart=[
                SeasonLine(
                    player=line.player, points=results.points_after(chart_days, line.player, season)
                )
                for n, line in enumerate(standings)
                if line.points and (n < _LINES_IN_THE_CHART or line.player == player)
            ],
        )

    async def summaries(self, group: Group) -> list[SeasonSummary]:
        """The latest to end comes first. Those that have ended are the roll of honour."""
        won = {season.id: leaders for _, season, leaders in await self._champions([group])}
        shown = await self.players.shown({id for leaders in won.values() for id in leaders})
        today = self.daily.today()
        return [_summary(it, today, won.get(it.id), shown) for it in await self.seasons.of(group)]

    async def titles(self, player: str) -> list[Title]:
        """Newest first, also from groups that the player has left."""
        groups = await self.groups.of(player, ever=True)
        titles = [
            Title(
                season=season.series.name,
                group=group.name,
                first_day=season.first_day.isoformat(),
                last_day=season.last_day.isoformat(),
                points=leaders[player],
            )
            for group, season, leaders in await self._champions(groups)
            if player in leaders
        ]
        return sorted(titles, key=lambda title: title.last_day, reverse=True)

    async def _champions(self, groups: Sequence[Group]) -> list[tuple[Group, Season, Leaders]]:
        ended = [*zip(groups, await self.seasons.ended_in(groups), strict=True)]
        return await champions_of(ended, await self.ledger.history(), self.daily.today())

    async def _standings(
        self, group: Group, season: Season, results: Results, points: Mapping[str, int]
    ) -> list[SeasonStanding]:
        members = set(group.members)
        yet_to_score = members - points.keys()
        yet_to_score -= await self.players.banned_among(yet_to_score)
        listed = {
            stay.player: -points.get(stay.player, 0)
            for stay in group.stays
            if stay.player in points
            or (stay.player in yet_to_score and stay.first_day <= season.last_day)
        }
        ranks, shown = ranks_of(listed), await self.players.shown(listed)
        return [
            SeasonStanding(
                player=id,
                **shown[id]._asdict(),
                rank=ranks[id],
                points=points.get(id, 0),
                is_member=id in members,
                days=results.dailies.of(id),
                matches=results.matches.of(id),
            )
            for id in sorted(listed, key=ranks.__getitem__)
        ]


def _summary(
    season: Season, today: date, leaders: Leaders | None, shown: Mapping[str, Shown]
) -> SeasonSummary:
    """It has no `leaders` until it has ended."""
    return SeasonSummary(
        id=season.id,
        name=season.series.name,
        first_day=season.first_day.isoformat(),
        last_day=season.last_day.isoformat(),
        repeats=season.repeats,
        begun=season.first_day <= today,
        ended=leaders is not None,
        champions=[
            Champion(player=id, name=shown[id].name, label=shown[id].label, points=points)
            for id, points in (leaders or {}).items()
        ],
    )
