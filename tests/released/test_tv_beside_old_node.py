from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all


async def test_a_tv_follows_a_race_that_an_old_node_runs(
    start_redis, start_server, start_old_node, start_race, dial
):
    store = start_redis()
    old = start_old_node(redis_url=store.url)
    new = start_server(redis_url=store.url, heartbeat_seconds=0.5)
    (ada,) = await start_race(old, 1, deck=OPEN_DECK)

    async def switch_on():
        tv = await dial(new)
        await tv.send("tv_hello", version=1, code=ada.room.code)
        await tv.next("room")
        return tv

    tv = await switch_on()
    await tv.next("progress")
    await play_all(ada, OPEN_LINE[:3])
    await tv.next("progress", where=lambda frame: frame["standings"][0][1] == 3)

    # The old node drops the room's TVs when it saves the results.
    await ada.give_up()
    assert await tv.close_code() == 1012
    assert (await switch_on()).race["results"][0]["cards"] == 3
