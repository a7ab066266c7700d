"""Making and taking challenges with the SDK."""

import itertools

from kabal_protocol import deal
from kabal_server.play import keys
from kabal_server.play.deals.solver import solve
from tests.support.playing import play_all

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
