"""A group's history, its seasons and who gets in, on results that are made up."""

import re
from datetime import date, timedelta

import pytest_asyncio
from playwright.async_api import expect

from kabal_server.hosting.node import Node
from kabal_server.settings import Settings
from kabal_server.store.store import connected
from tests.support.browser.visitors import SMALL_PHONE, button, check_screen, give_name, see, unfold
from tests.support.office import in_order, play_daily, play_match
from tests.support.races import seat
from tests.support.sites import Site, zone_at_noon


@pytest_asyncio.fixture(loop_scope="session")
async def office(start_server, start_redis, arrive, exits):
    """A server, a way to give it results, and a group of Mor and Bo."""
    redis, zone = start_redis(), zone_at_noon()
    server = start_server(redis_url=redis.url, timezone=zone)
    store = await exits.enter_async_context(connected(redis.url, shards=4))
    node = Node(store, Settings(redis_url=redis.url, pool_size=0, timezone=zone))
    site = Site(node, server.url, None, exits)
    mor, bo = await arrive(server, "Mor"), await arrive(server, "<b>Bo</b>")
    group = (await mor.api.create_group("Hytta")).id
    await bo.api.join_group(group)
    return site, group, mor, bo


async def test_a_season_is_started_followed_and_won(office, open_page, console):
    console.allow("status of 400")
    site, group, mor, bo = office
    today = site.node.contests.daily.today()
    earlier = date(today.year, today.month, 1) - timedelta(10)
    await play_daily(site, earlier, in_order(bo, mor))
    await play_daily(site, today, in_order(mor, bo))
    await play_match(site, group, {mor.id: (52, 61), bo.id: (9, 70)})

    page = await open_page(f"{site.url}/g/{group}", player=mor, **SMALL_PHONE)
    await expect(page.get_by_role("heading", level=2)).to_have_text(["This week"])
    await unfold(page, "Seasons")
    await button(page, "Start a season").click()
    best, fold = page.get_by_role("spinbutton"), page.get_by_role("dialog").locator("summary")
    await fold.click()
    await best.fill("0")
    await fold.click()
    await button(page, "Start the season").click()
    await expect(best).to_be_focused()
    await best.clear()
    await page.get_by_label("Dates").check()
    await page.get_by_label("Last day").fill("2020-01-01")
    await button(page, "Start the season").click()
    await expect(page.get_by_role("alert").filter(has_text="cannot come before")).to_be_visible()
    await check_screen(page)
    await page.get_by_label("Month", exact=True).check()
    await button(page, "Earlier").click()
    await page.get_by_label("Start a new one when it ends").check()
    await button(page, "Start the season").click()
    await expect(page.locator(".season-champion")).to_contain_text(re.compile("Champion.*<b>Bo"))

    await page.get_by_role("link", name="Hytta").click()
    await expect(page.get_by_role("heading", level=2)).to_have_text([re.compile("[Mm]onth")])
    await see(page, re.compile(rf"1\D+\d\d\s{today:%b}t?\s{today.year}"))  # The British way.
    await expect(page.get_by_role("region", name="Roll of honour")).to_contain_text("<b>Bo</b>")
    await check_screen(page)
    await page.get_by_role("link", name="See the season").click()
    standings = page.get_by_role("region", name="Standings").get_by_role("listitem")
    await expect(standings).to_have_text([re.compile("Mor.*20 pts"), re.compile("Bo.*16 pts")])
    await expect(page.get_by_role("img", name=re.compile("Mor.* 20, .*Bo.* 16"))).to_be_visible()
    await expect(page.get_by_role("row", name="Bo").locator(".podium")).to_have_text(["8", "8"])
    await check_screen(page)
    await button(page, "Change the season").click()
    await button(page, "Delete the season").click()
    await button(page.get_by_role("dialog", name="Delete the season?"), "Delete the season").click()
    await expect(page.get_by_role("heading", level=2)).to_have_text(["This week"])

    own = await open_page(f"{site.url}/p/{bo.id}", player=bo, locale="nb-NO")
    await expect(own.get_by_role("region", name="Vunne sesonger")).to_contain_text("Hytta")
    await own.goto(f"{site.url}/g/{group}")
    # Bo has 9 cards up, and that score does not stand beside Mor's name.
    row = own.locator('.link-rows a[href^="/races/"]')
    await expect(row.locator("> b")).to_have_text([re.compile("Mor"), re.compile("1:01")])
    await unfold(own, "Æresliste")
    await own.get_by_role("region", name="Æresliste").get_by_role("link").click()
    async with own.expect_download() as download:
        await own.locator("a[download]").click()
    assert b"1;<b>Bo</b>;10;" in (await (await download.value).path()).read_bytes()


