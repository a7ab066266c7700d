"""A season's results, from the boards' history. Those of settled days are worked out once."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from pydantic import TypeAdapter

from kabal_server.groups.group import Group
from kabal_server.groups.seasons.scoring import Results
from kabal_server.groups.seasons.season import Season
from kabal_server.groups.stays import Stay
from kabal_server.play.races.ranking import FEWEST_FOR_PLACES
from kabal_server.results.boards.history import History, MatchRanks, last_settled_day

_RESULTS = TypeAdapter(Results)


class SeasonResults:
    """One group's, for one request."""

    def __init__(self, group: Group, history: History, today: date) -> None:
        self._group = group
        self._history = history
        self._today = today

    async def so_far(self, season: Season) -> Results:
        history, name = self._history, f"season:{season.id}"
        kept = await history.cached(name)
        known = _RESULTS.validate_json(kept) if kept else Results()
        settled = await self._extended(known, season, last_settled_day(self._today))
        if settled is not known:
            await history.cache(name, _RESULTS.dump_json(settled))
        return await self._extended(settled, season, self._today)

    async def _extended(self, results: Results, season: Season, until: date) -> Results:
        first = season.first_day + timedelta(results.dailies.length)
        last = min(until, season.last_day)
        if first > last:
            return results
        stays = season.series.counted(self._group.stays)
        stays = [stay for stay in stays if stay.first_day <= last and first <= stay.last_day]
        days = [first + timedelta(n) for n in range((last - first).days + 1)]
        scores = await self._history.daily_scores(days, [*{stay.player for stay in stays}])
        dailies = [
            _among(its_scores, [one for one in stays if one.has_daily(day)])
            for day, its_scores in zip(days, scores, strict=True)
        ]
        matches = {
            (match.id, match.day): ranks
            for match in await self._history.scheduled_matches(self._group.id, first, last)
            if (ranks := _members_in(match, stays))
        }
        lowest = len(season.series.scale)
        return Results(
            results.dailies.extended(dailies, lowest),
            results.matches.extended([*matches.values()], lowest),
            (*results.match_days, *matches),
        )


def _members_in(match: MatchRanks, stays: Sequence[Stay]) -> dict[str, int]:
    """Their ranks. Nobody's, unless two of them put a card up."""
    members = [stay for stay in stays if stay.first_day <= match.day <= stay.last_day]
    played = match.with_a_card_up.intersection(stay.player for stay in members)
    return _among(match.ranks, members) if len(played) >= FEWEST_FOR_PLACES else {}


def _among(scores: Mapping[str, int], stays: Sequence[Stay]) -> dict[str, int]:
    return {stay.player: scores[stay.player] for stay in stays if stay.player in scores}
