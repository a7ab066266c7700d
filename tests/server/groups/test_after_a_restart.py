import asyncio

from kabal_client import connect
from tests.support.servers import eventually


async def test_whoever_left_while_the_server_was_stopped_is_not_in_the_groups_room(start_server):
    server = start_server(lease_seconds=1)
    async with connect(server.url, "Ada") as ada:
        group = (await ada.api.create_group("Sofa")).id
        await ada.join(await ada.api.race_now(group))
        await eventually(lambda: server.json(f"/api/groups/{group}")["in_room"] == 1)
        await asyncio.to_thread(server.stop)
    await asyncio.to_thread(server.start)
    await eventually(lambda: server.json(f"/api/groups/{group}")["in_room"] == 0)
