from playwright.async_api import expect

from kabal_protocol import Game, deal
from tests.support.browser.table_hands import Hands, as_drawn
from tests.support.browser.visitors import (
    DESKTOP,
    button,
    check_counting,
    check_screen,
    give_name,
    open_choices,
    see,
)
from tests.support.decks import winning_line
from tests.support.playing import play_all

SEED = "sofa 9"


async def test_two_browsers_and_a_program_race_from_link_to_rematch(server, open_page, arrive):
    deck, line = deal(SEED), winning_line(SEED)
    desk = await open_page(server.url, **DESKTOP)
    await button(desk, "Race friends").click()
    await give_name(desk, "Ada")
    await open_choices(desk, more=True)
    await desk.get_by_role("radio", name="Own deck").check()
    await desk.get_by_role("textbox").fill(", ".join(deck).lower().replace("t", "10"))
    await button(desk, "Use this deck").click()
    link = await desk.locator(".room-link").text_content()

    phone = await open_page(link)
    await see(phone, "Ada invites you")
    await give_name(phone, "Bo")
    await check_counting(phone, "Friendly", "a pasted deck")
    program = await arrive(server, "Cy")
    await program.join(link)
    await see(desk, "Cy")
    await button(desk, "Start the race").click()

    fingers, keys = Hands(phone), Hands(desk)
    await fingers.wait_for_deal()
    assert await fingers.read() == as_drawn(Game(deck))
    await program.wait_for_deal()
    await play_all(program, line[:60])
    cards_up = str(Game(deck, line[:60]).most_up)
    for page in (phone, desk):
        await expect(page.locator(".lane.leading")).to_contain_text(f"Cy{cards_up}")

    await fingers.play_line(line)
    await expect(desk.get_by_role("log")).to_contain_text("Bo is done in")
    await keys.play_line(line, by=keys.type)
    await program.wait_until(lambda: program.room.race.seats[0].finish)
    await program.give_up()
    results = await program.wait_for_results()
    assert [(r.name, r.won) for r in results] == [("Bo", True), ("Ada", True), ("Cy", False)]

    await see(phone, "You win!")
    await see(phone, "Your first win!")
    await expect(desk.get_by_role("heading", level=1)).to_contain_text("Bo")
    await expect(desk.get_by_text("Your first win!")).to_have_count(0)
    for page in (phone, desk):
        await expect(page.locator(".placings bdi")).to_have_text(["Bo", "Ada", "Cy"])
        await button(page, "Rematch").click()
    await see(phone, "Waiting for \u2068Cy")
    await check_screen(phone)
    await program.rematch()
    await program.wait_for_deal()
    for hands in (fingers, keys):
        await hands.wait_for_deal()
        assert await hands.read() == as_drawn(program.view) != as_drawn(Game(deck))
