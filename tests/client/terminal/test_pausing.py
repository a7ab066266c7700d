import asyncio
import time

from tests.support.servers import eventually
from tests.support.typist import at_terminal


async def test_b_hides_the_cards_and_plays_on_and_quitting_pauses(server, arrive):
    ada = await arrive(server)
    await ada.practise(seed="t1")
    async with at_terminal(ada, server) as terminal:
        await terminal.see("A♦")
        await terminal.see("B Pause")
        terminal.type("b")
        await terminal.see("The clock has stopped")
        assert not set("♠♥♦♣") & set(terminal.text)
        terminal.type("b")
        await terminal.see("A♦")
        assert ada.room.race.paused_at is None
        terminal.type("q")
        await terminal.see("kept for a week")
        terminal.type("q")
        await eventually(lambda: ada.room.race.paused_at)


async def test_b_in_a_race_says_why_not(server, start_race):
    ada, _ = await start_race(server, seed="t1")
    async with at_terminal(ada, server) as terminal:
        await terminal.see("A♦")
        terminal.type("b")
        await terminal.see("You can only pause when you practise alone")


async def test_the_first_screen_leads_back_to_a_paused_game(server, arrive):
    ada = await arrive(server)
    await ada.practise(seed="t1")
    await ada.pause()
    await ada.create_room()
    await ada.leave()
    async with at_terminal(ada, server) as terminal:
        await terminal.see("G Back to your game")
        terminal.type("g")
        await terminal.see("The clock has stopped")


async def test_the_cards_are_hidden_while_the_server_is_away(start_server, start_race):
    server = start_server()
    ada, _ = await start_race(server, seed="t1")
    async with at_terminal(ada, server) as terminal:
        await terminal.see("A♦")
        await asyncio.to_thread(server.stop)
        await terminal.see("Your game is saved")
        await terminal.see("The server is away")
        assert not set("♠♥♦♣") & set(terminal.text)
        await asyncio.to_thread(server.start)
        await terminal.see("A♦")


async def test_practice_pauses_when_the_computer_has_slept(server, arrive, monkeypatch):
    ada = await arrive(server)
    await ada.practise(seed="t1")
    async with at_terminal(ada, server) as terminal:
        await terminal.see("A♦")
        monkeypatch.setattr(time, "time", lambda awake=time.time: awake() + 3600)
        await terminal.see("The clock has stopped")
