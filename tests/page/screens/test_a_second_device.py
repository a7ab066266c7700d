"""A page that stays open is told what has become of its player."""

import json

from playwright.async_api import expect

from tests.support.browser.visitors import SMALL_PHONE, button, check_screen, see
from tests.support.operating import as_operator


async def wake(page):
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


async def test_a_rename_a_ban_and_a_deletion_are_told_and_the_data_stays_theirs(
    server, arrive, open_page, console
):
    console.allow("status of 40[13]")
    ada = await arrive(server, "Ada")
    code = await ada.create_room()
    tablet = await open_page(server.url, player=ada)
    await see(tablet, "Hi, ")
    await ada.api.rename("Adele")
    await wake(tablet)
    await see(tablet, "Your name is now \u2068Adele")

    phone = await open_page(f"{server.url}/r/{code}", player=ada, **SMALL_PHONE)
    await ada.wait_until(lambda: ada.room is None)
    async with as_operator(server) as floors:
        await floors.admin.moderation.ban("", ada.id, banned=True)
    await see(phone, "has banned you")
    await check_screen(phone)
    await button(tablet, "Race friends").click()
    await see(tablet, "has banned you")

    await phone.reload()
    async with phone.expect_download() as download:
        await phone.get_by_role("link", name="Download my data").click()
    assert json.loads((await (await download.value).path()).read_text())["page"]["name"] == "Adele"
    await button(phone, "Delete my data").click()
    await button(phone, "Delete for good").click()
    await see(phone, "Your data has been deleted")
    await wake(tablet)
    await see(tablet, "your player has been deleted")
    await expect(tablet.get_by_text("has banned you")).to_have_count(0)
