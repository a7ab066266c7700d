import asyncio

from kabal_server.nodes.loop import doze


async def test_a_dozing_node_still_reads_its_sockets(server, dial):
    dozing = asyncio.create_task(doze(600))
    wire = await dial(server, name="Ada")
    assert (await wire.ask("ping"))["type"] == "done"
    assert not dozing.done()
    dozing.cancel()
