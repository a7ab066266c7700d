"""A racer on a slow link finishes second by the clock and wins, on a phone, a TV and a terminal."""

from playwright.async_api import expect

from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import SMALL_PHONE, TV, check_screen, give_up, see
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import pass_time, play_all
from tests.support.typist import at_terminal

SLOW = "Slow connection: you get the waiting time back"
DECIDED = "The winner had a slow connection"
NOTE_HEADLINES = """() => {
    window.headlines = new Set();
    new MutationObserver(() => headlines.add(document.querySelector("h1")?.textContent ?? ""))
        .observe(document.body, {subtree: true, childList: true, characterData: true});
}"""


async def test_only_the_fastest_player_is_called_first_and_every_screen_says_why(
    server, proxy, arrive, open_page
):
    proxy.delay = 0.1
    near, far = await arrive(server, "Nina"), await arrive(proxy, "Frida")
    code = await near.create_room(deck=OPEN_DECK)
    await far.join(code)
    phone = await open_page(f"{proxy.url}/r/{code}", player=await arrive(server), **SMALL_PHONE)
    tv = await open_page(f"{server.url}/tv/{code}", **TV)
    await see(tv, "Frida")
    await tv.evaluate(NOTE_HEADLINES)
    await expect(phone.locator(".members li")).to_have_count(3)
    await near.start()
    await far.wait_for_deal()
    for move in "ddddddddr":
        await far.play(move)
    await Hands(phone).wait_for_deal()
    await expect(phone.get_by_role("img", name=SLOW)).to_be_visible()
    await check_screen(phone)
    await give_up(phone)
    # Long enough for the cap to allow a second of credit.
    await pass_time(near, near.room.race.starts_at + 7000 - near.now())

    await play_all(near, OPEN_LINE)
    await play_all(far, OPEN_LINE)
    await see(tv, DECIDED)
    said = await tv.evaluate("[...headlines].join('|').replace(/[\\u2068\\u2069]/g, '')")
    assert "Nina is done in" in said and "Frida wins" in said
    assert "Nina is first" not in said and "Nina was first" not in said
    await see(phone, DECIDED)
    await see(phone, "off for a slow connection")
    await check_screen(phone)
    async with at_terminal(near, server) as terminal:
        await terminal.see(DECIDED)
        await terminal.see("off for a slow")
