"""A private server and its operator's page, as people meet them."""

import asyncio
import re

import pytest
import segno
from playwright.async_api import expect

from kabal_server.web.routes.links import QR_MASK
from tests.support.browser.visitors import (
    SMALL_PHONE,
    TV,
    button,
    check_screen,
    give_name,
    open_the_log,
    see,
    unfold,
)
from tests.support.decks import secret_seed, winning_line
from tests.support.playing import play_all
from tests.support.servers import Kabal, eventually, kabal


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    server = Kabal(tmp_path_factory.mktemp("private"), "--private")
    try:
        yield server.start()
    finally:
        server.stop()
    server.assert_no_faults()


async def link_from(server, *command):
    ran = await asyncio.to_thread(kabal, "admin", *command, data_dir=server.data_dir)
    return ran.stdout.strip()


async def shows_qr_of(page, link):
    picture = segno.make_qr(link, mask=QR_MASK).svg_data_uri(border=2, light="white", omitsize=True)
    await expect(page.get_by_role("img", name="QR code")).to_have_attribute("src", picture)


async def test_a_shared_link_asks_one_question_and_a_code_alone_shows_nothing(
    private, arrive, open_page, console
):
    console.allow("status of 403")
    invite = (await link_from(private, "invite")).partition("#")[2]
    host = await arrive(private, "Zebedee", invite=invite)
    code = await host.create_room()
    room = f"{private.url}/r/{code}"

    friend = await open_page(f"{host.link}.")
    await see(friend, "Zebedee")
    assert friend.url == room
    await friend.reload()
    await give_name(friend, "Ada")
    await shows_qr_of(friend, host.link)
    await check_screen(friend)
    await friend.wait_for_function("!localStorage.getItem('kabal/1/invitation')")

    tv = await open_page(f"{room}?watch#{invite}", **TV)
    await see(tv, "Ada")
    await shows_qr_of(tv, host.link)
    await check_screen(tv)
    assert tv.url == f"{private.url}/tv/{code}"

    stranger = await open_page(f"{room}#{'a' * 16}", **SMALL_PHONE)
    await see(stranger, "That invitation does not work")
    await check_screen(stranger)
    assert "Zebedee" not in await stranger.content()
    # Or its fetching of practice deals could be the first to learn of a new invitation.
    await stranger.route("**/api/practice/stock", lambda unanswered: None)
    await stranger.get_by_label("paste the invitation").fill(f" {invite.upper()} ")
    await button(stranger, "Come in").click()
    await see(stranger, "Zebedee")
    # Looking and downloading need no name.
    assert (await stranger.request.get(f"{private.url}/api/leaderboards/wins.csv")).ok

    # The invitation is replaced while one has a name, and the other is about to give one.
    new = (await link_from(private, "invite", "--replace")).partition("#")[2]
    await give_name(stranger, "Eve")
    await see(stranger, "This Kabal is private")
    await stranger.goto(f"{room}#{new}")
    await see(stranger, "Zebedee")
    # An older link, opened afterwards, takes nothing away.
    await stranger.goto(f"{private.url}/tv/{code}#{invite}")
    await see(stranger, "Zebedee")
    await stranger.goto(f"{room}#{invite}")
    await give_name(stranger, "Eve")
    await see(friend, "Eve")
    await shows_qr_of(friend, f"{room}#{new}")
    await see(tv, "This Kabal is private")

    # A code is a way in by itself, and only a press spends it.
    await tv.goto((await host.api.make_code()).url)
    await expect(button(tv, "Sign in")).to_be_visible()
    assert (await host.api.devices()).count == 1
    await button(tv, "Sign in").click()
    await expect(tv.get_by_role("link", name="Me: Zebedee")).to_be_visible()
    await expect(tv.get_by_text("This Kabal is private")).to_have_count(0)


