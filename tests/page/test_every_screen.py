"""Every screen fits the smallest phones either way up, in Norwegian large print with long names.

A tour leads a page from screen to screen, and yields each one's name while it shows.
"""

import json
import re
from dataclasses import dataclass
from datetime import timedelta
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

import pytest
import pytest_asyncio

import hatch_build
from kabal_server.hosting.node import Node
from kabal_server.play.deals.deal import Deal
from kabal_server.play.races.runs import Run
from kabal_server.settings import Settings
from kabal_server.store.store import connected
from tests.support.browser.table_hands import TABLE, Hands
from tests.support.browser.visitors import SMALL_PHONE, button
from tests.support.challenges import made_up_challenge, made_up_try
from tests.support.decks import OPEN_DECK, OPEN_LINE, dead_end, spoiled_game, winning_line
from tests.support.matches import gather_in_a_room, put_up
from tests.support.office import in_order, play_daily, play_match
from tests.support.operating import as_operator
from tests.support.playing import play_all
from tests.support.practice import shelve
from tests.support.races import seat
from tests.support.recorded_wins import SEEDS, record_wins
from tests.support.sites import Site, zone_at_noon

PHONES = [(320, 568), (568, 320), (844, 390)]
TABLETS = [(768, 1024), (1024, 768)]
NAMES = ["Ingeborg Kristoffersen", "Torbjørn Aleksandersen", "Bolette Marie Bjørnstad"]
MISFITS = (hatch_build.ROOT / "tests/support/browser/misfits.js").read_text()
ROUTES = (hatch_build.ROOT / "client/web/src/app/routes.ts").read_text()
COUNT_FETCHES = """window.fetching = 0;
    const plainFetch = fetch;
    fetch = (...asked) => (fetching++, plainFetch(...asked).finally(() => fetching--))"""


def nb(key):
    catalogue, name = key.split(".")
    path = files("kabal_client") / "wording/nb" / f"{catalogue}.json"
    return json.loads(path.read_bytes())[name]


@dataclass
class Visitor:
    """Presses by script, so that no press is taken for the second tap of the one before."""

    page: Any

    async def go(self, path, shows):
        """As a link does, since loading the page anew takes far longer."""
        await self.page.evaluate(
            "path => (history.pushState(0, '', path), dispatchEvent(new Event('popstate')))", path
        )
        await self.sees(shows)

    async def sees(self, selector):
        await self.page.locator(selector).first.wait_for()

    async def presses(self, key, shows="dialog"):
        await button(self.page, nb(key)).last.dispatch_event("click")
        await self.sees(shows)

    async def unfolds(self):
        await self.page.locator("details").evaluate_all("all => all.map(it => it.open = true)")

    async def opens(self, selector):
        await self.page.locator(selector).first.wait_for(state="attached")
        await self.unfolds()
        await self.page.locator(selector).first.dispatch_event("click")
        await self.sees("dialog")

    async def closes(self):
        await self.page.locator("dialog header button").last.dispatch_event("click")


@dataclass
class Family:
    """Three players with a group, on a server that can be given made-up results."""

    server: Any
    site: Site
    players: list
    group: str
    visit: Any
    arrive: Any
    start_server: Any


@pytest_asyncio.fixture(loop_scope="session")
async def family(start_server, start_redis, arrive, exits, visit):
    redis, zone = start_redis(), zone_at_noon()
    server = start_server(redis_url=redis.url, timezone=zone, match_pause_seconds=600)
    store = await exits.enter_async_context(connected(redis.url, shards=4))
    node = Node(store, Settings(redis_url=redis.url, pool_size=0, timezone=zone))
    site = Site(node, server.url, None, exits)
    await site.store_deal(str(node.contests.daily.today()))
    players = [await arrive(server, name) for name in NAMES]
    group = (await players[0].api.create_group("Søskenbarna på Hardangervidda")).id
    for player in players[1:]:
        await player.api.join_group(group)
    return Family(server, site, players, group, visit, arrive, start_server)


@pytest.fixture
def visit(open_page):
    async def visit(url, shows, player=None):
        origin = "/".join(url.split("/")[:3])
        stored = [{"name": "kabal/1/large-print", "value": "true"}]
        state = {"origins": [{"origin": origin, "localStorage": stored}]}
        device = SMALL_PHONE | {"locale": "nb-NO", "storage_state": state}
        visitor = Visitor(await open_page(f"{origin}/healthz", player=player, **device))
        await visitor.page.add_init_script(COUNT_FETCHES)
        await visitor.page.goto(url)
        await visitor.sees(f"[data-large-print] :is({shows})")
        return visitor

    return visit


