"""What a chat app shows for a link, read from the HTML as it is served."""

import re
import struct
from html.parser import HTMLParser

import pytest
from redis.exceptions import ConnectionError as RedisAway

from tests.support.challenges import made_up_challenge, made_up_try
from tests.support.clubs import Club
from tests.support.races import DEAL, seat

PLAIN = ("Kabal", "Race your friends on the same deal of Klondike solitaire.")
NAME = '"><script>="/ &lt; {x}'


class Head(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags = {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if "property" in found:
            self.tags[found["property"]] = found["content"]


@pytest.fixture
def preview(http):
    async def preview(site, path, **headers):
        async with http.get(f"{site.url}{path}", headers=headers) as reply:
            assert reply.status == 200
            preview.html = await reply.text()
        preview.tags = Head(preview.html).tags
        return preview.tags["og:title"], preview.tags["og:description"]

    return preview


async def links_on(site):
    club = await Club.found(site, "The <b>office", NAME, "Bo")
    host = await site.node.players.sign_in(club.people[0].token)
    code, match = await site.node.groups.membership.race_now(club.id, host), await club.play_match()
    race = await site.attempt(seat(club.people[0], 52, 151, moves=("AS>F",)))
    return {
        "room": f"/r/{code}",
        "group": f"/g/{club.id}",
        "daily": "/daily/2026-03-02",
        "match": f"/matches/{match}",
        "replay": f"/races/{race.id}",
        "ghost": f"/ghost/{race.id}/0",
    }


async def test_each_kind_of_link_has_a_title_a_line_and_a_picture(site, preview, http):
    links, shown = await links_on(site), {}
    for kind, path in links.items():
        shown[kind] = await preview(site, path)
        assert "<script>" not in preview.html and "<b>" not in preview.html
        assert not re.search(rf"{DEAL.seed}|\b[2-9ATJQK][CDHS]\b", str(preview.tags)), kind
    assert {kind: title for kind, (title, _) in shown.items()} == {
        "room": f"Race {NAME} at solitaire",
        "group": "The <b>office",
        "daily": "The daily deal for Monday 2 March",
        "match": f"{NAME} won the match",
        "replay": f"{NAME}: all cards up in 2:31",
        "ghost": f"Can you beat {NAME}?",
    }
    assert len({line for _, line in shown.values()}) == 6
    assert await preview(site, f"{links['room'].lower()}.") == shown["room"]
    norwegian = {"Accept-Language": "nb-NO,en;q=0.5"}
    assert (await preview(site, "/daily", **norwegian))[0] == "Dagens kabal"

    async with http.get(f"{site.url}/preview.png") as reply:
        picture = await reply.read()
        assert (reply.content_type, picture[1:4]) == ("image/png", b"PNG")
    size = preview.tags["og:image:width"], preview.tags["og:image:height"]
    assert struct.unpack(">II", picture[16:24]) == tuple(map(int, size))


async def test_under_a_path_the_picture_and_the_scripts_keep_it(open_site, preview):
    site = await open_site(public_url="https://example.org/kabal")
    assert (await preview(site, (await links_on(site))["room"]))[0] == f"Race {NAME} at solitaire"
    assert preview.tags["og:image"] == "https://example.org/kabal/preview.png"
    assert 'src="/kabal/assets/' in preview.html


async def test_a_private_server_shows_only_the_plain_preview(site, open_site, preview):
    links, private = await links_on(site), await open_site(private=True)
    assert {await preview(private, path) for path in links.values()} == {PLAIN}


async def test_a_link_to_nothing_and_a_store_that_is_away_still_give_the_page(
    site, preview, monkeypatch
):
    links = await links_on(site)
    wrong = ["/", "/r/x", "/g/x", "/daily/x", "/matches/x", "/races/x", "/ghost/x/y", "/r/%00"]
    assert {await preview(site, path) for path in [*wrong, f"{links['ghost']}9"]} == {PLAIN}

    async def away(*command):
        raise RedisAway

    monkeypatch.setattr(site.node.store, "call", away)
    assert await preview(site, links["room"]) == PLAIN


async def test_a_groups_old_link_shows_nothing_once_it_is_replaced(site, preview):
    club = await Club.found(site, "The office", "Ada")
    group = await site.node.groups.membership.replace_link(club.id, club.people[0].id)
    assert await preview(site, f"/g/{club.id}") == PLAIN
    assert (await preview(site, f"/g/{group.link}"))[0] == "The office"


async def test_wrong_codes_count_as_guesses(open_site, preview):
    site = await open_site(guesses_per_address=3)
    links = await links_on(site)
    for path in ("/r/CCCCCC", "/r/CCCCCC", f"/g/{'0' * 24}", f"/g/{'0' * 24}"):
        await preview(site, path)
    assert await preview(site, links["room"]) != PLAIN
    await preview(site, "/r/DDDDDD")
    assert {await preview(site, links[kind]) for kind in ("room", "group")} == {PLAIN}


async def test_a_challenge_names_its_maker_and_never_a_result(site, preview):
    ada, bo = await site.people(NAME, "Bo")
    id = await made_up_challenge(site.node, ada.id)
    before = await preview(site, f"/c/{id}")
    await made_up_try(site.node, id, seat(bo, 52, 151))
    assert await preview(site, f"/c/{id}") == before
    assert before[0] == f"{NAME} challenges you"
    await site.node.players.update(ada.id, banned=1)
    assert (await preview(site, f"/c/{id}"))[0] == "A challenge waits for you"
    assert await preview(site, f"/c/{'0' * 20}") == PLAIN
