import re
import time

from tests.support.decks import OPEN_DECK
from tests.support.matches import gather_in_a_room, put_up
from tests.support.office import group_of
from tests.support.servers import eventually
from tests.support.typist import at_terminal


async def press(terminal, keys, outcome):
    terminal.type(keys)
    await terminal.see(outcome)


async def test_a_host_plays_a_match_and_sees_its_standings_and_its_champion(server, arrive):
    ada, bo = await arrive(server, "Ada"), await arrive(server, "[b]Bo")
    await gather_in_a_room(ada, bo)
    async with at_terminal(ada, server, size=(100, 40)) as terminal:
        await terminal.see("Who is here")
        await press(terminal, "s", "A match of 3 races")
        await press(terminal, "2", "Even it out")
        await press(terminal, "e", "Start the match")
        await eventually(lambda: re.search("Even it out +Yes", terminal.text))
        await press(terminal, "\n", "Race 1 of 3")
        await put_up({ada: 6, bo: 2})
        await terminal.see("After race 1 of 3")
        await ada.configure(deck=OPEN_DECK)
        await bo.rematch()
        await press(terminal, "\n", "Race 2 of 3")
        await put_up({ada: 6, bo: 5})
        await terminal.see(f"[b]Bo  3 points  {'█' * 11}{'▒' * 9} · +2")
        await terminal.see(f"Ada    3 points  {'█' * 13:20} · +1")
        await terminal.see("Race 2: █ Cards and speed  ▒ Bonus")
        await press(terminal, "e", "End the match?")
        await press(terminal, "e", "You are the champion!")
        await terminal.see("Ada got more cards up: 12 against 7.")
        await press(terminal, "\n", "Race 1 of 3")


async def test_a_host_throws_a_party_and_practises_until_the_race_is_over(server, arrive):
    ada, bo = await arrive(server, "Ada"), await arrive(server, "Rudest")
    await gather_in_a_room(ada, bo)
    async with at_terminal(ada, server, size=(100, 40)) as terminal:
        await terminal.see("Who is here")
        await press(terminal, "s", "A party")
        await press(terminal, "f", "Blue Whales")
        await press(terminal, "m", "Made-up names for everyone")
        await press(terminal, "1", "Options for Rudest")
        terminal.type("n")
        await eventually(lambda: "Rudest" not in terminal.text)
        await ada.configure(deck=OPEN_DECK)
        await press(terminal, "\n", "Race 1 of 3")
        await ada.wait_for_deal()
        await ada.give_up()
        await terminal.see("Practise")
        await press(terminal, "n", "just for fun")
        dealt = terminal.text
        terminal.type(" ")
        await eventually(lambda: terminal.text != dealt)
        assert ada.moves == []
        await put_up({bo: 2})
        await terminal.see("The next race starts by itself.")
        await eventually(lambda: re.search("1st +Blue Whales +2 +points on average", terminal.text))


async def test_a_groups_room_says_when_its_planned_match_starts(server, arrive):
    owner = await arrive(server)
    group, starts_at = await group_of(owner), int(time.time()) + 86_400
    await owner.api.schedule_match(group, 1000 * starts_at)
    await owner.join(await owner.api.race_now(group))
    async with at_terminal(owner, server) as terminal:
        await terminal.see(time.strftime("Next match: %Y-%m-%d %H:%M", time.localtime(starts_at)))


async def test_a_groups_owner_can_call_the_last_minute_in_its_room(server, arrive):
    owner, host = await arrive(server), await arrive(server)
    group = await group_of(owner, host)
    code = await host.api.race_now(group)
    for player in (host, owner):
        await player.join(code)
    await host.configure(deck=OPEN_DECK)
    await host.start()
    await owner.wait_for_deal()
    await owner.give_up()
    async with at_terminal(owner, server) as terminal:
        await terminal.see("L Last minute")
