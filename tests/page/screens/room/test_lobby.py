"""A lobby fits a phone, has one thing to press, and says only what is true."""

import asyncio
import re
import time

import pytest
from playwright.async_api import expect

from kabal_protocol.wire.shapes import Rules
from kabal_server.play import keys
from kabal_server.play.deals.pool import Pool
from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import (
    button,
    check_counting,
    check_screen,
    from_menu,
    give_name,
    give_up,
    open_choices,
    see,
    tap_made_at,
)


def main_action(page):
    return page.locator("main .primary")


def names(page):
    return page.locator(".members bdi")


@pytest.mark.parametrize("locale", ["en-GB", "nb-NO"])
async def test_a_lobby_of_two_needs_no_scrolling(server, open_page, locale):
    async def arrive_as(name, page):
        await page.locator("input[autocomplete=nickname]").fill(f"{name} {locale}")
        await page.keyboard.press("Enter")
        await page.locator(".lobby").wait_for()

    host = await open_page(f"{server.url}/r/ZZZZZZ", locale=locale)
    await main_action(host).click()
    await arrive_as("Ingeborg", host)
    await expect(main_action(host)).to_have_text(re.compile("Invite friends|Inviter venner"))
    guest = await open_page(host.url, locale=locale)
    await arrive_as("Torbjørn", guest)

    for page in (host, guest):
        await expect(names(page)).to_have_count(2)
        assert await page.evaluate("document.documentElement.scrollHeight") == 844
    await expect(main_action(host)).to_have_text(re.compile("Start"))
    await expect(host.locator(".invite")).to_contain_text("--lan")
    await expect(main_action(guest)).to_have_count(0)
    await expect(guest.locator("#page")).not_to_contain_text("--lan")


async def test_a_party_is_one_choice_and_the_host_looks_after_teams_and_names(
    server, open_page, arrive, dial
):
    host, bo = await arrive(server, "Ada"), await arrive(server, "Bo")
    code = await host.create_room()
    page = await open_page(host.link, player=host)
    await page.get_by_role("radio", name="Party").check()
    await see(page, re.compile(r"3\sraces\s· Draw\sone"))
    own = page.get_by_role("button", name=re.compile("^Ada: .* Change team"))
    await own.hover()
    box, touch = await own.bounding_box(), await page.context.new_cdp_session(page)
    spot, tapped = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), time.time()
    await tap_made_at(touch, *spot, tapped)
    await expect(own).to_contain_text("Blue Whales")
    await tap_made_at(touch, *spot, tapped + 0.2)
    await check_counting(page, "Friendly", "a party")
    await expect(own).to_contain_text("Blue Whales")
    await open_choices(page)
    await page.get_by_role("group", name="How many teams?").get_by_label("3").check()
    await button(page, "Close").click()
    await bo.join(code)
    for number in range(13):
        pupil = await dial(server, name=f"Pupil {number}", features=["draw_one"])
        await pupil.ask("join", code=code)
    await expect(page.locator(".team-sizes b")).to_have_text(["5"] * 3)
    await expect(names(page).first).to_have_text("Pupil 12")
    await expect(button(page, "Start the party")).to_be_in_viewport(ratio=1)
    await check_screen(page)

    def team_of_bo():
        return next(member.team for member in bo.room.members if member.player == bo.id)

    first = team_of_bo()
    move = page.get_by_role("button", name=re.compile("^Bo: .* Change team"))
    before = await move.get_attribute("aria-label")
    await move.click()
    await expect(move).not_to_have_attribute("aria-label", before)
    await page.keyboard.press("Enter")
    await bo.wait_until(lambda: team_of_bo() == (first + 1) % 3 + 1)

    await page.get_by_label("Made-up names for everyone").check()
    await expect(names(page).filter(has_text="Pupil")).to_have_count(0)
    await bo.wait_until(lambda: bo.room.made_up_names == "en")
    await page.get_by_label("Made-up names for everyone").hover()
    await page.get_by_label("Made-up names for everyone").uncheck()

    await button(page, "Start the party").click()
    await Hands(page).wait_for_deal()
    await from_menu(page, "Players")
    await button(page, "Replace the name Bo").click()
    await bo.wait_until(lambda: "Bo" not in [seat.name for seat in bo.room.race.seats])


async def test_whoever_starts_is_told_once_that_a_deal_is_being_found(
    run_site, open_page, arrive, monkeypatch
):
    monkeypatch.setattr(Pool, "refill", lambda pool: asyncio.Event().wait())
    host = await arrive(await run_site())
    await host.create_room()
    page = await open_page(host.link, player=host)
    await page.clock.install()
    await button(page, "Start the race").click()
    await see(page, "Finding a deal")
    await page.clock.run_for(2500)
    await expect(page.get_by_text("Finding a deal")).to_have_count(1)


async def test_everyone_sees_that_a_deal_is_being_found(run_site, open_page, arrive, monkeypatch):
    monkeypatch.setattr(Pool, "refill", lambda pool: asyncio.Event().wait())
    site = await run_site()
    host = await arrive(site)
    await host.create_room()
    page = await open_page(host.link, player=await arrive(site))
    await expect(names(page)).to_have_count(2)

    async def wait_for_the_pool(*asked):
        asking = asyncio.gather(*asked)
        await expect(page.locator(".action-bar")).to_contain_text("Finding a deal")
        await site.node.store.call("RPUSH", keys.pool("easy"), "t1")
        await asking
        await Hands(page).wait_for_deal()
        await host.wait_for_deal()
        assert not host.room.finding_deal
        await give_up(page)
        await host.give_up()
        await host.wait_for_results()

    await wait_for_the_pool(host.start_match(races=2))
    for vote in ("Next race", "Rematch"):
        await button(page, vote).click()
        await host.wait_until(lambda: host.room.members[1].wants_rematch)
        await wait_for_the_pool(host.rematch())


async def test_before_a_planned_match_the_lobby_counts_down_and_nobody_is_told_to_start(
    server, open_page, arrive
):
    ada, bo = await arrive(server, "Ada"), await arrive(server, "Bo")
    group = (await ada.api.create_group("Choir")).id
    await bo.api.join_group(group)
    await ada.api.schedule_match(group, ada.now() + 10 * 60_000, races=3, rules=Rules(draw=1))
    pages = []
    for player in (ada, bo):
        pages.append(page := await open_page(f"{server.url}/g/{group}", player=player))
        await button(page, "Race now").click()
        await page.wait_for_url("**/r/*")
    for page in pages:
        await expect(names(page)).to_have_count(2)
        await expect(page.get_by_role("timer")).to_be_in_viewport()
        await see(page, "It starts by itself")
        await expect(page.locator("#page")).not_to_contain_text("The host starts")
        await expect(main_action(page)).to_have_count(0)
    await see(page, "A match of 3 races")
    await see(page, "Draw one")

    await button(pages[0], "Race while we wait").click()
    for page in pages:
        await Hands(page).wait_for_deal()
        await give_up(page)
    await expect(page.get_by_role("timer")).to_contain_text("The next match starts in")
    await expect(page.get_by_role("timer")).to_be_in_viewport()


async def test_a_locked_rooms_link_says_so_before_it_asks_for_a_name(server, open_page, arrive):
    host = await arrive(server, "Ada")
    await host.create_room()
    await host.lock()
    page = await open_page(host.link)
    await see(page, "The host has locked this room")
    await expect(page.get_by_label("Your name")).to_have_count(0)
    await check_screen(page)

    await host.lock(False)
    await host.start()
    await button(page, "Try again").click()
    await give_name(page, "Bo")
    await Hands(page).wait_for_deal()
