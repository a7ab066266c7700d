"""The ways in which a busy node saves work change nothing that a client sees."""

import asyncio

import msgpack
from websockets.frames import Frame, Opcode


def frame(**fields):
    return Frame(Opcode.BINARY, msgpack.packb(fields)).serialize(mask=True)


async def test_moves_keep_their_order_however_the_network_cuts_them_up(server, dial):
    wire = await dial(server, name="Ada")
    await wire.ask("practise", deal={"source": "seed", "text": "any"})
    race = wire.race["id"]
    one, two, three, four, five = (
        frame(type="move", race=race, number=n, move="d") for n in range(1, 6)
    )
    transport = wire.socket._response.connection.transport
    for number, chunk in enumerate([one, two + three[:9], three[9:]], 1):
        transport.write(chunk)
        assert (await wire.next("ack", "move_refused"))["number"] == number
    transport.write(four + frame(type="give_up", id=9, race=race))
    await wire.next("ack")
    transport.write(five)
    assert (await wire.next("ack", "move_refused"))["type"] == "move_refused"


async def test_a_message_may_come_in_fragments_with_a_ping_between(server, dial):
    wire = await dial(server, name="Ada")
    await wire.ask("practise", deal={"source": "seed", "text": "any"})
    move = msgpack.packb({"type": "move", "race": wire.race["id"], "number": 1, "move": "d"})
    parts = (
        Frame(Opcode.BINARY, move[:9], fin=False),
        Frame(Opcode.PING, b""),
        Frame(Opcode.CONT, move[9:]),
    )
    wire.socket._response.connection.transport.write(
        b"".join(it.serialize(mask=True) for it in parts)
    )
    assert (await wire.next("ack", "move_refused"))["type"] == "ack"


async def test_on_a_crowded_node_a_racer_who_stops_still_gets_all_progress(
    server, dial, start_race
):
    await asyncio.gather(*(dial(server) for _ in range(260)))
    racers = await start_race(server, 2, seed="any")
    for _ in range(3):
        await asyncio.gather(*(racer.play("d") for racer in racers))
    for racer in racers:
        await racer.wait_until(lambda r=racer: [s.moves for s in r.standings.values()] == [3, 3])
