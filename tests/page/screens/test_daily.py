"""The daily deal, from its rules to the day after."""

import re

from playwright.async_api import expect

from tests.support.browser.clipboard import copied_by
from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import (
    LAN_HOST,
    button,
    check_screen,
    give_name,
    give_up,
    see,
    unfold,
)
from tests.support.decks import secret_seed, winning_line
from tests.support.playing import play_all
from tests.support.servers import TODAY, TOMORROW, eventually

HOUR_MS = 3_600_000


async def test_the_daily_is_played_resumed_and_shared_and_opens_the_day_after(
    start_server, arrive, open_page
):
    server = start_server(timezone=TODAY)
    site = f"http://{LAN_HOST}:{server.port}"
    page = await open_page()
    await page.add_init_script(f"Date.now = (now => () => now() + {5 * HOUR_MS})(Date.now)")
    await page.goto(f"{site}/daily")
    await see(page, "Only your first try counts. You get 30 min")
    await see(page, "First place is up for grabs")
    day = server.json("/api/daily")
    shown = await page.get_by_role("timer").inner_text()
    *_, hours, minutes, _ = map(int, f"0:{shown}".split(":"))  # The last hour shows no hours.
    assert abs(hours * 60 + minutes - (day["next_deal_at"] - day["now"]) / 60_000) < 3
    await check_screen(page)
    board = await open_page(f"{site}/boards/daily?day={day['day']}")
    await see(board, "First place is up for grabs")
    await board.close()

    rival = await arrive(server, "Rival")
    await rival.play_daily()
    line = winning_line(secret_seed(server, rival.room.code))
    await play_all(rival, line)
    board = page.get_by_role("region", name=re.compile("Today.s leaderboard")).get_by_role(
        "listitem"
    )
    await expect(board).to_have_text([re.compile(rf"Rival.*{len(line)}\smoves.*1\sday\splayed")])

    hands, play = Hands(page), page.get_by_role("button", name="Play today")
    await play.click()
    await give_name(page, "Ada")
    await hands.wait_for_deal()
    await page.goto(f"{site}/daily")
    await page.get_by_role("link", name="Back to your game").click()
    await hands.wait_for_deal()
    one_up = line[: 1 + next(n for n, move in enumerate(line) if move.endswith(">F"))]
    await hands.play_line(one_up, by=hands.type)
    await give_up(page)
    from_results = await copied_by(page, "Share result")
    picture = await page.get_by_role("img", name="How your game went").inner_text()
    await check_screen(page)
    await page.get_by_role("link", name="See the leaderboard").click()
    await expect(page).to_have_url(f"{site}/daily/{day['day']}")
    await see(page, "2nd of 2")
    await expect(page.locator(".figures dd")).to_have_text(["1", "1", "1"])
    await check_screen(page)
    boast = await copied_by(page, "Share result")
    assert re.search(r"1\scard.*2nd\sof\s2", boast, re.DOTALL)
    assert boast == from_results
    assert re.fullmatch("[▁-▇]{12}", picture)
    assert picture in boast.splitlines()
    assert boast.endswith(f"{site}/daily/{day['day']}")
    assert not re.search(r"\b[A2-9TJQK][CDHS]\b", boast)

    await page.get_by_role("link", name="Review").click()
    await see(page, "Where the time went")
    await expect(page.locator("[data-card], button.jump")).to_have_count(0)
    await expect(page.get_by_role("columnheader", name="Winner")).to_have_count(0)

    race = rival.race_id
    for path in [f"/ghost/{race}/0", f"/races/{race}/review/0", f"/races/{race}"]:
        await page.goto(site + path)
        await see(page, "You can see the cards in")
        await expect(page.locator("[data-card]")).to_have_count(0)
    await check_screen(page)

    await page.goto("about:blank")
    server.stop()
    server.start(timezone=TOMORROW)
    await page.goto(f"{site}/daily")
    await expect(play).to_be_visible()
    await unfold(page, "Calendar and streak")
    if server.json("/api/daily")["day"].endswith("-01"):
        await button(page, "Previous month").click()
    await page.get_by_role("link", name="Played, 2 players").click()
    await expect(page).to_have_url(f"{site}/daily/{day['day']}")
    await expect(page.get_by_role("link", name="Review")).to_be_visible()
    await button(page, "Practise again").click()
    await hands.wait_for_deal()
    await expect(button(page, "Hint")).to_be_visible()

    token = await page.evaluate("JSON.parse(localStorage['kabal/1/player']).token")
    ada = await arrive(server, token=token)
    await ada.play_daily(day["day"])
    await play_all(ada, line)
    await eventually(lambda: server.json(f"/api/daily/{day['day']}", token=token)["won_later"])
    await page.goto(f"{site}/daily/{day['day']}")
    await expect(page.get_by_role("link", name="Won later, 2 players")).to_have_class("won_later")
