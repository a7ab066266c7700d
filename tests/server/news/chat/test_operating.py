"""Only the operator gives an address, and nobody gets it back."""

import asyncio

import pytest
from typer.testing import CliRunner

from kabal_protocol.reasons import Refused
from kabal_server.cli.main import app
from kabal_server.news.chat.webhook import check_address
from tests.support.chat_services import SECRET
from tests.support.clubs import MINUTE, Club
from tests.support.operating import Browser, admin

HOOK = "https://chat.example/hook?sig=a%2Fb"


async def test_the_operator_connects_tests_changes_and_disconnects(site, stand_in, exits):
    club, chat = await Club.found(site, "The office", "Ada", "Bo"), await stand_in("discord")
    await Club.found(site, "A larger one", "Cy", "Di", "Ed")
    browser, path = await Browser.of_operator(site, exits), f"groups/{club.id}/chat"
    choice = {"service": "discord", "address": chat.address}

    owner = await Browser.on(site, exits, Authorization=f"Bearer {club.people[0].token}")
    assert (await owner.ask("PUT", f"/api/operator/{path}", choice))[0] == 403
    replies = [await browser.operate(path, "PUT", choice)]
    assert chat.requests == 0
    replies.append(await browser.operate(path, "PATCH", {"language": "nb"}))
    replies.append(await browser.operate(f"{path}/test", "POST"))
    assert replies[-1]["chat"]["last"]["outcome"] == "sent"
    assert chat.messages[0].lines[0] == "**The office: hei fra Kabal!**"
    chat.next = [404]
    replies.append(await browser.operate(f"{path}/test", "POST"))
    assert replies[-1]["chat"]["last"]["outcome"] == "wrong_address"
    replies.append(await browser.operate("groups"))
    assert [group["name"] for group in replies[-1]["groups"]] == ["The office", "A larger one"]
    assert (await browser.operate("groups?name=LARGER"))["total"] == 1

    for bad in ({"service": "irc"}, {"address": f"{chat.address} x"}, {"address": [SECRET]}):
        replies.append(await browser.ask("PUT", f"/api/operator/{path}", choice | bad))
        assert replies[-1][0] == 400
    for route in (f"/api/groups/{club.id}", "/api/me/data"):
        replies.append(await owner.ask("GET", route))
        assert replies[-1][0] == 200

    await club.play_match()
    await club.node.news.topics.follow_log()
    assert (await browser.operate(path, "DELETE"))["chat"] is None
    club.chat = chat
    await club.after(MINUTE)
    assert chat.requests == 2
    assert (await browser.ask("POST", f"/api/operator/{path}/test"))[0] == 404

    actions = (await browser.operate("actions?limit=5"))["actions"]
    assert [(it["action"], it["group"], it["by"]) for it in reversed(actions)] == [
        (f"{action}_chat", club.id, browser.device["id"])
        for action in ("connect", "change", "test", "test", "disconnect")
    ]
    assert SECRET not in f"{replies}{actions}"


async def test_kabal_admin_does_the_same(site, stand_in):
    club, chat = await Club.found(site, "The office", "Ada"), await stand_in("teams")
    connect = ["admin", "chat", "connect", club.id, "teams", "--language", "nb"]
    connect += ["--redis-url", site.node.settings.redis_url]
    piped = f"\ufeff{chat.address}\r\n".encode()
    ran = [await asyncio.to_thread(CliRunner().invoke, app, connect, input=piped)]
    ran.append(await admin(site, "chat", "test", club.id))
    ran.append(await admin(site, "chat", "language", club.id, "en"))
    chat.next = [410]
    ran.append(await admin(site, "chat", "test", club.id))
    ran.append(await admin(site, "chat", "list"))
    ran.append(await admin(site, "chat", "disconnect", club.id))
    ran.append(await admin(site, "chat", "test", club.id))
    ran.append(await admin(site, "log"))

    assert [one.exit_code for one in ran] == [0, 0, 0, 1, 0, 0, 1, 0]
    assert [message.lines[0] for message in chat.messages] == ["The office: hei fra Kabal!"]
    assert "Copy the address again. (HTTP 410)" in ran[3].output
    assert "teams in en, 0 waiting" in ran[4].output and "wrong_address" in ran[4].output
    assert "no chat" in ran[5].output and "connect one first" in ran[6].output
    assert f"connect_chat  {club.id}" in ran[7].output
    assert SECRET not in "".join(one.output for one in ran)


@pytest.mark.parametrize("typed", [f" {HOOK}\n", f"<{HOOK}>", f'"{HOOK}"', f"\u200b{HOOK}#top"])
def test_an_address_is_taken_as_it_is_pasted(typed):
    assert check_address(typed) == HOOK


@pytest.mark.parametrize(
    "typed",
    [
        *("", "chat.example/hook", "ftp://chat.example", "https://", "https://[", "https://a:b/"),
        *(f"{HOOK}\n{HOOK}", HOOK + HOOK, f"{HOOK}…", HOOK + "x" * 2000),
    ],
    ids=lambda typed: typed[:40],
)
def test_what_is_not_one_whole_address_is_refused_without_being_quoted(typed):
    with pytest.raises(Refused) as refusal:
        check_address(typed)
    assert refusal.value.reason == "bad_webhook" and "example" not in str(refusal.value)
