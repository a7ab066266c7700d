"""At an address that lasts for one run, the page offers nothing that needs it tomorrow."""

import pytest
from playwright.async_api import expect

from tests.support.browser.visitors import see
from tests.support.operating import secret_from

TOMORROW_MS = 24 * 60 * 60 * 1000


@pytest.mark.parametrize("share", [False, True])
async def test_only_a_lasting_address_goes_into_a_calendar_a_chat_or_a_drawer(
    open_site, open_page, share
):
    site = await open_site(share=share)
    [ada] = await site.people("Ada")
    group = (await ada.api.create_group("Sofa")).id
    await ada.api.schedule_match(group, site.node.store.now() + TOMORROW_MS)
    page = await open_page(f"{site.url}/", player=ada)
    secret = {"secret": await secret_from(site, "operator")}
    assert (await page.request.post(f"{site.url}/api/operator/devices", data=secret)).ok

    for path, landmark, offer in (
        ("/me", "Your name", "Personal link"),
        (f"/g/{group}", "Sofa", "Add to calendar"),
        ("/operator", "Playing now", "News in a chat"),
    ):
        await page.goto(site.url + path, wait_until="networkidle")
        await see(page, landmark)
        await expect(page.get_by_text(offer, exact=True)).to_have_count(0 if share else 1)
