"""Giving what ended while the clock was ahead its true time and day."""

from dataclasses import replace
from datetime import date
from typing import TypeVar

from kabal_server.play.kinds import DailyTry, Practice
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.match import Match, pack_match
from kabal_server.play.races.outcomes import RaceOutcome
from kabal_server.players.ground import Ground
from kabal_server.results.days import day_at
from kabal_server.results.ledger import Ledger
from kabal_server.results.log.entries import Deletion, Entry, MatchEnded, RaceEnded
from kabal_server.results.log.reading import entries_from, log_length
from kabal_server.store.clock import Jump

_AT_A_TIME = 500
_R = TypeVar("_R", bound=RaceOutcome)


async def redate(ground: Ground, archive: Archive, ledger: Ledger, jump: Jump) -> None:
    """The rebuild also brings back the day's and the week's boards, which Redis has expired."""
    store, zone = ground.store, ground.settings.timezone
    today, end = day_at(jump.now, zone), await log_length(store)
    while end > 0:
        start, dated = max(0, end - _AT_A_TIME), list[Entry]()
        for entry in await entries_from(store, start, end - start):
            match entry:
                case RaceEnded() if entry.ended_at > jump.now or entry.day > today:
                    await archive.rewrite([entry.id], lambda it: _true_race(it, jump, today))
                    dated.append(RaceEnded.of(_true_race(entry, jump, today), zone))
                case MatchEnded() if (match := _true_match(entry.match, jump)) != entry.match:
                    await store.call("SET", store.shards.match(match.id), pack_match(match))
                    dated.append(replace(entry, match=match, day=day_at(match.started_at, zone)))
                case Deletion() if entry.at > jump.now:
                    dated.append(replace(entry, at=jump.true_time(entry.at)))
        await ledger.rewrite(dated)
        end = start if dated else 0
    ground.tasks.spawn(ledger.rebuild_unless_overtaken())


def _true_race(race: _R, jump: Jump, today: date) -> _R:
    """A try at a day that had not come is practice."""
    race = replace(race, started_at=jump.true_time(race.ended_at) - race.duration_ms)
    if isinstance(race.kind, DailyTry) and race.kind.day > today:
        return replace(race.as_second_attempt(), kind=Practice())
    return race


def _true_match(match: Match, jump: Jump) -> Match:
    ended_at = match.ended_at and jump.true_time(match.ended_at)
    return replace(match, started_at=jump.true_time(match.started_at), ended_at=ended_at)
