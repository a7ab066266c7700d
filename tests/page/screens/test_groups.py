"""A group, from its making to its last member."""

import re

from playwright.async_api import expect

from tests.support.browser.clipboard import copied_by
from tests.support.browser.visitors import DESKTOP, button, check_screen, give_name, see, unfold
from tests.support.decks import secret_seed, winning_line
from tests.support.playing import play_all


async def test_a_group_is_made_joined_raced_in_and_left(server, arrive, open_page, console):
    console.allow("status of 403")
    owner = await arrive(server, "Mor")
    page = await open_page(f"{server.url}/boards/wins", player=owner, **DESKTOP)
    await page.get_by_role("link", name="Groups").click()
    await see(page, "You are not in a group yet")
    await check_screen(page)
    await page.get_by_role("textbox").fill("<i>Hytta</i>")
    await button(page, "Make the group").click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("<i>Hytta</i>")
    link = await copied_by(page, "Copy link")

    guest = await open_page(link)
    await button(guest, "Join the group").click()
    await give_name(guest, "ليلى")
    await button(guest, "Race now").click()
    await see(guest, "You · Host")
    code = guest.url.rsplit("/", 1)[1]
    await button(page, "Race now").click()
    await expect(page.locator(".members li")).to_have_count(2)
    assert page.url == guest.url
    await page.goto("about:blank")

    await owner.join(code)
    await button(guest, "Start the race").click()
    await owner.wait_for_deal()
    await play_all(owner, winning_line(secret_seed(server, code)))
    token = (await (await guest.request.get(f"{server.url}/api/me")).json())["player"]["token"]
    await guest.goto("about:blank")
    returned = await arrive(server, token=token)
    await returned.wait_for_deal()
    await returned.give_up()

    await page.goto(link)
    week = page.get_by_role("region", name="This week").get_by_role("listitem")
    await expect(week).to_have_text([re.compile(r"Mor.*2 pts.*1\swin"), re.compile("ليلى")])
    await unfold(page, "Past races")
    await expect(page.get_by_role("link", name="Mor won")).to_be_visible()
    await check_screen(page)
    await guest.goto(link)
    await button(guest, "Invite").click()
    await expect(guest.get_by_role("dialog")).to_contain_text(link)
    await button(guest, "Copy link").click()
    await expect(guest.get_by_role("dialog").get_by_role("alert")).to_have_text("Copied")
    await button(guest, "Close").click()
    await expect(button(guest, "Race now")).to_be_visible()
    # A hidden tab does not refresh, so only the press can tell this one of the removal.
    await guest.evaluate("void Object.defineProperty(document, 'hidden', {value: true})")
    await page.get_by_role("link", name="Manage the group").click()
    await page.get_by_role("button", name="Options for").click()
    await button(page, "Remove").click()
    await button(page.get_by_role("dialog", name="Remove this member?"), "Remove").click()
    await page.get_by_role("link", name="<i>Hytta</i>").click()
    await expect(week).to_have_count(1)
    await button(guest, "Race now").click()
    await see(guest, "The owner has removed you")
    await guest.goto(link)
    await see(guest, "The owner has removed you")

    await page.get_by_role("link", name="Manage the group").click()
    await page.get_by_role("textbox").fill("Hytta")
    await page.keyboard.press("Enter")
    await page.get_by_role("link", name="Hytta", exact=True).click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("Hytta")
    await button(page, "Leave the group").click()
    await see(page, "You are the last member")
    await button(page.get_by_role("dialog"), "Leave the group").click()
    await see(page, "You are not in a group yet")


async def test_a_new_screen_never_takes_the_focus_from_whoever_is_already_typing(
    server, arrive, open_page
):
    page = await open_page(f"{server.url}/boards/wins", player=await arrive(server), **DESKTOP)
    await page.evaluate("""() => new MutationObserver((_, observer) => {
        const field = document.querySelector(".naming input");
        if (!field) return;
        observer.disconnect();
        field.focus();
        requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(() => {
            window.keptFocus = document.activeElement === field;
        })));
    }).observe(document.body, { childList: true, subtree: true })""")
    await page.get_by_role("link", name="Groups").click()
    await page.wait_for_function("() => 'keptFocus' in window")
    assert await page.evaluate("keptFocus")