async def as_a_newcomer(family):
    host = family.players[0]
    await host.create_room()
    you = await family.visit(family.server.url, ".hero")
    yield you, "front page of a newcomer"
    for key in ("room.settings", "home.have_code", "room.race_friends"):
        await you.presses(key)
        yield you, key
        await you.closes()
    for path, shows in {
        urlsplit(host.link).path: "[autocomplete=nickname]",
        "/r/ZZZZZZ": ".join-form",
        "/link": ".ways-back",
        "/tv": ".join-form",
        "/nowhere": ".narrow h1",
        "/learn": ".lesson",
    }.items():
        await you.go(path, shows)
        yield you, path
    await Hands(you.page).wait_for_deal()
    await Hands(you.page).press("7 1")
    await you.sees(".table-notice")
    yield you, "a refused move in a lesson"
    for lesson in range(1, 11):
        rule = you.page.locator(".lesson > p").first
        before = await rule.inner_text()
        while await rule.inner_text() == before:
            await you.page.keyboard.press("Shift")
            keys = await you.page.locator(".lesson-task span").inner_text()
            for key in re.findall(rf"\b([1-7WF]|{nb('table.space_bar')})\b", keys):
                await you.page.keyboard.press(key.lower() if len(key) == 1 else "Space")
        yield you, f"lesson {lesson}"

    shelve(family.server)
    await you.go("/practice", f"{TABLE} [data-card]")
    await you.presses("room.hint", ".tip")
    yield you, "practice with a hint"
    await you.presses("room.menu")
    yield you, "practice menu"
    for key in ("room.new_deal", "room.rules", "room.tips", "room.controls"):
        await you.presses(key, f"dialog h2:text-is('{nb(key)}')")
        yield you, key
        await you.closes()
        await you.presses("room.menu")
    await you.closes()
    await you.presses("table.pause", ".paused")
    yield you, "pause"


async def through_a_race(family):
    host, guest, third = family.players
    seed, stuck = dead_end()
    code = await host.create_room()
    await guest.join(code)
    await third.join(code)
    you = await family.visit(host.link, ".members li", host)
    yield you, "lobby of the host"
    for name, selector in {
        "choices": ".rules-line button",
        "what counts": ".ranked",
        "a member's options": ".members li button:last-child",
        "bots": ".members header button",
        "the room's menu": f"[aria-label={nb('room.menu')}]",
    }.items():
        await you.opens(selector)
        yield you, name
        await you.closes()
    await you.page.get_by_role("radio", name=nb("room.format_party")).check()
    await you.sees(".team-sizes")
    yield you, "lobby of a party"
    await you.page.get_by_role("radio", name=nb("room.format_race")).dispatch_event("click")
    await guest.wait_until(lambda: not guest.room.next_match)
    await you.page.close()

    await host.join(code)
    await host.configure(seed=seed)
    await host.give_help(third.id, hints=True)
    tv = await family.visit(f"{family.server.url}/tv/{code}", ".tv-screen bdi")
    await tv.page.locator(".tv-code").evaluate("code => code.firstChild.data = 'WWWWWW'")
    yield tv, "lobby on a TV, with the widest code"
    await host.start()
    await tv.sees(".tv-tracks")
    yield tv, "race on a TV"
    await tv.page.close()
    await third.wait_for_deal()
    for move in stuck.record:
        await third.play(move)
    you = await family.visit(host.link, ".stuck", third)
    yield you, "stuck"
    await you.presses("room.close", ".lane")
    yield you, "table"
    await you.presses("room.undo", f"{TABLE}[data-moves='{len(stuck.record) + 1}']")
    await you.presses("room.hint", ".tip")
    yield you, "hint"
    await you.presses("room.menu")
    yield you, "menu"
    await you.presses("room.give_up", "dialog .primary")
    yield you, "give up?"
    await you.presses("room.give_up", ".watch")
    yield you, "waiting for the others"
    watcher = await family.visit(host.link, ".watch", await family.arrive(family.server))
    yield watcher, "watching"
    await watcher.page.close()
    for player in (host, guest):
        await player.give_up()
    await you.sees(".placings")
    yield you, "results of a guest"
    yield await family.visit(f"{family.server.url}/tv/{code}", ".tv-next"), "standings on a TV"


