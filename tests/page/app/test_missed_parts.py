"""A page that is not kept, as on plain http://, needs one of its parts while the link is down."""

import pytest_asyncio
from playwright.async_api import expect

from tests.support.browser.visitors import button, see


@pytest_asyncio.fixture(loop_scope="session")
async def cut_off(proxy, open_page):
    page = await open_page(proxy.url)
    await page.wait_for_function("() => /ticket/.test(localStorage['kabal/1/practice-stock'])")
    proxy.cut(stay_down=True)
    return page


async def test_a_dialog_says_what_is_wrong_and_opens_once_the_server_is_back(proxy, cut_off):
    await button(cut_off, "Choose rules first").click()
    await see(cut_off, "No contact with the server")
    proxy.mend()
    await expect(cut_off.get_by_role("radio", name="Draw one")).to_be_visible()


async def test_a_screen_comes_by_itself_with_its_styles(proxy, cut_off):
    await cut_off.get_by_role("link", name="Leaderboards").click()
    await see(cut_off, "It will show up by itself")
    # A reload would leave the browser's error page, and no practice.
    await expect(button(cut_off, "Try again")).to_have_count(0)
    proxy.mend()
    await expect(cut_off.locator(".board-tabs")).to_have_css("display", "flex")
