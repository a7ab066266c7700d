"""What people type or paste on the page."""

from playwright.async_api import expect

from kabal_protocol import deal
from kabal_protocol.deals import commitment_to
from tests.support.browser.visitors import SMALL_PHONE, button, check_screen, see
from tests.support.deck_formats import stock_first

DECK = deal("pasted")


async def test_a_norwegian_host_is_told_what_is_wrong_in_norwegian(server, open_page, arrive):
    ada, guest = await arrive(server, "Ada"), await arrive(server, "Bo")
    await guest.join(await ada.create_room())
    phone = SMALL_PHONE | {"locale": "nb-NO"}
    page = await open_page(f"{ada.link}).", player=ada, **phone)
    await page.locator(".rules-line button").first.click()
    await page.get_by_text("Flere valg").click()
    await page.get_by_role("radio", name="Egne kort").check()
    assert page.url == guest.link

    twice = f"Kort nr. 2: {DECK[0]} er med to ganger. {DECK[1]} mangler."
    await page.get_by_role("textbox").fill(" ".join([DECK[0], DECK[0], *DECK[2:]]))
    await button(page, "Bruk disse kortene").click()
    await expect(page.get_by_role("alert")).to_have_text(twice)
    await page.get_by_role("textbox").fill(stock_first(DECK))
    await button(page, "Bruk disse kortene").click()
    await expect(page.get_by_role("alert")).to_contain_text("en annen rekkefølge")
    await check_screen(page)

    await page.get_by_role("radio", name="Kodeord").check()
    await page.get_by_role("textbox").fill("sunday \u200b")
    await button(page, "Bruk dette kodeordet").click()
    await guest.wait_until(lambda: guest.room.deal == "seed")
    await button(page, "Start løpet").click()
    await guest.wait_for_deal()
    assert guest.room.race.commitment == commitment_to("sunday")


async def test_a_long_name_is_told_the_limit_and_a_day_is_read_as_written(
    server, open_page, arrive, console
):
    host = await arrive(server)
    await host.create_room()
    page = await open_page(f"{host.link}.")
    await page.get_by_label("Your name").fill("x" * 25)
    await page.keyboard.press("Enter")
    await see(page, "Use at most 24 characters.")

    await page.goto(f"{server.url}/daily/24.12.2024")
    await see(page, "24 December 2024")
    console.allow("status of 404")
    await page.goto(f"{server.url}/daily/soon")
    await see(page, "That is not a day.")