async def through_a_match(family):
    host, guest, third = family.players
    code = await gather_in_a_room(host, guest)
    you = await family.visit(host.link, ".members li", third)
    yield you, "lobby of a guest"

    async def race():
        await you.sees(f"{TABLE} [data-card]")
        await you.presses("room.menu")
        await you.presses("room.give_up", "dialog .primary")
        await you.presses("room.give_up", ".watch")
        await put_up({host: 20, guest: 9})
        await you.sees(".placings")

    await host.start()
    await race()
    yield you, "results"
    await you.presses("room.more_about_race")
    yield you, "more about the race"
    await you.closes()
    for kind, match in {"match": {"handicaps": True}, "party": {"teams": 2, "party": True}}.items():
        await host.choose_match(3, **match)
        await host.configure(deck=OPEN_DECK)
        await host.start_match(3, **match)
        await race()
        yield you, f"standings of a {kind}"
        await host.end_match()
        await you.sees(".podium" if kind == "match" else "main:not(:has([role=timer])) .results")
        yield you, f"end of a {kind}"
        await you.go(f"/matches/{host.room.match.id}", ".link-rows")
        yield you, f"page of a {kind}"
        await you.go(f"/r/{code}", ".results")


async def before_the_cards(family):
    server = family.start_server(countdown_seconds=600)
    player = await family.arrive(server, NAMES[0])
    await player.create_room(deck=OPEN_DECK)
    await player.add_bot("beginner")
    await player.start_match(3, teams=2)
    you = await family.visit(player.link, ".countdown", player)
    yield you, "countdown"
    await record_wins(server, await family.arrive(server, NAMES[1]), SEEDS[:1])
    await record_wins(server, player, SEEDS[1:2])
    await you.go("/", ".way-choices")
    await you.presses("home.choose")
    await you.page.get_by_role("radio", name=nb("home.opponent_rival")).dispatch_event("click")
    await you.presses("home.play", ".countdown bdi")
    yield you, "a rival's countdown"


async def round_the_pages(family):
    site, group, (me, *others) = family.site, family.group, family.players
    today = site.node.contests.daily.today()
    season = await me.api.start_season(
        group, "Vintermesterskapet", today - timedelta(20), today + timedelta(20)
    )
    for days in range(3):
        await play_daily(site, today - timedelta(days), in_order(*others, me))
    await play_match(site, group, in_order(me, *others))
    await me.api.schedule_match(group, me.now() + 86_400_000, races=3, weekly=True, zone="UTC")
    challenge = await made_up_challenge(site.node, me.id, group)
    for player in (me, *others):
        await made_up_try(site.node, challenge, seat(player, 52, 754))
    seed, record, mistake = spoiled_game()
    lost, won = (
        Run(moves, [4000 * n for n in range(1, len(moves) + 1)])
        for moves in ([*map(str, record)], winning_line(seed))
    )
    seats = seat(me, 2, 90, run=lost), *(seat(it, 52, 754, run=won) for it in others)
    race = (await site.race(*seats, deal=Deal.of_seed(seed, "easy"))).id

    you = await family.visit(family.server.url, ".news-list", me)
    yield you, "front page"
    for number in range(await you.page.locator(".ways button.round").count()):
        await you.opens(f".ways button.round >> nth={number}")
        yield you, f"front page, choices {number}"
        await you.closes()
    for path, shows in {
        "/daily": ".daily-result",
        "/boards": ".standings",
        f"/daily/{today - timedelta(1)}": ".daily-result",
        "/boards/fastest": ".standings",
        "/groups": ".link-rows",
        "/boards/rating": ".board-list > *",
        f"/g/{group}": ".standings",
        f"/g/{group}/manage": "main input",
        f"/g/{group}/seasons/{season.id}": ".standings",
        f"/c/{challenge}": ".challenge-lists",
        f"/p/{me.id}": ".folded",
        "/me": "main input",
        f"/races/{race}": ".playback",
        f"/ghost/{race}/1": ".challenge",
        f"/races/{race}/review/0": ".findings",
        f"/ghost/{race}/0": ".challenge ~ .section",
        f"/races/{race}/review/0?try={mistake.index}": ".trying",
    }.items():
        await you.go(path, shows)
        yield you, path
    bare = (await me.api.create_group("Koret")).id
    for path, key in {f"/g/{bare}": "seasons.start", f"/g/{group}/manage": "schedule.plan"}.items():
        await you.go(path, "main h1")
        await you.opens(f"button:enabled:has-text('{nb(key)}')")
        yield you, key
        await you.closes()

    async with as_operator(family.server) as services:
        link = await services.admin.operators.make_link("", family.server.url)
    await you.page.goto(link.url)
    await you.sees(".narrow .primary")
    yield you, "the operator's link"
    await you.page.locator(".narrow .primary").click()
    await you.sees(".folded:has(.facts)")
    yield you, "operator"
    for name in (NAMES[1], "Koret"):
        await you.opens(f".operator-rows button:has(b:has-text('{name}'))")
        yield you, f"the operator looks at {name}"
        await you.closes()
    await you.go(f"/operator/races/{race}", "main li")
    yield you, "striking a result"


