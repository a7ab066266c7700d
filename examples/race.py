"""Two programs race each other: python examples/race.py http://127.0.0.1:8080"""

import asyncio
import random
import sys

from kabal_client import Player, connect


async def race(player: Player) -> None:
    """Send a card up whenever one can go, and otherwise try anything."""
    await player.wait_for_deal()
    for _ in range(150):
        moves = player.legal_moves()
        going_up = [move for move in moves if move.endswith(">F")]
        if not moves or (player.view and player.view.won):
            break
        await player.play(random.choice(going_up or moves))
    if not (player.view and player.view.won):
        await player.give_up()


async def main(url: str) -> None:
    async with (
        connect(url, name="Left", bot=True) as host,
        connect(url, name="Right", bot=True) as guest,
    ):
        await guest.join(await host.create_room())
        await host.start()
        await asyncio.gather(race(host), race(guest))
        for result in await host.wait_for_results():
            print(f"{result.place or '-'}. {result.name}: {result.cards} cards up")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"))
