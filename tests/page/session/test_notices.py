"""No notice covers a card, the lanes, a button that plays or another notice, on any screen."""

from playwright.async_api import expect

from kabal_protocol import Game, deal
from kabal_protocol.tips import hint
from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import button, check_screen, see
from tests.support.decks import dead_end
from tests.support.proxy import Proxy

SCREENS = [(320, 568), (390, 664), (568, 320), (667, 375), (820, 1180), (1440, 900)]
NOTICES = ".table-note, .table-notice, .notices p, .reactions p"

_FAULTS = """async notices => {
    // The table lays itself out again a frame after its size has changed.
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
    await Promise.allSettled(document.getAnimations()
        .filter(animation => animation.effect.getComputedTiming().endTime < Infinity)
        .map(animation => animation.finished));
    const box = element => element.getBoundingClientRect();
    const shown = selector => [...document.querySelectorAll(selector)].filter(e => box(e).height);
    // What a notice has scrolled out of its own area is not on screen.
    const seen = element => {
        const area = element.closest(".stage-notes") ?? element;
        const {left, right, top, bottom} = box(element);
        return {left, right, top: Math.max(top, box(area).top),
                bottom: Math.min(bottom, box(area).bottom)};
    };
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const others = shown(`[data-pile], .lane, .stage-buttons .button, .put-up, ${notices}`);
    return shown(notices).flatMap(notice => others
        .filter(other => other !== notice && overlap(seen(notice), seen(other)))
        .map(other => `"${notice.textContent}" covers ${other.dataset.card ?? other.className}`));
}"""


async def check_nothing_is_covered(page, bring_up, *texts):
    """Some notices fade, so `bring_up` is called for each screen."""
    for width, height in SCREENS:
        await page.set_viewport_size({"width": width, "height": height})
        await bring_up()
        for text in texts:
            await expect(page.locator(NOTICES).filter(has_text=text).last).to_be_visible()
        assert await page.evaluate(_FAULTS, NOTICES) == [], (width, height)
        await expect(page.locator(".lane").first).to_be_attached()


async def race_with_hints(server, arrive, seed, moves):
    player, rival = await arrive(server, "Kari"), await arrive(server, "Ola with a long name")
    await rival.join(await player.create_room(seed=seed))
    for level in ("beginner", "regular", "expert"):
        await player.add_bot(level)
    await player.give_help(player.id, hints=True)
    await player.start()
    await player.wait_for_deal()
    for move in moves:
        await player.play(move)
    return player, rival


async def test_a_hint_says_what_and_why_and_covers_nothing(server, open_page, arrive):
    game = Game(deal("t16"))
    for _ in range(76):
        game.play(hint(game).move)
    player, rival = await race_with_hints(server, arrive, "t16", game.record)
    page = await open_page(player.link, player=player)
    hands = Hands(page)
    await hands.wait_for_deal()
    await button(page, "Hint").click()
    words = "Put the Two of clubs up on its foundation. Aces and Twos can always go up."
    await expect(page.locator(".tip")).to_have_text(words)
    await expect(page.locator("#announcements")).to_contain_text(f"{words} From column 1 to the")
    await expect(page.locator(".hint-arrow")).to_be_visible()
    card = await page.locator('[data-card="2C"]').bounding_box()
    start = await page.locator(".hint-arrow circle").bounding_box()
    assert 0 < start["x"] - card["x"] < card["width"]
    assert 0 < start["y"] - card["y"] < card["height"]
    await check_screen(page)
    await check_nothing_is_covered(page, lambda: rival.react("🐢"), "Two of clubs", "Ola")

    await button(page, "Large print").click()
    await check_nothing_is_covered(page, lambda: hands.press("4 3"), "Two of clubs", "one higher")


async def test_a_stuck_player_with_no_connection_gets_three_notices_that_cover_nothing(
    server, open_page, arrive, console
):
    console.allow_outage()
    seed, stuck = dead_end()
    player, _ = await race_with_hints(server, arrive, seed, stuck.record)
    with Proxy(server.port) as proxy:
        page = await open_page(f"{proxy.url}/r/{player.room.code}", player=player)
        await see(page, "No useful moves left")
        proxy.cut(stay_down=True)
        await check_nothing_is_covered(
            page, lambda: page.keyboard.press("a"), "No useful moves", "Reconnecting", "safely"
        )
