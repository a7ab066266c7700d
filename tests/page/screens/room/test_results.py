"""The end of a race: the wait for it, and results that fit one phone screen."""

import re

from playwright.async_api import expect

from kabal_protocol import Game
from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import (
    SMALL_PHONE,
    button,
    check_screen,
    give_up,
    open_more,
    see,
)
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.matches import gather_in_a_room, put_up, race_again
from tests.support.playing import play_all

PLAYED_OUT = "play on to the end, in fast forward"


async def is_above_the_bar(page, selector):
    box = await page.locator(selector).first.bounding_box()
    return box["y"] + box["height"] <= (await page.locator(".action-bar").bounding_box())["y"]


async def check_one_screen(page):
    await expect(page.locator("main .primary")).to_have_count(1)
    assert await page.evaluate("document.documentElement.scrollHeight - innerHeight") == 0
    await check_screen(page)


async def test_a_small_phone_shows_who_won_without_scrolling(server, arrive, open_page):
    host, child = await arrive(server, "Grandma Ingeborg Marie"), await arrive(server, "Emil")
    await gather_in_a_room(host, child)
    await host.add_bot("expert")
    page = await open_page(host.link, player=child, **SMALL_PHONE)
    await see(page, "Grandma")
    await host.start()
    await host.wait_for_deal()
    await play_all(host, OPEN_LINE[:1])
    await host.give_up()
    await Hands(page).wait_for_deal()
    await give_up(page)
    await see(page, "You got no cards up")
    assert await is_above_the_bar(page, ".placings li:nth-child(2)")
    await see(page, PLAYED_OUT)
    await expect(page.locator("main .primary")).to_have_text(["Rematch"])
    await check_screen(page)
    await button(page, "Rematch").click()
    await see(page, "Waiting for \u2068Grandma Ingeborg Marie\u2069")


async def test_a_race_and_a_match_each_fit_a_phone_in_both_languages(server, arrive, open_page):
    host, guest = await arrive(server, "Bolette Marie Bjørnstad"), await arrive(server, "Emil")
    await gather_in_a_room(host, guest)
    await host.start()
    await put_up({host: 2, guest: 1})
    await race_again(host, {guest: 9, host: 9})
    english = await open_page(host.link, player=guest)
    await expect(english.locator(".placings .counts")).to_have_text(
        ["As many cards, but sooner · 3 points so far", "3 points so far"]
    )
    await check_one_screen(english)
    await expect(await open_more(english)).to_contain_text("9 moves")
    await check_screen(english)
    await english.close()

    await guest.join(host.link)
    await host.configure(deck=OPEN_DECK)
    await host.start_match(3, handicaps=True)
    await put_up({host: 20, guest: 3})
    norwegian = await open_page(host.link, player=guest, locale="nb-NO")
    await see(norwegian, "Lengst strek")
    await expect(norwegian.locator("main ol")).to_have_count(1)
    await check_one_screen(norwegian)
    await host.end_match()
    await see(norwegian, "er mester!")
    await expect(norwegian.locator("main ol")).to_have_count(1)
    await check_one_screen(norwegian)


async def test_a_crowd_is_shown_as_its_top_and_you(server, arrive, open_page):
    players = [await arrive(server) for _ in range(7)]
    await gather_in_a_room(*players)
    await players[0].start()
    await put_up({player: 7 - n for n, player in enumerate(players)})
    page = await open_page(players[0].link, player=players[5])
    await expect(page.locator(".placings .place")).to_have_text(["1st", "2nd", "3rd", "6th"])
    await check_one_screen(page)
    await button(page, "Show all 7").click()
    await expect(page.locator(".placings li")).to_have_count(7)


async def test_enter_goes_on_from_a_win_and_the_host_need_not_wait_for_someone_who_has_gone(
    server, arrive, open_page
):
    host, guest = await arrive(server), await arrive(server)
    await gather_in_a_room(host, guest)
    other = await open_page(host.link, player=guest)
    await host.start()
    await host.wait_for_deal()
    nearly = max(n for n in range(len(OPEN_LINE)) if any(Game(OPEN_DECK, OPEN_LINE[:n]).hidden))
    await play_all(host, OPEN_LINE[:nearly])
    page = await open_page(host.link, player=host)
    hands = Hands(page)
    await hands.wait_for_deal()
    # The celebration must not end by itself.
    await page.evaluate("""const later = setTimeout;
        window.setTimeout = (work, ms) => ms === 5000 ? 0 : later(work, ms); 0""")
    await hands.play_line(OPEN_LINE[nearly:], by=hands.type)
    await expect(button(page, "Continue")).to_be_visible()
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("link", name="Practise while you wait")).to_be_visible()
    await expect(button(page, "Last minute")).to_have_count(0)

    await other.close()
    await button(page, "Last minute").click()
    await button(page.get_by_role("dialog"), "Last minute").click()
    await expect(page.locator(".clock.closing")).to_be_visible()
    await expect(page.get_by_role("link", name="Practise while you wait")).to_be_visible()
    await check_screen(page)


async def test_whoever_gives_up_can_practise_until_the_next_countdown(server, arrive, open_page):
    host, guest = await arrive(server), await arrive(server)
    await gather_in_a_room(host, guest)
    page = await open_page(host.link, player=guest)
    await see(page, host.name)
    await host.start()
    hands = Hands(page)
    await hands.wait_for_deal()
    await give_up(page)
    await expect(button(page, "Play on")).to_have_count(0)
    await page.get_by_role("link", name="Practise while you wait").click()
    await hands.wait_for_deal()
    await hands.tap("d")
    bar, stage = [await page.locator(it).bounding_box() for it in (".back-to-room", ".stage")]
    assert bar["y"] + bar["height"] <= stage["y"]
    await host.give_up()
    await host.wait_for_results()
    await expect(page).to_have_url(f"{server.url}/practice")
    await host.start()
    await expect(page).to_have_url(host.link)
    await expect(hands.table).to_have_attribute("data-moves", "0")


async def test_a_party_shows_teams_and_leaders_and_never_who_is_last(
    start_server, arrive, open_page
):
    server = start_server(match_pause_seconds=600)
    players = [await arrive(server, name) for name in ("Ada", "Bo", "Cy", "Di")]
    host, *_, slow, me = players
    await gather_in_a_room(*players)
    await host.choose_match(2, teams=2, party=True)
    await host.configure(deck=OPEN_DECK)
    await host.start_match(2, teams=2, party=True)
    for player, cards in zip(players, (4, 3, 1, 2), strict=True):
        await player.wait_for_deal()
        await play_all(player, OPEN_LINE[:cards])
    page = await open_page(host.link, player=me)
    await expect(page.locator(".lane bdi")).to_have_text(["Ada", "Bo", "You"])
    await expect(page.locator(".lane.mine .team")).to_contain_text(re.compile("Foxes|Whales"))
    await give_up(page)
    for player in players[:-1]:
        await player.give_up()

    await see(page, "for your team")
    await expect(page.locator(".team-standings li")).to_have_count(2)
    await expect(page.get_by_role("timer")).to_be_visible()
    await expect(page.locator(".placings bdi")).to_have_text(["Ada", "Bo", "Di"])
    await expect(page.locator(".placings .mine .place")).to_have_text("\N{EN DASH}")
    await check_one_screen(page)
    await (await open_more(page)).get_by_role("link", name="All races and replays").click()
    await see(page, "A team gets the average")
    await expect(page.locator("main")).not_to_contain_text(slow.name)
    await check_screen(page)
