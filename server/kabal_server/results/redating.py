"""Giving what ended while the clock was ahead its true time and day."""

from dataclasses import replace

from kabal_server.play.races.archive import Archive
from kabal_server.play.races.match import pack_match
from kabal_server.players.ground import Ground
from kabal_server.results.days import day_at
from kabal_server.results.ledger import Ledger
from kabal_server.results.log.entries import Deletion, Entry, MatchEnded, RaceEnded
from kabal_server.results.log.reading import entries_from, log_length
from kabal_server.runtime.jump import Jump

_AT_A_TIME = 500


async def redate(ground: Ground, archive: Archive, ledger: Ledger, jump: Jump) -> None:
    """The rebuild also brings back the day's and the week's boards, which Redis has expired."""
    store, zone = ground.store, ground.settings.timezone
    today, end = day_at(jump.now, zone), await log_length(store)
    while end > 0:
        start, dated = max(0, end - _AT_A_TIME), list[Entry]()
        for entry in await entries_from(store, start, end - start):
            match entry:
                case RaceEnded() if entry.ended_at > jump.now or entry.day > today:
                    await archive.rewrite([entry.id], lambda it: it.without_jump(jump, today))
                    dated.append(RaceEnded.of(entry.without_jump(jump, today), zone))
                case MatchEnded() if (match := entry.match.without_jump(jump)) != entry.match:
                    await store.call("SET", store.shards.match(match.id), pack_match(match))
                    dated.append(replace(entry, match=match, day=day_at(match.started_at, zone)))
                case Deletion() if entry.at > jump.now:
                    dated.append(replace(entry, at=jump.true_time(entry.at)))
        await ledger.rewrite(dated)
        end = start if dated else 0
    ground.tasks.spawn(ledger.rebuild_unless_overtaken())
