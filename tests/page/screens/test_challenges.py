"""Challenges, for a link and for a group."""

import re

from playwright.async_api import expect

from tests.support.browser.clipboard import copied_by
from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import (
    SMALL_PHONE,
    button,
    check_screen,
    give_name,
    give_up,
    see,
    unfold,
)
from tests.support.challenges import take
from tests.support.decks import secret_seed, winning_line
from tests.support.playing import play_all
from tests.support.servers import TODAY


def rows(page):
    return page.get_by_role("region", name="Standings").get_by_role("listitem")


def lanes(page):
    return page.locator(".rivals .lane")


def until_up(line, cards):
    return line[: 1 + [n for n, move in enumerate(line) if move.endswith(">F")][cards - 1]]


async def put_up_and_stop(server, page, cards):
    hands = Hands(page)
    await hands.wait_for_deal()
    line = winning_line(secret_seed(server, page.url.split("/")[-1]))
    await hands.play_line(until_up(line, cards), by=hands.type)
    await give_up(page)
    await page.wait_for_url("**/c/*")


async def test_three_take_a_challenge_at_different_times_and_one_challenges_back(
    start_server, open_page, console
):
    console.allow_outage()
    server = start_server()
    ada = await open_page(server.url, **SMALL_PHONE)
    await button(ada, "Challenge friends").click()
    await give_name(ada, "Ada")
    await expect(button(ada, "Share")).to_have_class(re.compile("primary"))
    await check_screen(ada)
    link = (await copied_by(ada, "Share")).split()[-1]
    await expect(button(ada, "Play")).to_have_class(re.compile("primary"))
    await button(ada, "Play").click()
    await put_up_and_stop(server, ada, 2)
    await see(ada, "Your result: 2 cards")
    await expect(ada.get_by_text("You win!")).to_have_count(0)

    server.stop()
    server.start()
    bo = await open_page(link, **SMALL_PHONE)
    await expect(rows(bo)).to_have_text([re.compile(r"1st.*Ada.*2\scards")])
    await expect(bo.get_by_role("link", name="Watch")).to_have_count(0)
    await check_screen(bo)
    await button(bo, "Play").click()
    await give_name(bo, "Bo")
    await expect(lanes(bo).filter(has_text="Ada").locator(".lane-count")).to_have_text("2")
    await check_screen(bo)
    await expect(rows(ada).last).to_contain_text(re.compile("Bo.*Playing"))
    await bo.goto(link)
    await button(bo, "Back to your game").click()
    await put_up_and_stop(server, bo, 3)
    await see(bo, "You are in the lead")

    server.stop()
    server.start()
    cy = await open_page(link, **SMALL_PHONE)
    await button(cy, "Play").click()
    await give_name(cy, "Cy")
    await expect(lanes(cy)).to_have_count(3)
    await put_up_and_stop(server, cy, 1)
    table = [r"1st.*Bo.*3\scards", r"2nd.*Ada.*2\scards", r"3rd.*Cy.*1\scard"]
    for page in (ada, bo, cy):
        await expect(rows(page)).to_have_text([*map(re.compile, table)])
    await unfold(ada, "You and the others")
    await see(ada, re.compile("You 0, .Bo. 1"))
    await see(ada, re.compile("You 1, .Cy. 0"))
    await check_screen(ada)
    assert re.search(".*".join(table), await copied_by(cy, "Share"), re.DOTALL)

    # The deal is still secret from others, so it can be practised but not passed on.
    await cy.get_by_role("link", name=re.compile("Watch .Bo. play")).click()
    await expect(button(cy, "Practise this deal")).to_be_visible()
    await expect(cy.locator("a[href^='/ghost']")).to_have_count(0)
    await check_screen(cy)
    await button(cy, "Practise this deal").click()
    await Hands(cy).wait_for_deal()
    await give_up(cy)
    await cy.get_by_role("link", name="To the challenge").click()
    await expect(rows(cy)).to_have_count(3)

    await ada.goto(server.url)
    await ada.get_by_role("link", name=re.compile("Bo. beat you by 1 card")).click()
    await button(ada, "Challenge back").click()
    await see(ada, re.compile("Still to play: .*Bo.*Cy"))
    assert ada.url != link
    await check_screen(ada)
    await bo.goto(server.url)
    await bo.get_by_role("link", name=re.compile("Ada. challenges you")).click()
    await button(cy, "To the next challenge").click()
    for page in (bo, cy):
        await expect(page).to_have_url(ada.url)
        await expect(button(page, "Play")).to_be_visible()


async def test_a_group_has_its_own_challenges_and_runs_beside_its_members_in_the_daily(
    start_server, arrive, open_page
):
    server = start_server(timezone=TODAY)  # Where no other test's players fill the daily's board.
    owner, mate = await arrive(server, "Dagny"), await arrive(server, "Eilif")
    group = await owner.api.create_group("Cousins")
    await mate.api.join_group(group.id)
    page = await open_page(f"{server.url}/g/{group.id}", player=owner, **SMALL_PHONE)
    await button(page, "Challenge the group").click()
    await see(page, re.compile("Still to play: .*Eilif"))
    link = page.url
    await take(mate, link.split("/")[-1], [], cards=0)

    stranger = await open_page(link)
    await see(stranger, "members can play this challenge")
    await expect(button(stranger, "Play")).to_have_count(0)
    await stranger.goto(f"{server.url}/races/{mate.race_id}")
    await see(stranger, "This deal is a challenge")
    await stranger.goto(link)

    await mate.play_daily()
    await play_all(mate, until_up(winning_line(secret_seed(server, mate.room.code)), 1))
    await mate.give_up()
    await page.goto(f"{server.url}/daily")
    await see(page, "Eilif")
    await page.get_by_role("button", name="Play today").click()
    await expect(lanes(page).filter(has_text="Eilif").locator(".lane-count")).to_have_text("1")
    await give_up(page)
    await see(page, "Share result")

    await page.goto(f"{server.url}/g/{group.id}")
    await unfold(page, "Today\u2019s deal")
    shared = await copied_by(page, "Share the standings")
    assert re.search(r"1st .Eilif.: 1 card\n", shared)
    assert group.id not in shared
    await check_screen(page)
    await page.get_by_role("link", name="Your challenge").click()
    await button(page, "Close the challenge").click()
    await button(page.get_by_role("dialog"), "Close the challenge").click()
    await see(stranger, "it is too late")
    await stranger.get_by_role("link", name="Watch").click()
    await expect(stranger.locator(".table-top")).to_be_visible()