async def at_a_closed_door(family):
    server = family.start_server("--private")
    yield await family.visit(server.url, "main input"), "not invited"


async def from_a_win_to_a_ban(family):
    player = family.players[0]
    await player.practise(deck=OPEN_DECK)
    await play_all(player, OPEN_LINE[:-1])
    you = await family.visit(f"{family.server.url}/r/{player.room.code}", ".victory", player)
    yield you, "a win's celebration"
    await family.site.node.admin.moderation.ban("", player.id, banned=True)
    await you.sees(".narrow a[href$='/link']")
    yield you, "banned"


TOURS = {
    as_a_newcomer: "/ /link /tv /learn /practice",
    through_a_race: "/r/:code /tv/:code",
    through_a_match: "/matches/:id",
    before_the_cards: "/r/:code",
    round_the_pages: """/daily /daily/:day /boards /boards/:name /c/:id /p/:id /me
        /groups /g/:id /g/:id/manage /g/:id/seasons/:season
        /races/:id /races/:id/review/:seat /ghost/:id/:seat /operator /operator/races/:id""",
    at_a_closed_door: "/",
    from_a_win_to_a_ban: "/r/:code",
}
"""The routes that each one shows."""


async def sizes_for(page):
    # A tablet's lanes are laid out as on no phone.
    return PHONES + TABLETS if await page.locator(".lane").count() else PHONES


async def misfits_of(visitor):
    """At each size, with everything unfolded."""
    page = visitor.page
    await page.wait_for_function("() => !fetching")
    await visitor.unfolds()
    await page.wait_for_function("() => !fetching")
    found = []
    for width, height in await sizes_for(page):
        await page.set_viewport_size({"width": width, "height": height})
        found += [f"{width}x{height} {line}" for line in await lasting_misfits(page)]
    return found


async def lasting_misfits(page):
    """A table follows a new size some frames later."""
    for _ in range(15):
        if not (found := await page.evaluate(MISFITS)):
            break
    return found


@pytest.mark.parametrize("tour", TOURS)
async def test_every_screen_fits(tour, family, console):
    console.allow("status of 40[134]")
    found, paths = [], set()
    async for visitor, name in tour(family):
        found += [f"{name}, {line}" for line in await misfits_of(visitor)]
        paths.add(urlsplit(visitor.page.url).path)
    assert not found, "\n".join(found)
    for route in TOURS[tour].split():
        assert any(re.fullmatch(re.sub(r":\w+", "[^/]+", route), path) for path in paths), route


def test_every_route_is_on_a_tour():
    assert {*re.findall(r'"(/[^"]*)":', ROUTES)} == {*" ".join(TOURS.values()).split()}


async def test_each_kind_of_misfit_is_found(open_page):
    page = await open_page(**SMALL_PHONE)
    clipped = "overflow: hidden; width: 60px; white-space: nowrap; text-overflow: ellipsis"
    for fault, markup in [
        ("", "<p>Alt passer</p><button style='width: 44px; height: 44px'>Ja</button>"),
        ("scrolls sideways", "<hr style='width: 400px'>"),
        ("cut off", f"<p style='{clipped}'>Ingeborg Kristoffersen</p>"),
        ("cut off", "<p style='overflow: auto; height: 20px'>En<br>to</p>"),
        ("cut off", "<p class=panel style='width: 20px'>Innstillinger</p>"),
        ("cut off", "<img alt=QR style='display: block; height: 90px; margin-top: -30px'>"),
        ("broken word", "<p style='width: 30px; overflow-wrap: anywhere'>12:34,5</p>"),
        ("too small", "<button style='width: 44px; height: 20px'></button>"),
        ("too small", "<input type=range style='width: 44px; height: 44px'>"),
        ("off the screen", "<p style='position: fixed; top: 540px'><input style='height: 44px'>"),
        ("small cards", "<div class=table-card style='width: 20px'></div>"),
    ]:
        await page.set_content(f"<!doctype html>{markup}")
        found = [re.split(r":| \(", line)[0] for line in await page.evaluate(MISFITS)]
        assert found == ([fault] if fault else []), markup
