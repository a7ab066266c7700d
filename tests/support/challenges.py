"""Making and taking challenges with the SDK."""

import itertools

from kabal_protocol import deal
from kabal_protocol.wire.shapes import Rules
from kabal_server.play import keys
from kabal_server.play.deals.solver import solve
from kabal_server.play.races.archived import pack_race
from tests.support.playing import play_all
from tests.support.races import ended_race

_seeds = (f"challenge {number}" for number in itertools.count())
_solved = ((seed, solve(deal(seed), seconds=0.1).line) for seed in _seeds)


async def challenge_by(server, maker, **options):
    """Its id and a winning line. Its seed is its own, since an open one's is refused elsewhere."""
    seed, line = next(it for it in _solved if it[1])
    with server.redis() as store:
        store.lpush(keys.pool("easy"), seed)
    return (await maker.api.create_challenge(**options)).id, [*map(str, line)]


async def take(player, id, line, *, cards=52):
    """Play a line until so many cards are up, and give up unless that is a win."""
    await player.play_challenge(id)
    if cards == 52:
        await play_all(player, line)
    else:
        for move in itertools.takewhile(lambda _: player.view.cards_up < cards, line):
            await player.play(move)
        await player.give_up()
    await player.wait_for_results()


async def made_up_challenge(node, maker, group=None):
    """On a node in this process, with no wait for the solver."""
    await node.store.call("LPUSH", keys.pool("easy"), next(_seeds))
    return await node.contests.challenges.make(maker, group, 24, Rules())


async def made_up_try(node, id, one_seat):
    """A try that has just ended. Returns its race's id."""
    challenge, _ = await node.contests.challenges.stored.get(id)
    await node.contests.challenges.stored.list_for(one_seat["player"], challenge)
    took_ms = one_seat["time_ms"] or 20_000
    began = node.store.now() - took_ms
    race = ended_race(one_seat, kind=challenge.kind, started_at=began, duration_ms=took_ms)
    await node.store.call("SET", node.store.shards.race(race.id), pack_race(race))
    await node.play.outbox.deliver(race)
    return race.id
