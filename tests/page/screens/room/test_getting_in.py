from playwright.async_api import expect

from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import (
    DESKTOP,
    LAN_HOST,
    SMALL_PHONE,
    button,
    check_screen,
    give_name,
    open_choices,
    see,
)
from tests.support.decks import OPEN_DECK
from tests.support.servers import eventually


async def test_on_plain_http_a_link_can_be_copied_and_a_race_played(server, open_page):
    address = f"http://{LAN_HOST}:{server.port}"
    page = await open_page(address, **SMALL_PHONE)
    assert await page.evaluate("!isSecureContext && !navigator.clipboard")
    await check_screen(page)
    await button(page, "Race friends").click()
    await check_screen(page)
    await give_name(page, "Ada")
    await see(page, "Anyone on this Wi-Fi can open the link")
    for level in ("Beginner", "Regular", "Expert"):
        await button(page, "Add a bot").click()
        await button(page, level).click()
    await expect(page.locator(".members .tag")).to_have_text(["bot"] * 3)
    await page.locator(".poster img").evaluate("picture => picture.decode()")
    await check_screen(page)

    await button(page, "Share").click()
    await see(page, "Copied")
    await button(page, "Copy link").click()
    await open_choices(page, more=True)
    await page.get_by_role("radio", name="Seed").check()
    await page.get_by_role("textbox").press("ControlOrMeta+v")
    await expect(page.get_by_role("textbox")).to_have_value(page.url)
    assert page.url.startswith(f"{address}/r/")
    await button(page, "Use this seed").click()

    await button(page, "Start the race").click()
    await Hands(page).wait_for_deal()
    await Hands(page).tap("d")
    await expect(page.locator(".lane.mine")).to_contain_text("1 move")
    await expect(page.locator(".lane:not(.mine) .tag")).to_have_text(["bot"] * 2)
    await check_screen(page)


async def test_a_wrong_code_says_so_and_the_right_one_is_read_however_it_is_typed(
    server, open_page, arrive
):
    code = await (await arrive(server, "Ada")).create_room()
    page = await open_page(f"{server.url}/r/ZZZZZZ")
    await see(page, "No room has that code")
    await check_screen(page)
    await page.get_by_label("Room code").fill(f" {code[:3].lower()}-{code[3:]} ")
    await button(page, "Join").click()
    await see(page, "Ada invites you")
    await give_name(page, "  ")
    await see(page, "Type a name")
    await check_screen(page)
    await give_name(page, "Bo")
    await see(page, "The host starts the race")

    await page.goto(f"{server.url}/r/%3F%20nonsense")
    await see(page, "No room has that code")
    await page.get_by_role("link", name="To the front page").click()
    await page.get_by_role("link", name=f"Back to room {code}").click()
    await expect(page.locator(".members bdi")).to_have_text(["Ada", "Bo"])


async def test_a_name_with_markup_stays_text(server, open_page, arrive):
    name = "<img src=x>{count}$&"
    host = await arrive(server, name)
    await host.create_room(deck=OPEN_DECK)
    page = await open_page(host.link, **DESKTOP)
    await expect(page.get_by_role("heading")).to_have_text(f"{name} invites you to a race")
    await give_name(page, "<b>Bo</b>")
    await expect(page.locator(".members bdi")).to_have_text([name, "<b>Bo</b>"])
    await host.start()
    await host.wait_for_deal()
    await host.play("AC>F")
    await host.react("🔥")
    await expect(page.get_by_role("log")).to_contain_text(f"{name}: 🔥")
    await expect(page.locator(".lane.leading bdi")).to_have_text(name)
    await expect(page.locator("img")).to_have_count(0)


async def test_a_name_is_asked_once_and_again_only_when_the_server_has_forgotten_it(
    server, open_page
):
    page = await open_page(server.url)
    await button(page, "Race friends").click()
    await expect(page.get_by_label("Your name")).to_be_focused()
    await give_name(page, "Ada")
    await see(page, "You · Host")
    await eventually(page.context.cookies, "the cookie")

    await page.evaluate("localStorage.clear()")
    await page.reload()
    await see(page, "You · Host")

    await page.evaluate("""localStorage.setItem("kabal/1/player",
        JSON.stringify({player: "gone", name: "Ada", token: "unknown"}))""")
    await page.reload()
    await expect(page.get_by_label("Your name")).to_be_focused()
    await give_name(page, "Bo")
    await expect(page.locator(".members bdi")).to_have_text(["Ada", "Bo"])


async def test_the_browser_chooses_language_and_look_until_the_player_does(server, open_page):
    page = await open_page(server.url, **SMALL_PHONE | {"locale": "nn-NO", "color_scheme": "dark"})
    root = page.locator("html")
    await see(page, "Spill mot venner")
    await expect(root).to_have_attribute("lang", "nb")
    await expect(root).to_have_attribute("data-theme", "dark")
    await check_screen(page)

    await button(page, "Innstillinger").click()
    await check_screen(page)
    await page.get_by_role("radio", name="Lyst").check()
    await page.get_by_role("radio", name="English").check()
    await page.get_by_label("Four-colour deck").check()
    await page.reload()
    await see(page, "Race friends")
    await expect(root).to_have_attribute("data-theme", "light")
    await expect(page.locator(".card-face").first).to_have_attribute("data-colours", "four")


def test_the_manifest_names_icons_that_are_served(server, chromium_program):
    icons = server.json("/manifest.webmanifest")["icons"]
    assert icons
    for icon in icons:
        assert server.fetch(icon["src"])[1]["Content-Type"].startswith(icon["type"])


async def test_the_way_back_fits_a_small_phone_behind_an_invitation(server, open_page, arrive):
    host = await arrive(server, "Ada")
    await host.create_room()
    page = await open_page(host.link, **SMALL_PHONE)
    await button(page, "I have played here before").click()
    await expect(button(page, "Sign in")).to_be_in_viewport(ratio=1)
