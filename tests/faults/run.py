"""One fault run: players race while things break, and then everything is checked."""

import asyncio
from contextlib import AsyncExitStack

from kabal_client import connect
from kabal_server.play import keys
from tests.faults import checks
from tests.faults.racers import Challengers, Room, solved_seeds
from tests.faults.site import Faults, nodes_on, proxies_to
from tests.support.servers import PATIENCE

_ROOM_SIZE = 4
_CHALLENGERS = 2 * _ROOM_SIZE
_NODES = 3
_PROXIES = 3


async def fault_run(store, *, seed, seconds, players=200):
    """Raises if a promise is broken, and otherwise returns what happened, by name."""
    lines = solved_seeds(3)
    with store.client() as client:
        # Known deals in the pool, so that the races are ranked and yet can be won.
        for _ in range(10 + round(seconds)):
            client.rpush(keys.pool("easy"), *list(lines) * players)

    async with AsyncExitStack() as running:
        nodes = running.enter_context(nodes_on(store, _NODES, lease_seconds=2, progress_hz=2))
        proxies = running.enter_context(proxies_to(nodes, _PROXIES))
        everyone = [
            await running.enter_async_context(connect(proxies[n // 7 % _PROXIES].url, f"P{n}"))
            for n in range(players + _CHALLENGERS)
        ]
        rooms = [
            Room(everyone[first : first + _ROOM_SIZE], lines, f"{seed}/{first}")
            for first in range(0, players, _ROOM_SIZE)
        ]
        groups = [
            Challengers(everyone[first : first + _ROOM_SIZE], lines, f"{seed}/{first}")
            for first in range(players, len(everyone), _ROOM_SIZE)
        ]
        await asyncio.gather(*(room.open() for room in rooms + groups))

        faults, over = Faults(store, nodes, proxies, seed), asyncio.Event()
        async with asyncio.timeout(None) as patience, asyncio.TaskGroup() as racing:
            for room in rooms + groups:
                racing.create_task(room.race_until(over))
            await faults.cause(seconds)
            over.set()
            patience.reschedule(asyncio.get_running_loop().time() + 2 * PATIENCE)

        races, by_room = [], {}
        for room in rooms:
            ended = [
                await asyncio.to_thread(checks.check_race, nodes[0], *race)
                for race in room.races.items()
            ]
            await checks.check_points(room, ended)
            races += ended
            by_room[room] = ended
        matches = [match for room in rooms for match in room.matches]
        games = [
            await asyncio.to_thread(checks.check_race, nodes[0], *race)
            for group in groups
            for race in group.races.items()
        ]
        await asyncio.to_thread(checks.check_store, store, races + games, matches)
        for group in groups:
            await asyncio.to_thread(checks.check_challenges, nodes, group)
        for room, ended in by_room.items():
            await checks.check_matches(room, ended)
        wins = await checks.check_wins(everyone[0].api, races)

    results = [result for race in races for result in race.results]
    return {
        "races": len(races),
        "matches": len(matches),
        "challenges": sum(len(group.tries) for group in groups),
        "moves": sum(result.moves for result in results),
        "games won": sum(result.won for result in results),
        "first places on the board": wins,
        **dict(sorted(faults.caused.items())),
    }
