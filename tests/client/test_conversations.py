"""What the clients hear in the conversation vectors is what a real server says."""

import json

from scripts.conversations import CONVERSATIONS, RACE, SEED

ANSWERS = ("ack", "move_refused", "table")


class Stage:
    """Brings a real server to where a conversation is, and delivers its moves as late as can be."""

    def __init__(self, wire):
        self.wire = wire
        self.on_the_way = []

    async def table_with(self, moves):
        """A game with just these moves stored, as a failover or another device would leave it."""
        await self.wire.ask("practise", deal={"source": "seed", "text": SEED})
        for number, move in enumerate(moves, start=1):
            await self.wire.move(number, move)
        return await self.rejoin()

    async def rejoin(self):
        heard = len(self.wire.frames)
        await self.wire.ask("join", code=self.wire.last("room")["code"], reconnect=True)
        (table,) = (frame for frame in self.wire.frames[heard:] if frame["type"] in ANSWERS)
        return table

    async def answer_like(self, expected):
        if expected.get("reason") == "race_over":
            await self.wire.ask("give_up", race=self.wire.race["id"])
        elif expected.get("reason") == "out_of_turn":
            del self.on_the_way[0]  # Lost.
        numbers = [number for number, _ in self.on_the_way]
        await self.deliver(numbers.index(expected["number"]) + 1)
        return await self.wire.next(*ANSWERS)

    async def deliver(self, count):
        for number, move in self.on_the_way[:count]:
            await self.wire.send("move", race=self.wire.race["id"], number=number, move=move)
        del self.on_the_way[:count]


async def test_a_real_server_says_what_each_conversation_hears(server, start_server, dial):
    one_move_only = start_server(max_moves=1)
    for talk in json.loads(CONVERSATIONS.read_text()):
        is_limited = "too_many_moves" in json.dumps(talk)
        stage = Stage(await dial(one_move_only if is_limited else server, name="Ada"))
        heard = {}
        for step in talk["steps"]:
            if expected := step.get("hear"):
                if expected["type"] != "table":
                    heard = await stage.answer_like(expected)
                elif heard.get("type") == "move_refused":
                    heard = await stage.wire.next(*ANSWERS)
                else:
                    heard = await stage.table_with(expected["moves"])
                free = {"race": RACE, "detail": ""}
                assert {name: (heard | free)[name] for name in expected} == expected, talk["name"]
            stage.on_the_way = [] if "cut" in step else stage.on_the_way + step["then"]["sends"]
        await stage.deliver(len(stage.on_the_way))
        assert (await stage.rejoin())["moves"] == step["then"]["record"], talk["name"]
