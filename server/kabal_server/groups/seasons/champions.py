"""Who won the seasons that have ended. A group's are kept together, so all cost one reading."""

from collections.abc import Mapping, Sequence
from datetime import date

from pydantic import TypeAdapter

from kabal_server.groups.group import Group
from kabal_server.groups.seasons.results import SeasonResults
from kabal_server.groups.seasons.season import Season
from kabal_server.results.boards.history import History, last_settled_day

Leaders = dict[str, int]
"""Those in first place, with their points."""

_ROLL = TypeAdapter(dict[str, Leaders])


def leaders_among(points: Mapping[str, int]) -> Leaders:
    most = max(points.values(), default=0)
    return {player: own for player, own in points.items() if own == most}


async def champions_of(
    ended: Sequence[tuple[Group, Sequence[Season]]], history: History, today: date
) -> list[tuple[Group, Season, Leaders]]:
    """Of each group's ended seasons, in order. An id always means the same days and scoring."""
    if not (ended := [(group, seasons) for group, seasons in ended if seasons]):
        return []
    names = [f"roll:{group.id}" for group, _ in ended]
    rolls, settled = await history.each_cached(names), last_settled_day(today)
    # Who leads a season that ended yesterday is known only until the next result comes in.
    for_now = f" at {await history.length()}"
    champions = []
    for (group, seasons), name, stored in zip(ended, names, rolls, strict=True):
        kept, roll = _ROLL.validate_json(stored or b"{}"), {}
        for season in seasons:
            entry = season.id if season.last_day <= settled else season.id + for_now
            if (leaders := kept.get(entry)) is None:
                results = await SeasonResults(group, history, today).so_far(season)
                leaders = leaders_among(results.points(season))
            roll[entry] = leaders
            champions.append((group, season, leaders))
        if roll.keys() != kept.keys():
            await history.cache(name, _ROLL.dump_json(roll))
    return champions
