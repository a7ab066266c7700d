"""The front page: the news, and three ways to play."""

import asyncio
import re
import time

import pytest
from playwright.async_api import expect

from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import button, check_screen, give_name, see
from tests.support.challenges import challenge_by, take
from tests.support.decks import secret_seed, winning_line
from tests.support.playing import play_all
from tests.support.servers import eventually


async def check_fits(page):
    assert await page.evaluate("document.documentElement.scrollHeight - innerHeight") == 0
    await expect(page.locator(".fan")).to_be_visible()
    await check_screen(page)


async def test_news_comes_first_and_moves_no_button(server, arrive, open_page):
    ada = await arrive(server, "Ada <b>Lovelace</b> King")
    await ada.play_daily()
    await play_all(ada, winning_line(secret_seed(server, ada.room.code))[:-1])
    await ada.give_up()
    group = await ada.api.create_group("<i>Office</i>")
    await ada.api.schedule_match(group.id, int(time.time() * 1000) + 86_400_000)
    bo = await arrive(server)
    lost, line = await challenge_by(server, ada)
    await take(ada, lost, line, cards=1)
    await take(bo, lost, line, cards=4)
    await bo.api.join_group(group.id)
    await challenge_by(server, bo, group=group.id)
    await ada.practise()
    await ada.wait_for_deal()

    page, may_answer = await open_page(f"{server.url}/groups", player=ada), asyncio.Event()

    async def hold(route):
        await may_answer.wait()
        await route.continue_()

    async def buttons():
        return [await way.bounding_box() for way in await page.locator(".ways .button").all()]

    tab = page.get_by_role("navigation").get_by_role("link", name="Groups")
    await expect(tab).to_have_attribute("aria-current", "page")
    await page.route("**/api/home*", hold)
    await page.get_by_role("link", name="Kabal").click()
    await expect(page.get_by_role("heading", level=1)).to_have_text(f"Hi, {ada.name}")
    await expect(page.locator(".primary")).to_have_text(["Race friends"])
    before = await buttons()
    may_answer.set()
    await expect(page.get_by_role("link", name="Daily deal")).to_contain_text(re.compile(r"51\sc"))
    news = page.get_by_role("list", name="News").get_by_role("link")
    await expect(news).to_have_text([re.compile("Back to your"), re.compile("challenges you")])
    await expect(news.first).to_have_attribute("href", f"/r/{ada.room.code}")
    await expect(page.locator(".primary")).to_have_text(["Back to your game"])
    assert await buttons() == before
    await check_fits(page)
    norwegian = await open_page(server.url, player=ada, locale="nb-NO")
    await see(norwegian, "utfordrer deg")
    await check_fits(norwegian)

    await button(page, "2 more").click()
    await expect(news.nth(2)).to_contain_text("by 3 cards")
    await expect(news.nth(2)).to_have_attribute("href", f"/c/{lost}")
    await page.get_by_role("link", name="Next match").click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("<i>Office</i>")
    await expect(tab).to_have_attribute("aria-current", "page")


@pytest.mark.parametrize(("locale", "slogan"), [("en", "Fastest wins"), ("nb", "Raskest vinner")])
async def test_a_newcomers_front_page_fits_a_phone(server, open_page, locale, slogan):
    page = await open_page(server.url, locale=locale)
    await see(page, slogan)
    await expect(page.locator(".guide-offer")).to_be_visible()
    await check_fits(page)


async def test_practice_is_one_tap_away_and_ends_the_offer_of_the_guide(server, open_page):
    page = await open_page(server.url)
    await page.get_by_role("button", name="Play alone").click()
    hands = Hands(page)
    await hands.wait_for_deal()
    await hands.tap("d")
    await page.goto(server.url)
    await see(page, "Back to your game")
    await expect(page.locator(".guide-offer")).to_have_count(0)

    await button(page, "Choose").click()
    await page.get_by_role("radio", name="Draw one").check()
    await check_screen(page)
    await button(page, "New deal").click()
    await expect(hands.table).to_have_attribute("data-moves", "0")
    await hands.wait_for_deal()
    await hands.tap("d")
    assert len((await hands.read())["waste"]) == 1
    await expect(page).to_have_url(f"{server.url}/practice")


async def test_the_last_choices_are_said_and_start_the_next_game(server, arrive, open_page):
    page = await open_page(server.url, player=await arrive(server))
    await button(page, "Choose").click()
    await page.get_by_role("radio", name="Draw one").check()
    await page.get_by_role("radio", name="A rival").check()
    await page.reload()
    await button(page, "Race friends").click()
    await see(page, "Draw one")
    await page.get_by_role("link", name="Kabal").click()
    await page.get_by_role("button", name=re.compile(r"Play alone A\srival.*Draw\sone")).click()
    await Hands(page).wait_for_deal()
    await expect(page.locator(".lane")).to_have_count(2)


async def test_a_code_leads_to_its_room_and_a_game_elsewhere_ends_the_offer(
    server, arrive, open_page
):
    code = await (await arrive(server)).create_room()
    page = await open_page(server.url)
    await button(page, "Use a code").click()
    await expect(page.get_by_label("Room code")).to_be_focused()
    await page.keyboard.type(f"{code}\n")
    await give_name(page, "Mia")
    await expect(page).to_have_url(f"{server.url}/r/{code}")
    await page.wait_for_function("() => localStorage['kabal/1/player']")
    await page.goto(server.url)
    await expect(page.locator(".guide-offer")).to_be_visible()

    token = await page.evaluate("JSON.parse(localStorage['kabal/1/player']).token")
    mia = await arrive(server, token=token)
    await mia.practise()
    await mia.wait_for_deal()
    await mia.play("d")
    await mia.give_up()
    await eventually(lambda: server.json(f"/api/players/{mia.id}/stats")["played"])
    await page.reload()
    await see(page, "Hi, Mia")
    await expect(page.locator(".guide-offer")).to_have_count(0)


async def test_with_no_server_practice_leads_until_it_is_back(server, arrive, open_page, console):
    console.allow_outage()
    page = await open_page(server.url, player=await arrive(server))
    await button(page, "Choose").click()
    await page.get_by_role("radio", name="Bots").check()
    await button(page, "Close").click()
    await page.context.set_offline(True)
    await expect(page.locator(".primary")).to_have_text([re.compile(r"Play alone Easy")])
    await page.context.set_offline(False)
    await expect(page.locator(".primary")).to_have_text(["Race friends"])
    await see(page, "Bots")
