"""`kabal admin chat`: where each group's news is posted."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kabal_server.cli.admin.running import BY, Commands, moment

if TYPE_CHECKING:
    from kabal_protocol.api.chats import ChatAttempt, GroupChat
    from kabal_server.web.floors import Floors

commands = Commands(no_args_is_help=True, help="Post a group's news in its chat.")

GroupId = Annotated[str, typer.Argument(help="A group's id, from `list`.")]
# Spelt again here, so that every other command starts without loading the models.
Service = Literal["slack", "teams", "discord", "json"]
Language = Literal["en", "nb"]


@commands.add
async def list_(
    floors: "Floors", name: Annotated[str, typer.Argument(help="Any part of a group's name.")] = ""
) -> list[str]:
    """List the groups, with their ids and their chats."""
    found = await floors.admin.chats.listed(name, sys.maxsize)
    return [*map(_line, found.groups), f"Groups: {found.total}"]


@commands.add
async def connect(
    floors: "Floors",
    group: GroupId,
    service: Annotated[Service, typer.Argument(help="What is at the webhook's address.")],
    language: Annotated[Language, typer.Option(help="The language of the posts.")] = "en",
) -> list[str]:
    """Connect a group to a webhook. Its address is asked for, or read from standard input."""
    from kabal_protocol.api.chats import ChatChoice

    # Never an argument, which the shell's history and the list of processes would show.
    if sys.stdin.isatty():
        address = typer.prompt("The webhook's address (it is not shown)", hide_input=True)
    else:
        address = sys.stdin.buffer.read(64_000).decode(errors="replace")
    choice = ChatChoice(service=service, address=address, language=language)
    connected = await floors.admin.chats.connect(BY, group, choice)
    return [_line(connected), f"Try it with: kabal admin chat test {connected.group}"]


@commands.add
async def language(
    floors: "Floors",
    group: GroupId,
    language: Annotated[Language, typer.Argument(help="English or bokmål.")],
) -> list[str]:
    """Choose the language of a group's posts."""
    return [_line(await floors.admin.chats.set_language(BY, group, language))]


@commands.add
async def test(floors: "Floors", group: GroupId) -> list[str]:
    """Post a greeting now. It exits with 1 unless the chat takes it."""
    from kabal_server.settings import SetupError

    chat = (await floors.admin.chats.send_test(BY, group)).chat
    if chat and chat.last and chat.last.outcome != "sent":
        raise SetupError(_in_words(chat.last))
    if chat and chat.service == "teams":
        return [
            "Sent. Look in the chat, or else at the workflow's runs: Teams accepts before it posts."
        ]
    return ["Sent. Look in the chat."]


@commands.add
async def disconnect(floors: "Floors", group: GroupId) -> list[str]:
    """Stop a group's posts, and forget the address."""
    return [_line(await floors.admin.chats.disconnect(BY, group))]


def _line(group: "GroupChat") -> str:
    state = "no chat"
    if chat := group.chat:
        last = f", last try {moment(chat.last.at)}: {chat.last.outcome}" if chat.last else ""
        state = f"{chat.service} in {chat.language}, {chat.waiting} waiting{last}"
    return f"{group.group}  members: {group.members:<3}  {state}  {group.name}"


def _in_words(attempt: "ChatAttempt") -> str:
    from kabal_client.wording import t

    status = f" (HTTP {attempt.status})" if attempt.status else ""
    return t(f"chats.outcome_{attempt.outcome}") + status
