from tests.support.recorded_wins import SEEDS, record_wins, stock
from tests.support.typist import at_terminal


async def test_a_key_brings_a_ghost_and_enter_the_next_rival(start_server, arrive):
    server = start_server(countdown_seconds=1)
    ada, bo = await arrive(server, "Ada"), await arrive(server, "[b]Bo")
    await record_wins(server, ada, SEEDS[:1])
    await record_wins(server, bo, SEEDS[1:2])
    stock(server, SEEDS[2])
    async with at_terminal(ada, server) as terminal:
        await terminal.see("Race a rival")
        terminal.type("s")
        await terminal.see("Easy · You have won 1 of 1 game")
        await terminal.see("Best time: 1:40.00")
        terminal.type("\x1b")
        await terminal.see("Race a rival")
        terminal.type("r")
        await terminal.see("[b]Bo (ghost)")
        await ada.wait_for_deal()
        await ada.give_up()
        await terminal.see("Next rival")
        server.fetch("/api/me", method="DELETE", token=bo.token)
        await terminal.see("A former player (ghost) wins")
        terminal.type("\n")
        await terminal.see("Troll (bot)")
