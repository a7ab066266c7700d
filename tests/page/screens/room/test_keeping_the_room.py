"""What the host chooses is what happens, and the room loses nobody."""

from playwright.async_api import expect

from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import (
    SMALL_PHONE,
    button,
    check_screen,
    from_menu,
    give_up,
    open_choices,
    open_more,
    play_alone,
    see,
)
from tests.support.decks import OPEN_DECK
from tests.support.playing import reason_for
from tests.support.proxy import Proxy


async def test_quick_taps_all_hold_and_only_the_cards_that_are_shown_are_dealt(
    server, open_page, arrive, exits
):
    host, guest = await arrive(server), await arrive(server)
    code = await host.create_room()
    await guest.join(code)
    slow = exits.enter_context(Proxy(server.port))
    page = await open_page(f"{slow.url}/r/{code}", player=host, **SMALL_PHONE)
    await open_choices(page)
    await expect(page.get_by_role("radio", name="Seed")).to_have_count(0)

    slow.delay = 0.4
    await page.get_by_role("radio", name="Hard").click()
    await page.get_by_role("radio", name="5 min").click()
    await guest.wait_until(lambda: guest.room.rules.time_limit == 300)
    assert guest.room.rules.difficulty == "hard"
    slow.delay = 0

    # Scrolling can bring it under the last tap, where it rests a moment. The click then waits.
    await page.get_by_text("More choices").hover()
    await page.get_by_text("More choices").click()
    await page.get_by_role("radio", name="Seed").check()
    await page.get_by_role("textbox").fill("kabal")
    await button(page, "Use this seed").click()
    await guest.wait_until(lambda: guest.room.deal == "seed")
    await expect(page.locator(".rules-line")).to_contain_text("Seed")
    await open_choices(page)
    await page.get_by_role("radio", name="Own deck").check()
    await guest.wait_until(lambda: guest.room.deal == "fresh")
    await button(page, "Use this deck").click()
    await expect(page.get_by_role("alert")).to_contain_text("Paste your deck first")

    spoilt = " ".join(["AC", "AC", *OPEN_DECK[2:]])
    await page.get_by_role("textbox").fill(spoilt)
    await page.keyboard.press("Escape")
    await expect(page.locator(".rules-line")).to_contain_text("Hard")
    await open_choices(page, more=True)
    await page.get_by_role("radio", name="Own deck").check()
    await expect(page.get_by_role("textbox")).to_have_value(spoilt)
    await button(page, "Use this deck").click()
    await expect(page.get_by_role("alert")).to_contain_text("twice")
    await expect(page.get_by_role("alert")).to_be_in_viewport()
    await check_screen(page)
    await page.get_by_role("textbox").fill(" ".join(OPEN_DECK))
    await button(page, "Use this deck").click()
    await button(page, "Start the race").click()
    await guest.wait_for_deal()
    assert guest.room.race.unranked == "pasted_deck"


async def test_the_host_locks_removes_lets_back_in_and_hands_over(server, open_page, arrive):
    host, bo, cy = [await arrive(server, name) for name in ("Ada", "Bo", "Cy")]
    code = await host.create_room()
    await bo.join(code)
    page = await open_page(host.link, player=host, **SMALL_PHONE)
    await button(page, "Menu").click()
    await page.get_by_label("Lock the room").click()
    await button(page, "Close").click()
    await see(page, "The room is locked")
    assert await reason_for(cy.join(code)) == "room_locked"

    await button(page, "Options for Bo").click()
    await check_screen(page)
    await button(page, "Remove Bo").click()
    await button(page.get_by_role("dialog", name="Remove Bo?"), "Remove Bo").click()
    await page.get_by_text("Removed players").click()
    await button(page, "Let back in: Bo").click()
    await expect(page.get_by_text("Removed players")).to_have_count(0)
    await bo.join(code)

    await button(page, "Start the race").click()
    await Hands(page).wait_for_deal()
    await from_menu(page, "Players")
    await button(page, "Options for Bo").click()
    await button(page, "Remove Bo").click()
    await button(page.get_by_role("dialog", name="Remove Bo?"), "Remove Bo").click()
    await see(page, "Removed after this race")
    await button(page, "Options for Bo").click()
    await button(page, "Let back in: Bo").click()
    await expect(page.get_by_text("Removed after this race")).to_have_count(0)
    await button(page, "Options for Bo").click()
    await button(page, "Make Bo the host").click()
    await bo.wait_until(lambda: bo.room.host == bo.id)


async def test_results_say_how_each_ended_and_a_reloaded_replay_is_still_in_the_room(
    server, open_page, arrive
):
    host, guest, me = [await arrive(server, name) for name in ("Ada", "Bo", "Cy")]
    code = await host.create_room(deck=OPEN_DECK, time_limit=2)
    for other in (guest, me):
        await other.join(code)
    await host.give_help(me.id, hints=True)
    await host.start()
    await guest.wait_for_deal()
    await guest.give_up()
    await host.wait_for_results()

    page = await open_page(host.link, player=me, **SMALL_PHONE)
    rows = page.locator(".placings li")
    told = (await open_more(page)).locator(".placings li")
    await expect(told).to_contain_text(["Out of time", "Gave up", "Out of time · Hints allowed"])
    await button(page, "Close").click()
    colour = await rows.last.locator(".avatar").get_attribute("class")
    await button(page, "Rematch").click()
    await host.wait_until(lambda: host.room.members[2].wants_rematch)
    await check_screen(page)
    await button(page, "Wait, I am not ready").click()
    await host.wait_until(lambda: not host.room.members[2].wants_rematch)

    await page.get_by_role("link", name="Replay").click()
    await expect(button(page, "Play")).to_be_visible()
    await page.reload()
    await see(page, "Back to the room")
    await expect(rows.last).to_contain_text("Hints\u00a0allowed")
    await expect(rows.last.locator(".avatar")).to_have_class(colour)
    await host.start()
    await Hands(page).wait_for_deal()


async def test_race_bots_deals_at_once_and_the_last_to_leave_is_asked(server, open_page, arrive):
    page = await open_page(server.url, player=await arrive(server))
    await page.evaluate("""() => new MutationObserver(() => {
        window.sawLobby ||= !!document.querySelector(".lobby");
    }).observe(document.body, {childList: true, subtree: true})""")
    await play_alone(page, "Bots")
    await Hands(page).wait_for_deal()
    assert await page.evaluate("window.sawLobby") is False
    await give_up(page)
    await expect(page.locator(".placings .tag")).to_have_text(["bot"] * 3)
    await button(page, "Leave").click()
    await button(page.get_by_role("dialog", name="Close the room?"), "Leave").click()
    await expect(button(page, "Race friends")).to_be_visible()
