"""A request that is sent again, after a cut, happens once."""

import pytest

FEATURES = ["unique_ids", "from_a_later_release"]


@pytest.fixture
def ask_twice(server, dial):
    """Send a request, and then again on a new socket. Returns that socket and both answers."""

    async def ask_twice(first, type, features=FEATURES, **fields):
        again = await dial(server)
        again.tab = first.tab
        answers = []
        for wire in (first, again):
            if wire is again:
                await again.hello(token=first.welcome["token"], features=features)
                await again.ask("join", code=answers[0]["code"], reconnect=True)
            await wire.send(type, id=77, **fields)
            answers.append(await wire.next("done", "refused", where=lambda f: f["id"] == 77))
        return again, *answers

    return ask_twice


@pytest.mark.parametrize(
    ("type", "fields"),
    [("create_room", {}), ("practise", {"deal": {"source": "seed", "text": "s"}})],
)
async def test_one_room_is_made(server, dial, ask_twice, type, fields):
    wire = await dial(server, name="Ada", features=FEATURES)
    assert wire.welcome["features"][0] == "unique_ids"
    _, first, second = await ask_twice(wire, type, **fields)
    assert first["code"] == second["code"]


async def test_one_bot_is_added(server, dial, ask_twice):
    wire = await dial(server, name="Ada", features=FEATURES)
    await wire.ask("create_room")
    again, _, second = await ask_twice(wire, "add_bot")
    assert (second["type"], len(again.last("room")["members"])) == ("done", 2)


async def test_one_reaction_is_shown(server, dial, ask_twice):
    wire = await dial(server, name="Ada", features=FEATURES)
    friend = await dial(server, name="Bo")
    await friend.ask("join", code=(await wire.ask("create_room"))["code"])
    await ask_twice(wire, "react", emoji="🔥")
    await friend.ask("ping")
    assert [frame["type"] for frame in friend.frames].count("reaction") == 1


async def test_a_client_that_promises_nothing_may_use_an_id_again(server, dial, ask_twice):
    _, first, second = await ask_twice(await dial(server, name="Ada"), "create_room", features=[])
    assert first["code"] != second["code"]
