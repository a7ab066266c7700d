from kabal_client.terminal.remembered import last_draw
from tests.support.servers import eventually
from tests.support.typist import at_terminal


async def test_the_draw_is_chosen_with_a_key_and_remembered(server, arrive):
    ada = await arrive(server, "Ada")
    async with at_terminal(ada, server) as terminal:
        await terminal.see("Draw three")
        terminal.type("o")
        await terminal.see("Draw one")
    async with at_terminal(ada, server) as terminal:
        await terminal.see("Draw one")
        terminal.type("l")
        await terminal.see("2 Fastest")
        terminal.type("2")
        await terminal.see("Fastest · Draw one")
        terminal.type("q")
        await terminal.see("Race a rival")
        terminal.type("f")
        await ada.wait_until(lambda: ada.room)
        assert ada.room.rules.draw == 1
        await terminal.see("O Rules")
        terminal.type("o")
        await eventually(lambda: last_draw() == ada.room.rules.draw == 3)
