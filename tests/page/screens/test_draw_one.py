"""Draw one is chosen once, and every later game and screen follows it."""

from playwright.async_api import expect

from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import SMALL_PHONE, button, check_screen, see


async def test_a_challenge_of_draw_one_is_played_and_remembered(start_server, arrive, open_page):
    server = start_server()
    ada = await arrive(server, "Ada")
    group = await ada.api.create_group("Sofa")
    page = await open_page(f"{server.url}/g/{group.id}", player=ada, **SMALL_PHONE)
    await button(page, "Choose rules first").click()
    await page.get_by_label("Draw one").check()
    await page.get_by_label("1 week").check()
    await check_screen(page)
    await button(page, "Make the challenge").click()
    await page.wait_for_url("**/c/*")
    await see(page, "Draw\N{NO-BREAK SPACE}one")
    challenge = await ada.api.challenge(page.url)
    assert (challenge.rules.draw, round((challenge.closes_at - ada.now()) / 3_600_000)) == (1, 168)

    await button(page, "Play").click()
    hands, waste = Hands(page), page.locator("[data-card][data-pile=waste]")
    await hands.wait_for_deal()
    await expect(page.locator(".clock").get_by_text("Draw one")).to_be_in_viewport(ratio=1)
    for _ in range(2):
        await hands.tap("d")
    await expect(waste).to_have_count(2)
    await waste.evaluate_all(
        "cards => Promise.all(cards.flatMap(c => c.getAnimations()).map(a => a.finished))"
    )
    assert len({(await card.bounding_box())["x"] for card in await waste.all()}) == 1

    await page.goto(f"{server.url}/learn")
    await hands.wait_for_deal()
    for card in ("AH", "2H", "AS", "6H", "7S", "KS"):
        await hands.tap(card)
    await see(page, "you get one more card")
    for card in ["d", "QH", "d", "d", "d", "AD"]:
        await hands.tap(card)
    await see(page, "draw through the stock")

    await page.goto(f"{server.url}/boards")
    async with page.expect_request("**/api/leaderboards/fastest?draw=1*"):
        await page.get_by_role("link", name="Fastest").click()
    await see(page, "Draw\N{NO-BREAK SPACE}one")
    await page.get_by_text("More choices").click()
    async with page.expect_request("**/api/leaderboards/fastest?limit=*"):
        await page.get_by_label("Draw three").check()
    await check_screen(page)

    await page.goto(f"{server.url}/g/{group.id}")
    await button(page, "Race now").click()
    await expect(page.locator(".rules-line")).to_contain_text("Draw one")
