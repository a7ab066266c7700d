"""An evening's match, on four phones and a TV, with all that an evening brings."""

import asyncio
import re
from itertools import count
from urllib.parse import urlsplit

from playwright.async_api import expect

from kabal_protocol import Game, deal
from kabal_protocol.wire.shapes import Rules
from kabal_server.play import keys
from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import (
    SMALL_PHONE,
    TV,
    button,
    check_screen,
    from_menu,
    give_name,
    give_up,
    open_more,
    see,
    unfold,
)
from tests.support.matches import gather_in_a_room, put_up, race_again
from tests.support.office import group_of, plan_at_once
from tests.support.servers import eventually


def aces_in_sight(seed):
    view = Game(deal(seed)).view()
    return [str(move) for move in view.legal_moves() if str(move).endswith(">F")]


def rows(page):
    return page.locator(".placings li")


async def test_four_phones_and_a_tv_agree_on_the_champion_whatever_happens(
    start_redis, start_server, open_page, console
):
    console.allow_outage()
    store = start_redis()
    seed = next(s for s in (f"{n:032x}" for n in count()) if len(aces_in_sight(s)) == 2)
    with store.client() as client:
        client.rpush(keys.pool("easy"), *[seed] * 4)
    server = start_server(redis_url=store.url, stand_in_seconds=1, lease_seconds=2)
    ada = await open_page(server.url, **SMALL_PHONE)
    await button(ada, "Race friends").click()
    await give_name(ada, "Ada")
    await see(ada, "Who is here")
    link, code = ada.url, ada.url.rpartition("/")[2]

    async def arrive(name):
        page = await open_page(link)
        await give_name(page, name)
        await page.locator(".action-bar").wait_for()
        return page

    async def race(number, cards):
        """Each phone puts so many cards up, and gives up."""
        for page, up in cards.items():
            await expect(page).to_have_title(f"Race {number} of 3 · Kabal")
            await Hands(page).wait_for_deal()
            await Hands(page).play_line(aces_in_sight(seed)[:up])

    async def all_give_up(*pages):
        for page in pages:
            await give_up(page)

    bo, cy = await arrive("Bo"), await arrive("Cy")
    tv = await open_page(f"{server.url}/tv/{code}", **TV)
    await ada.get_by_role("radio", name="Match").check()
    await see(bo, "3\u00a0races")
    await check_screen(ada)
    await button(ada, "Start the match").click()
    await race(1, {ada: 0, bo: 1, cy: 2})
    await all_give_up(ada, bo, cy)
    await expect(rows(ada)).to_have_text(
        ["1stCCy+33 pts2 cards", "2ndBBo+22 pts1 card", "3rdAAda+11 pt0 cards"]
    )
    await see(ada, "Race 2 of 3")
    await check_screen(ada)

    await button(ada, "Leave").click()
    await button(ada.get_by_role("dialog", name="Leave the match?"), "Cancel").click()

    # Cy leaves, Di comes, and the server is killed in mid-race.
    await button(cy, "Leave").click()
    di = await arrive("Di")
    await see(di, "Race 2 of 3")
    await see(bo, "Also here: \u2068Di")
    for page in (ada, bo, di):
        await button(page, "Next race").click()
    await race(2, {ada: 2, bo: 1, di: 0})
    server.kill()
    await asyncio.to_thread(server.start)
    await all_give_up(ada, bo, di)
    await expect(rows(bo).locator(".score")).to_have_text(["+34 pts", "+24 pts", "3 pts", "+11 pt"])
    await expect(rows(bo).first).to_contain_text(re.compile("Ada.*Same points, more races won"))

    # The host is away for the last race.
    await ada.goto("about:blank")
    for page in (bo, di):
        await button(page, "Next race").click()
    await race(3, {bo: 0, di: 1})
    await all_give_up(bo, di)
    await ada.goto(link)
    await cy.goto(link)
    await see(bo, "You are the champion!")
    for page in (ada, cy, di, tv):
        await expect(page.get_by_role("heading", level=1)).to_contain_text("Bo")
        await see(page, "is the champion")
    await see(ada, "got more cards up: 2 against 1.")
    await check_screen(ada)

    await (await open_more(bo)).get_by_role("link", name="All races and replays").click()
    await expect(bo.get_by_role("link", name="Watch the replay")).to_have_count(3)
    everyone = ".podium-steps li, .placings li"
    address, table = bo.url, await bo.locator(everyone).all_text_contents()
    assert len(table) == 4
    for page in (ada, bo, cy, di, tv):
        await page.goto("about:blank")
    # Or the next server would find them gone, and so begin the room's last second too soon.
    await eventually(lambda: server.json(f"/api/rooms/{code}")["room"]["racers"] == 0)
    server.stop()
    await asyncio.to_thread(server.start, idle_room_seconds=1)
    await ada.goto(link)
    await see(ada, "Another match")
    await ada.goto("about:blank")
    await eventually(lambda: server.json(f"/api/rooms/{code}")["room"] is None)
    await ada.goto(address)
    await expect(ada.locator(everyone)).to_have_text(table)
    await check_screen(ada)
    await ada.get_by_role("link", name="Watch the replay").first.click()
    await ada.get_by_role("link", name="Match").click()
    await see(ada, "is the champion")
    await ada.goto(
        f"{server.url}/p/{server.json(f'/api{urlsplit(address).path}')['standings'][1]['player']}"
    )
    await unfold(ada, "Matches")
    await see(ada, "Bo was the champion")


