"""A scheduled match, from the owner's plan to its second race."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.async_api import expect

from tests.support.browser.visitors import (
    SMALL_PHONE,
    TV,
    button,
    check_screen,
    give_up,
    see,
)
from tests.support.servers import MACHINE_ZONE


async def test_a_match_is_planned_seen_in_each_members_time_and_starts_by_itself(
    server, arrive, open_page, console
):
    console.allow("status of 400")
    ada, bo = await arrive(server, "Ada"), await arrive(server, "Bo")
    group = (await ada.api.create_group("Office")).id
    await bo.api.join_group(group)
    link, year = f"{server.url}/g/{group}", datetime.now().year + 2
    owner = await open_page(f"{link}/manage", player=ada, timezone_id="Europe/Oslo")
    member = await open_page(
        link, player=bo, timezone_id="Asia/Tokyo", **SMALL_PHONE | {"locale": "nb-NO"}
    )

    await button(owner, "Plan a match").click()
    await expect(owner.get_by_role("dialog")).not_to_contain_text("no season points")
    soon = datetime.now(ZoneInfo("Europe/Oslo")) + timedelta(minutes=30)
    await owner.get_by_label("When?").fill(f"{soon:%Y-%m-%dT%H:%M}")
    await see(owner, "gives no season points")
    await owner.get_by_label("When?").fill("2020-01-15T12:00")
    await button(owner.get_by_role("dialog"), "Save").click()
    await see(owner, "That time has passed")
    await owner.get_by_label("When?").fill(f"{year}-01-15T12:00")
    await owner.get_by_label("Every week").check()
    await check_screen(owner)
    await owner.get_by_label("When?").press("Enter")
    planned = owner.get_by_role("region", name="Planned matches")
    await expect(planned).to_contain_text(re.compile(r"15 Jan.*12:003\sraces"))
    (match,) = (await bo.api.schedule(group)).matches
    noon = datetime(year, 1, 15, 12, tzinfo=ZoneInfo("Europe/Oslo")).timestamp() * 1000
    assert (match.starts_at, match.weekly, match.zone) == (noon, True, "Europe/Oslo")

    await member.reload()
    coming = member.get_by_role("region", name="Neste kamp")
    await expect(coming).to_contain_text(re.compile(r"starter om \d+ dager.*20:00.*3\sløp"))
    await expect(member.locator("a[href$=manage]")).to_have_count(0)
    await check_screen(member)
    await button(member, "Legg i kalenderen").click()
    await expect(member.get_by_role("textbox")).to_have_value(await bo.api.calendar_address(group))
    await check_screen(member)

    await check_screen(owner)
    await button(owner, "Skip once").click()
    await see(owner, "there will be no match")
    await button(owner.get_by_role("dialog"), "Skip once").click()
    await expect(planned).to_contain_text("22 Jan")
    await button(owner, "Change").click()
    await owner.get_by_label("When?").fill(f"{year}-01-22T15:00")
    await expect(owner.get_by_role("radio", name="Only this week")).to_be_checked()
    await owner.get_by_role("dialog").locator("summary", has_text="Easy").click()
    await owner.get_by_role("radio", name="Any shuffle").check()
    await check_screen(owner)
    await button(owner.get_by_role("dialog"), "Save").click()
    await expect(planned).to_contain_text(re.compile("22 Jan.*15:00.*29 Jan.*12:00"))
    week, weekly = (await bo.api.schedule(group)).matches
    assert (week.rules.difficulty, weekly.rules.difficulty) == ("any", "easy")
    await ada.api.cancel_match(group, week.id)
    await owner.reload()
    await button(owner, "Change").click()
    await owner.get_by_role("radio", name="Every week").check()
    await owner.get_by_text("Time zone: Europe/Oslo").click()
    await owner.get_by_role("combobox").select_option("Europe/London")
    await button(owner.get_by_role("dialog"), "Save").click()
    await expect(planned).to_contain_text(re.compile("29 Jan.*13:00"))

    await owner.get_by_role("link", name="Office").click()
    await button(owner, "Race now").click()
    await owner.wait_for_url("**/r/*")
    tv = await open_page(f"{owner.url}?watch", **TV)
    await ada.api.move_match(group, match.id, ada.now() + 30 * 60_000)
    for page in (owner, tv):
        await expect(page.get_by_role("timer")).to_have_text(re.compile(r"starts in 2\d:\d\d"))
        await check_screen(page)

    await ada.api.move_match(group, match.id, ada.now() + 2000)
    await expect(owner.locator(".table-top:not([data-dealing])")).to_be_visible()
    await give_up(owner)
    for page in (owner, tv):
        await expect(page.get_by_role("timer")).to_contain_text("The next race starts in")
    await check_screen(owner)
    await expect(button(owner, "End the match")).to_have_count(0)
    await member.reload()
    await see(member, "En kamp er i gang nå")


async def test_a_browser_with_no_zone_uses_the_servers_and_a_drawing_error_is_said(
    server, arrive, open_page, console
):
    ada = await arrive(server)
    group = (await ada.api.create_group("Nowhere")).id
    page = await open_page(f"{server.url}/g/{group}/manage", player=ada)
    call_zone = (
        "timeZone => void (Intl.DateTimeFormat.prototype.resolvedOptions = () => ({timeZone}))"
    )
    await page.evaluate(call_zone, "Etc/Unknown")
    await button(page, "Plan a match").click()
    await see(page, f"Time zone: {MACHINE_ZONE}")
    await page.keyboard.press("Escape")

    console.allow("RangeError")
    await page.evaluate(call_zone, "No/Such")
    await button(page, "Plan a match").click()
    await see(page, "Something went wrong in this page")
    assert "No/Such" in "".join(console.lines)
    await page.get_by_role("link", name="Groups").click()
    await see(page, "Nowhere")
