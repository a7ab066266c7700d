"""What SDK players do in a match."""

import asyncio

from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all
from tests.support.servers import eventually


async def gather_in_a_room(host, *guests):
    code = await host.create_room(deck=OPEN_DECK)
    for guest in guests:
        await guest.join(code)
    return code


async def put_up(cards):
    """Race on the open deck: each player puts so many cards up, and gives up."""
    for player, count in cards.items():
        await player.wait_for_deal()
        await play_all(player, OPEN_LINE[:count])
    for player in cards:
        await player.give_up()
    return (await asyncio.gather(*(player.wait_for_results() for player in cards)))[0]


async def race_again(host, cards):
    await host.configure(deck=OPEN_DECK)
    for player in cards:
        await player.rematch()
    return await put_up(cards)


def rows(match):
    return [(line.rank, line.name, line.points) for line in match.standings]


async def listed(api, player):
    """A player's ended matches, once there are any."""

    async def matches():
        return (await api.player(player.id)).matches

    return await eventually(matches, "the match to be listed")
