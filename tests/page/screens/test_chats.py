"""The operator connects a group to its chat."""

from aiohttp.test_utils import TestServer
from playwright.async_api import expect

from tests.support.browser.visitors import (
    SMALL_PHONE,
    button,
    check_screen,
    open_as_operator,
    see,
    unfold,
)
from tests.support.chat_services import SECRET, StandIn


async def test_the_operator_connects_a_chat_sends_a_test_and_disconnects(
    server, arrive, open_page, console, exits
):
    console.allow("status of 40[03]")  # A wrong address; the page asks who this is first.
    chat = StandIn("discord")
    chat.serve_at(await exits.enter_async_context(TestServer(chat.app)))
    name, owner = "<b>Chatty</b> office", await arrive(server, "Ada")
    for group in (name, *(f"Quiet {n}" for n in range(8))):
        server.json("/api/groups", method="POST", body={"name": group}, token=owner.token)
    page = await open_as_operator(open_page, server, **SMALL_PHONE)
    await unfold(page, "News in a chat")

    # The players' rows name their groups too.
    chats = page.locator("section", has=page.get_by_label("Find a group")).last
    await chats.get_by_label("Find a group").fill("chatty")
    await expect(chats.get_by_text("Quiet 0")).to_be_hidden()
    await chats.get_by_role("button", name=name).click()
    await page.get_by_label("Discord").check()
    address = page.get_by_label("The webhook’s address")  # noqa: RUF001
    await address.fill("hooks")
    await address.press("Enter")
    await see(page, "That is not a webhook")
    await check_screen(page)
    await address.fill(chat.address)
    await button(page, "Connect").click()

    await see(page, "Posts go to Discord")
    await page.get_by_label("Norsk").click()
    await expect(page.get_by_label("Norsk")).to_be_checked()
    chat.next = [404]
    await button(page, "Send a test").click()
    await see(page, "Copy the address again")
    await check_screen(page)
    await button(page, "Send a test").click()
    await see(page, "The last post got through")
    assert [message.lines[0] for message in chat.messages] == [f"**{name}: hei fra Kabal!**"]
    assert SECRET not in await page.content()

    await button(page, "Disconnect").click()
    await see(page, "Stop the posts")
    await button(page, "Disconnect").click()
    await expect(chats.get_by_role("button", name=name)).to_contain_text("No chat")
    assert SECRET not in server.log.read_text()