async def test_a_group_goes_back_in_time_and_its_owner_says_who_is_in(office, open_page):
    site, group, mor, bo = office
    today = site.node.contests.daily.today()
    yesterday = today - timedelta(1)
    await site.attempt(seat(bo, 52), yesterday)
    await site.attempt(seat(mor, 52))
    await site.node.store.call("DEL", f"kabal:{{groups}}:roster:{group}")  # As 1.0.0 left it.
    await site.attempt(seat(mor, 52), long_ago := today - timedelta(40))

    page = await open_page(f"{site.url}/boards/daily", player=mor, **SMALL_PHONE)
    field, names = page.locator("input[type=date]"), page.locator(".standings bdi")
    await expect(names).to_have_text(["Mor"])
    await field.fill(str(yesterday))
    await expect(names).to_have_text(["<b>Bo</b>"])
    await page.go_back()
    await expect(names).to_have_text(["Mor"])
    await expect(field).to_have_value(str(today))

    await page.goto(f"{site.url}/g/{group}")
    day = page.get_by_role("region").filter(has=button(page, "The day before"))
    week = page.get_by_role("region").filter(has=button(page, "The week before"))
    await unfold(page, "Today\u2019s deal")
    await button(page, "The day before").click()
    await expect(day.locator("bdi")).to_have_text(["<b>Bo</b>"])
    await button(page, "The week before").click()
    await page.get_by_label("Go to the week of").fill(str(long_ago))
    await expect(week.get_by_role("listitem")).to_have_text([re.compile(r"Mor.*1\spt")])
    await check_screen(page)

    await page.get_by_role("link", name="Manage the group").click()
    async with page.expect_response(lambda reply: reply.request.method == "PATCH"):
        await page.get_by_label("Ask me before anyone joins").click()
    await button(page, "Make a new link").click()
    await button(page.get_by_role("dialog"), "Make a new link").click()
    await expect(page.locator(".exact")).not_to_contain_text(group)
    newcomer = await open_page(await page.locator(".exact").inner_text())
    await button(newcomer, "Ask to join").click()
    await give_name(newcomer, "Cy")
    await see(newcomer, "You have asked to join")
    await page.reload()
    await see(page, "Asking to join")
    await check_screen(page)
    await page.get_by_role("button", name=re.compile("Say no to .Cy")).click()
    await expect(page.get_by_text("Asking to join")).to_have_count(0)
    await newcomer.reload()
    await see(newcomer, "owner said no")
    await button(newcomer, "Ask to join").click()
    await see(newcomer, "You have asked to join")
    await expect(newcomer.get_by_text("owner said no")).to_have_count(0)
    await page.reload()
    await page.get_by_role("button", name=re.compile("Let .Cy. in")).click()
    await page.get_by_role("button", name=re.compile("Options for .Cy")).click()
    await button(page, "Make owner").click()
    await button(page.get_by_role("dialog", name="Hand the group over?"), "Make owner").click()
    await expect(button(page, "Race now")).to_be_visible()
    await newcomer.reload()
    await expect(newcomer.get_by_role("link", name="Manage the group")).to_be_visible()
