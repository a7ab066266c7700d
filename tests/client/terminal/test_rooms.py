from kabal_client.wording import speak
from tests.support.decks import OPEN_DECK, OPEN_LINE, secret_seed, winning_line
from tests.support.operating import as_operator
from tests.support.playing import play_all
from tests.support.servers import eventually
from tests.support.typist import at_terminal


async def test_a_host_sets_up_a_race_and_has_a_rematch(server, arrive):
    ada, bo = await arrive(server, "Ada"), await arrive(server, "Bo")
    async with at_terminal(ada, server) as terminal:
        terminal.type("f")
        await terminal.see("Who is here")
        await terminal.see(ada.link)
        await bo.join(ada.link)

        async def choose(key, question, answer, outcome):
            terminal.type(key)
            await terminal.see(question)
            terminal.type(answer)
            await terminal.see(outcome)

        await choose("t", "30 min", "1", "Time limit  3 min")
        await choose("b", "Expert", "3", "3 players")
        await choose("m", "Esc Cancel", "3", "Options for")
        await choose("r", "2 players", "n", "Allow undo  No")
        await choose("c", "Own deck", "3", "52 cards")
        await choose("7H 7H\n", "That is not a deck of 52 cards.", "c", "Own deck")
        terminal.type("3")
        await terminal.see("52 cards")
        terminal.paste("# one card a line\r\n" + "\r\n".join(OPEN_DECK))
        await choose("", " ".join(OPEN_DECK[-3:]), "\n", "The next race is friendly.")
        await choose("\n", "A♣", "z", "Undo is off in this race.")
        assert ada.room.race.rules.time_limit == 180

        await bo.wait_for_deal()
        await play_all(bo, OPEN_LINE)
        await terminal.see("Done in")
        await choose("1fg", "Give up?", "g", "Bo wins  You came 2nd of 2 · 1 card up")
        await terminal.see("Bo   2 pts")
        await ada.configure(repeat=True)
        terminal.type("1234567wfazh \n")
        await terminal.see("1 of 2 ready")
        await bo.rematch()
        await terminal.see("A♣")


async def test_a_host_locks_removes_lets_back_in_and_hands_over(server, arrive):
    ada, bo = await arrive(server, "Ada"), await arrive(server, "Bo")
    await bo.join(await ada.create_room(deck=OPEN_DECK))
    async with at_terminal(ada, server) as terminal:

        async def go_through(*steps):
            for key, outcome in steps:
                terminal.type(key)
                await terminal.see(outcome)

        await go_through(("m", "Lock the room"), ("l", "The room is locked"))
        await go_through(("m", "Lock the room"), ("1", "Options for"), ("r", "Remove Bo?"))
        await go_through(("r", "Only one player"), ("m", "Removed players"), ("u", "Let back in"))
        terminal.type("1")
        await ada.wait_until(lambda: not ada.room.removed)
        await bo.join(ada.link)
        await go_through(("\n", "A♣"), ("m", "Lock the room"), ("1", "Make Bo the host"))
        terminal.type("o")
        await bo.wait_until(lambda: bo.room.host == bo.id)
        for racer in (ada, bo):
            await racer.give_up()
        await terminal.see("Gave up · 0 moves")
        await go_through(("\n", "I am not ready"), ("u", "Rematch"))


async def test_a_late_arrival_watches_and_may_jump_in(server, start_race, arrive):
    (host,) = await start_race(server, 1, deck=OPEN_DECK)
    late = await arrive(server, "Cy")
    async with at_terminal(late, server) as terminal:
        terminal.type("j")
        await terminal.see("or paste its link")
        terminal.type(f"{host.room.code.lower()}\n")
        await terminal.see("The race is on")
        await play_all(host, OPEN_LINE[:3])
        await terminal.see("20 hidden · 3 moves")
        terminal.type("j")
        await terminal.see("A♣")


async def test_a_start_closes_the_help(server, arrive):
    host, guest = await arrive(server), await arrive(server)
    await guest.join(await host.create_room(deck=OPEN_DECK))
    async with at_terminal(guest, server) as terminal:
        terminal.type("?")
        await terminal.see("take a card back from a foundation")
        await host.start()
        await terminal.see("A♣")


async def test_a_seat_that_another_device_took_can_be_taken_back(server, arrive):
    ada = await arrive(server, "Ada")
    await ada.practise(deck=OPEN_DECK)
    async with at_terminal(ada, server) as terminal:
        phone = await arrive(server, token=ada.token)
        await phone.wait_for_deal()
        await phone.play("d")
        await terminal.see("You are playing in another tab or on another device.")
        terminal.type("\n")
        await terminal.see(" 21 ")
        terminal.type(" ")
        await ada.wait_until(lambda: ada.moves == ["d", "d"])


async def test_the_daily_shows_its_rules_first_and_its_board_after_in_norwegian(server, arrive):
    speak("nb")
    player = await arrive(server, "Kåre")
    async with at_terminal(player, server) as terminal:
        terminal.type("d")
        await terminal.see("Bare første forsøk teller")
        assert player.room is None
        terminal.type("\n")
        await terminal.see("Mellomrom")
        assert "Q Avslutt" in terminal.text.splitlines()[-1]
        await player.wait_for_deal()
        line = winning_line(secret_seed(server, player.room.code))
        first_up = next(number for number, move in enumerate(line, 1) if move.endswith("F"))
        await play_all(player, line[:first_up])
        await player.give_up()
        await terminal.see("Ikke denne gangen")
        await terminal.see((await player.api.daily()).picture)

        async def is_on_the_board():
            return (await player.api.board("daily")).own

        await eventually(is_on_the_board)
        terminal.type("\n")
        await terminal.see("Omstarter")
        await terminal.see("Kåre")


async def test_an_open_terminal_says_that_its_player_is_banned_or_deleted(server, arrive):
    async def last_words(player, change):
        async with at_terminal(player, server) as terminal:
            await change()
            terminal.type("f")
            return str(await eventually(lambda: terminal.app.return_value))

    ada, bo = await arrive(server, "Ada"), await arrive(server, "Bo")
    assert "has been deleted" in await last_words(ada, ada.api.delete_me)
    async with as_operator(server) as floors:
        assert "banned" in await last_words(
            bo, lambda: floors.admin.moderation.ban("", bo.id, banned=True)
        )
