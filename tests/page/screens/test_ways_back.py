"""At another address a browser knows nobody, and its player gets back in each of three ways."""

import re

from playwright.async_api import expect

from tests.support.browser.visitors import (
    LAN_HOST,
    SMALL_PHONE,
    button,
    check_screen,
    open_as_operator,
    open_the_log,
    see,
)
from tests.support.decks import secret_seed, winning_line
from tests.support.operating import as_operator
from tests.support.playing import play_all

BEFORE = "I have played here before"
BLANK = re.compile("viewBox=.0 0 1 1")


async def test_a_player_gets_their_streak_and_group_back_in_each_way(
    server, arrive, open_page, console
):
    console.allow("status of 40[34]")
    kari = await arrive(server, "Kari Returns")
    await kari.api.create_group("The Returners")
    await kari.play_daily()
    await play_all(kari, winning_line(secret_seed(server, kari.room.code)))
    await kari.wait_for_results()
    await kari.leave()
    assert (await kari.api.daily()).streak.current == 1
    elsewhere = server.url.replace("127.0.0.1", LAN_HOST)

    async def as_a_stranger():
        page = await open_page(f"{elsewhere}/me", **SMALL_PHONE)
        await button(page, "Choose a name").click()
        return page

    async def check_is_back(page):
        await page.get_by_role("link", name="Me: ").click()
        await expect(page.locator(".figures dd").last).to_have_text("1")
        await page.goto(f"{elsewhere}/groups")
        await see(page, "The Returners")

    old = await open_page(f"{server.url}/me", player=kari, **SMALL_PHONE)
    await button(old, "Show a code").click()
    code = await old.locator(".ways-back-code").inner_text()
    await expect(old.get_by_role("img", name="QR code")).not_to_have_attribute("src", BLANK)
    await check_screen(old)
    by_code = await as_a_stranger()
    await button(by_code, BEFORE).click()
    await by_code.get_by_label("Code or personal link").fill("2222-2222")
    await by_code.keyboard.press("Enter")
    await see(by_code, "is wrong, used or too old")
    await check_screen(by_code)
    await by_code.get_by_label("Code or personal link").fill(code.lower())
    await by_code.keyboard.press("Enter")
    await check_is_back(by_code)

    by_link = await as_a_stranger()
    await button(by_link, BEFORE).click()
    await by_link.get_by_label("Code or personal link").fill(await kari.api.make_link())
    await button(by_link, "Sign in").click()
    await check_is_back(by_link)

    asker = await as_a_stranger()
    await asker.get_by_label("Your name").fill("kari returns")
    await asker.keyboard.press("Enter")
    await see(asker, "has played here before. Is that you?")
    for step in ("Yes, that is me", "I have no code or link", "Ask for my player"):
        await button(asker, step).click()
    number = await asker.locator(".ways-back-code").inner_text()
    await asker.reload()
    await button(asker, "Choose a name").click()
    await see(asker, number)
    await check_screen(asker)
    operator = await open_as_operator(open_page, server, **SMALL_PHONE)
    request = operator.get_by_role("group", name=number)
    await expect(request).to_be_visible()
    await check_screen(operator)
    await asker.goto("about:blank")
    await button(request, "Say yes").click()
    await see(operator, "You said yes")
    await check_screen(operator)
    await asker.goto(f"{elsewhere}/me")
    await check_is_back(asker)

    await button(operator, "Take it back").click()
    await button(operator.get_by_role("dialog"), "Take it back").click()
    await open_the_log(operator)
    await see(operator, "Took back the way back")
    await asker.goto(elsewhere)
    await see(asker, "You were signed out")


async def test_other_devices_follow_a_new_name_a_merge_and_a_sign_out(
    server, arrive, open_page, console
):
    console.allow("status of 403")
    kept, other = await arrive(server, "Ola Kept"), await arrive(server, "Ola Other")
    page = await open_page(server.url, player=other)
    await expect(page.get_by_role("link", name="Ola Other")).to_be_visible()
    await other.api.rename("Ola Renamed")
    await page.reload()
    await expect(page.get_by_role("link", name="Ola Renamed")).to_be_visible()
    await page.goto(f"{server.url}/r/{await other.create_room()}")
    await see(page, "You · Host")

    operator = await open_as_operator(open_page, server, **SMALL_PHONE)
    await operator.get_by_label("Find a name").fill("Ola Kept")
    await operator.get_by_role("button", name="Ola Kept").click()
    await button(operator, "Merge with another player").click()
    await operator.get_by_role("dialog").get_by_label("Find a name").fill("Ola Ren")
    await operator.get_by_role("dialog").get_by_role("button", name="Ola Renamed").click()
    await check_screen(operator)
    await button(operator, "Merge for good").click()
    await see(operator, "The two are now")
    await expect(page.get_by_role("link", name="Ola Kept")).to_be_visible()
    await expect(button(page, "Start the race")).to_be_visible()

    idle = await open_page(server.url, player=other)
    await expect(idle.get_by_role("link", name="Ola Kept")).to_be_visible()
    await kept.api.sign_out_others()
    await see(page, "You were signed out")
    await idle.reload()
    await see(idle, "You were signed out")
    await expect(idle.get_by_role("link", name="Ola Kept")).to_have_count(0)


async def test_a_signed_out_device_that_taps_the_daily_is_refused_once(
    server, arrive, open_page, console
):
    console.allow("status of 401")
    player = await arrive(server)
    device = await player.api.redeem_link(await player.api.make_link())
    page = await open_page(f"{server.url}/daily", player=device)
    play, refusals = page.get_by_role("button", name="Play today"), []
    await expect(play).to_be_visible()
    page.on("websocket", lambda ws: ws.on("framereceived", refusals.append))
    await player.api.sign_out_others()
    await play.click()
    await expect(page.get_by_role("dialog")).to_contain_text("You were signed out")
    assert sum(b"bad_token" in frame for frame in refusals) == 1
    assert (await player.api.daily()).attempt.state == "none"


async def test_an_old_friend_needs_no_invitation_to_a_private_server(
    start_server, open_page, console
):
    console.allow("status of 403")
    server = start_server("--private")
    async with as_operator(server) as services:
        await services.players.create("Gunn")
        page = await open_page(server.url)
        await page.get_by_role("link", name=BEFORE).click()
        await button(page, "I have no code or link").click()
        await page.get_by_label("What were you called here?").fill("gunn")
        await button(page, "Ask for my player").click()
        number = await page.locator(".ways-back-code").inner_text()
        assert "Gunn" not in await page.content()
        await services.admin.way_back.approve("", number, None)
    await expect(page).to_have_url(f"{server.url}/")
    await expect(page.get_by_role("link", name="Gunn")).to_be_visible()
    await expect(page.get_by_text("This Kabal is private")).to_have_count(0)