async def test_the_operator_looks_after_the_server_from_a_phone(
    private, arrive, open_page, console
):
    console.allow("status of 40[34]")
    invitation = await link_from(private, "invite")
    cheat, bo = [await arrive(private, name, invite=invitation) for name in ("<b>Cheat", "Bo")]
    code = await cheat.create_room()
    await bo.join(code)
    await cheat.start()
    await cheat.wait_for_deal()
    await play_all(cheat, winning_line(secret_seed(private, code)))
    await bo.give_up()
    await bo.wait_for_results()

    async def winners():
        return [entry.name for entry in (await bo.api.board("fastest")).entries]

    async def nobody_has_won():
        return not await winners()

    await eventually(winners)
    link = await link_from(private, "operator")
    late = await open_page(link, locale="nb-NO")  # As a mail scanner, which presses nothing.
    await expect(button(late, "Bruk denne enheten")).to_be_visible()
    phone = await open_page(link, **SMALL_PHONE)
    await button(phone, "Use this device").click()
    await expect(phone.get_by_role("region", name="Playing now")).to_contain_text(code)
    assert phone.url == f"{private.url}/operator"
    await see(phone, invitation)
    await expect(phone.get_by_role("region", name="The server")).to_contain_text("Built in")
    await check_screen(phone)
    await button(late, "Bruk denne enheten").click()
    await see(late, "Denne lenken er brukt eller for gammel")

    await phone.goto(f"{private.url}/races/{cheat.race_id}")
    await phone.evaluate("() => { navigator.share = async ({text}) => { window.shared = text } }")

    async def shares_the_invitation():
        await button(phone, "Share").click()
        replay = f"{private.url}/races/{cheat.race_id}#{invitation.partition('#')[2]}"
        return await phone.evaluate("window.shared") == replay

    await eventually(shares_the_invitation)
    await phone.get_by_role("link", name="Strike a result").click()
    await phone.get_by_role("button", name=re.compile("Strike: .<b>Cheat")).click()
    await see(phone, "Struck")
    await check_screen(phone)
    await eventually(nobody_has_won)
    replay = await open_page(f"{private.url}/races/{cheat.race_id}", player=bo, **SMALL_PHONE)
    await expect(replay.get_by_role("listitem").filter(has_text="Struck")).to_contain_text("Cheat")
    await phone.get_by_role("link", name="Look after Kabal").click()

    players = phone.get_by_role("region", name="Players")
    await players.get_by_label("Find a name").fill("cheat")
    await see(phone, re.compile("^1 player$"))
    await players.get_by_role("button", name="<b>Cheat").click()
    await phone.get_by_label("New name").fill("Cheater")
    await check_screen(phone)
    await phone.keyboard.press("Enter")
    await players.get_by_role("button", name="Cheater").click()
    await button(phone, "Ban").click()
    await expect(phone.get_by_label("cannot come back under another name")).to_be_checked()
    await check_screen(phone)
    await button(phone.get_by_role("dialog", name=re.compile("^Ban")), "Ban").click()
    await expect(players).to_contain_text("Banned")
    await cheat.wait_until(lambda: cheat.room is None)
    assert await link_from(private, "invite") != invitation

    await phone.get_by_label("links let friends in").click()
    await button(phone, "Make a new invitation").click()
    await button(phone, "Make a new one").click()
    await open_the_log(phone)
    log = phone.get_by_role("region", name="What has been done").get_by_role("listitem")
    await expect(log).to_contain_text(
        ["new invitation", "no longer", "new invitation", "Banned", "Renamed"]
    )
    assert "kabal admin invite --replace" in await link_from(private, "ban", cheat.id)
    await see(phone, await link_from(private, "invite", "--in-links"))

    # The operator needs no invitation to play, and finds the page again under Settings.
    await phone.goto(f"{private.url}/r/{code}")
    await expect(phone.get_by_label("Your name")).to_be_visible()
    await link_from(private, "invite", "--replace")
    await give_name(phone, "Boss")
    await bo.wait_until(lambda: "Boss" in [member.name for member in bo.room.members])
    await button(phone, "Settings").click()
    await phone.get_by_role("link", name="Look after Kabal").click()
    await unfold(phone, "Devices that can open this page")
    await button(phone, "Remove: This device").click()
    await button(phone.get_by_role("dialog"), "Remove").click()
    await see(phone, "This page is for the person who runs this Kabal")
