"""A group on a clock that the test moves."""

import asyncio
from datetime import datetime, time

from kabal_client import Refused
from kabal_server.play.kinds import DailyTry
from kabal_server.play.races.archived import pack_race
from kabal_server.play.races.match import Match, pack_match
from kabal_server.store.shards import new_match_id
from tests.support.races import seat


def move_clock(site, day, at=time(12)):
    moment = datetime.combine(day, at, site.node.settings.timezone)
    site.node.store.set_clock(int(moment.timestamp()) * 1000)


async def group_of(owner, *members):
    group = (await owner.api.create_group("Office")).id
    for member in members:
        await member.api.join_group(group)
    return group


async def plan_at_once(api, group, **match):
    """A time that has passed is refused, so a busy machine needs longer notice."""
    for notice_ms in (500, 2000, 8000, 32_000):
        starts_at = (await api.schedule(group)).now + notice_ms
        try:
            return await api.schedule_match(group, starts_at, **match)
        except Refused as refusal:
            if refusal.reason != "time_has_passed":
                raise
    raise AssertionError("no request was answered in time")


async def play_daily(site, day, results):
    """`results` has `(cards, seconds)` by person's id. Returns the races in that order."""
    races = [
        site.ended(seat(id, *how), kind=DailyTry(day=day, is_first=True))
        for id, how in results.items()
    ]
    await asyncio.gather(*map(site.node.results.ledger.count, races))
    return races


def in_order(*people):
    """Results in which each beats the next."""
    return {person.id: (52, 100 + n) for n, person in enumerate(people)}


async def play_match(site, group, results, *seats, scheduled=True, short_notice=False):
    """A match of one race that began five minutes ago, with `seats` as well. Returns the race."""
    store, id = site.node.store, new_match_id("ROOM")
    seats = (*seats, *(seat(who, *how) for who, how in results.items()))
    race = site.ended(*seats, group=group, match=id)
    match = Match(
        id=id,
        group=group,
        of=1,
        handicaps=False,
        scheduled=scheduled,
        short_notice=short_notice,
        started_at=race.started_at,
        races=(race.id,),
        ended_at=store.now(),
    )
    await store.call("SET", store.shards.race(race.id), pack_race(race))
    await store.call("SET", store.shards.match(id), pack_match(match))
    await site.node.contests.matches.count(id)
    return race


def table(season):
    return [(line.rank, line.name, line.points) for line in season.standings]
