"""A rival at any hour, on a small phone."""

from functools import partial

from playwright.async_api import expect

from tests.support.browser.visitors import (
    SMALL_PHONE,
    button,
    check_counting,
    check_screen,
    give_up,
    play_alone,
    see,
)
from tests.support.recorded_wins import SEEDS, record_wins, stock
from tests.support.servers import eventually

# A busy machine can miss a short countdown, so the page keeps what it said.
KEEP_COUNTDOWNS = """new MutationObserver(() => {
    window.said = document.querySelector(".countdown")?.textContent ?? window.said;
}).observe(document.body, {childList: true, subtree: true})"""


async def countdown_said(page, words):
    await eventually(partial(page.evaluate, "words => window.said?.includes(words)", words), words)


async def test_one_tap_brings_a_ghost_and_the_next_a_bot_and_runs_can_be_kept_out(
    start_server, arrive, open_page, console
):
    server = start_server(countdown_seconds=1)
    ada, bo = await arrive(server, "Ada"), await arrive(server, "<b>Bo")
    await record_wins(server, ada, SEEDS[:1])
    await record_wins(server, bo, SEEDS[1:2])
    stock(server, SEEDS[2])
    page = await open_page(server.url, player=ada, **SMALL_PHONE)
    await page.evaluate(KEEP_COUNTDOWNS)
    await play_alone(page, "A rival")
    await countdown_said(page, "You race <b>Bo\u2019s ghost")
    await expect(page.locator(".countdown")).to_have_count(0)
    await give_up(page)
    await check_counting(page, "Friendly", "on no leaderboard")
    await check_screen(page)
    name = page.locator(".placings bdi").first
    assert await name.evaluate("name => name.scrollWidth <= name.clientWidth")
    server.fetch("/api/me", method="DELETE", token=bo.token)
    await expect(page.get_by_role("heading", level=1)).to_have_text("A former player wins")
    await expect(name).to_have_text("A former player")

    # The review is one tap away, and comes by itself when a lost connection is back.
    console.allow("Failed to load resource")
    await page.route("**/api/races/*", lambda route: route.abort())
    await page.get_by_role("link", name="Review").click()
    await see(page, "Cannot show this right now")
    await page.unroute("**/api/races/*")
    await expect(page.get_by_role("columnheader", name="Winner")).to_be_visible()
    await page.go_back()
    await button(page, "Next rival").click()
    await countdown_said(page, "a bot that plays at your pace")

    await page.goto(f"{server.url}/me")
    await page.get_by_label("Let others race my ghost").uncheck()
    await see(page, "Saved")
    assert await ada.api.offers_runs() is False
    await page.reload()
    await expect(page.get_by_label("Let others race my ghost")).not_to_be_checked()
    await check_screen(page)
