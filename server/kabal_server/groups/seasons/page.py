"""A season's page, a group's roll of honour, and a player's titles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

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
from kabal_server.groups.seasons.results import SeasonResults, leaders_among
from kabal_server.groups.seasons.scoring import Results
from kabal_server.groups.seasons.season import Season
from kabal_server.groups.seasons.seasons import Seasons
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
        ended = season.last_day < await self.seasons.first_unfinished_day(group)
        results = await (await self._results(group)).so_far(season)
        points = results.points(season)
        standings = await self._standings(group, season, results, points)
        leaders = leaders_among(points) if ended else {}
        summary = self._summary(season, ended, await self._champions(leaders))

        days = results.dailies.length
        steps = range(_STEPS_IN_THE_CHART + 1)
        chart_days = sorted({days * step // _STEPS_IN_THE_CHART for step in steps})
        return SeasonPage(
            **dict(summary),
            group_name=group.name,
            today=str(self.daily.today()),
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
        unfinished = await self.seasons.first_unfinished_day(group)
        results, summaries = await self._results(group), []
        for season in await self.seasons.of(group):
            ended = season.last_day < unfinished
            champions = await self._champions(await results.leaders(season)) if ended else []
            summaries.append(self._summary(season, ended, champions))
        return summaries

    async def titles(self, player: str) -> list[Title]:
        """Newest first, also from groups that the player has left."""
        titles = [
            Title(
                season=season.name,
                group=group.name,
                first_day=season.first_day,
                last_day=season.last_day,
                points=champion.points,
            )
            for group in await self.groups.of(player, ever=True)
            for season in await self.summaries(group)
            for champion in season.champions
            if champion.player == player
        ]
        return sorted(titles, key=lambda title: title.last_day, reverse=True)

    async def _results(self, group: Group) -> SeasonResults:
        history = await self.ledger.history()
        return SeasonResults(group, history, self.daily.today())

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

    async def _champions(self, points: Mapping[str, int]) -> list[Champion]:
        shown = await self.players.shown(points)
        return [
            Champion(player=id, points=own, **shown[id]._asdict()) for id, own in points.items()
        ]

    def _summary(self, season: Season, ended: bool, champions: Sequence[Champion]) -> SeasonSummary:
        return SeasonSummary(
            id=season.id,
            name=season.series.name,
            first_day=str(season.first_day),
            last_day=str(season.last_day),
            repeats=season.repeats,
            begun=season.first_day <= self.daily.today(),
            ended=ended,
            champions=list(champions),
        )