async def test_an_evened_race_is_won_by_the_longest_bar(server, arrive, open_page):
    ada, bo = await arrive(server, "Ada"), await arrive(server, "Bolette Marie Bjørnstad")
    await gather_in_a_room(ada, bo)
    await ada.choose_match(3, handicaps=True)
    await ada.start_match(3, handicaps=True)
    await put_up({ada: 20, bo: 3})
    tv = await open_page(f"{server.url}/tv/{ada.room.code}", **TV)
    await see(tv, "Standings so far")
    await race_again(ada, {ada: 20, bo: 5})
    await expect(tv.locator(".tv-winner h1")).to_contain_text("Bolette")
    await expect(tv.get_by_role("img", name="score 5 + bonus 17")).to_be_visible()
    page = await open_page(ada.link, player=ada, **SMALL_PHONE | {"locale": "nb-NO"})
    await expect(page.get_by_role("heading", level=1)).to_contain_text(re.compile("Bolette.*vant"))
    await see(page, "Lengst strek vinner løpet")
    bars = await page.locator(".bar > :last-child").all()
    behind, ahead = [await end.bounding_box() for end in bars]
    assert behind["x"] + behind["width"] < ahead["x"] + ahead["width"]
    await expect(rows(page).last.get_by_role("img", name="resultat 5 + bonus 17")).to_be_visible()
    await check_screen(page)
    await open_more(page, "Mer")
    await button(page, "Avslutt kampen").click()
    await button(page.get_by_role("dialog", name="Avslutt kampen"), "Avslutt kampen").click()
    await see(tv, "is the champion")
    await see(page, "Du er mester!")
    await check_screen(page)

    await button(page, "Ny kamp").click()
    await expect(page).to_have_title("Løp 1 av 3 · Kabal")
    await bo.wait_until(lambda: not bo.room.match.ended and bo.room.match.handicaps)


async def test_a_planned_match_outlasts_locked_phones_and_does_not_wait_for_an_idle_host(
    start_server, arrive, open_page
):
    server = start_server(match_pause_seconds=1, first_move_seconds=7)
    players = [await arrive(server, name) for name in ("Idle", "Ada", "Bo")]
    owner = players[1].api
    group = await group_of(players[1], players[0], players[2])
    code = await players[0].api.race_now(group)
    link = f"{server.url}/r/{code}"
    idle, ada, bo = [await open_page(link, player=it, **SMALL_PHONE) for it in players]
    tv = await open_page(f"{server.url}/tv/{code}", **TV)
    await expect(bo.locator(".members li")).to_have_count(3)
    await plan_at_once(owner, group, races=2, rules=Rules(difficulty="any"))

    async def draw(*pages):
        for page in pages:
            await Hands(page).wait_for_deal()
            await Hands(page).play_line(["d"])

    await draw(ada, bo)
    await from_menu(ada, "Last minute")
    await button(ada.get_by_role("dialog"), "Cancel").click()
    await give_up(bo)
    await bo.goto("about:blank")
    await give_up(ada)
    await ada.goto("about:blank")
    for page in (idle, tv):
        await expect(page.get_by_role("timer")).to_contain_text("The match waits 4:")
    await check_screen(idle)

    await ada.goto(link)
    await expect(ada.get_by_role("timer")).to_contain_text("The match waits")
    await bo.goto(link)
    await draw(ada, bo)
    for page in (ada, bo):
        await give_up(page)
    await expect(tv.locator(".gained")).to_have_count(2)
    await see(tv, "Race 2 of 2")
    await see(ada, "2 champions!")
    steps = ["AAda1st2 points", "BBo1st2 points", "IIdle3rd0 points"]
    await expect(ada.locator(".podium-steps li")).to_have_text(steps)
    await ada.set_viewport_size({"width": 1280, "height": 800})
    assert await ada.evaluate("document.documentElement.scrollHeight") == 800
