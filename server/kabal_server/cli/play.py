"""`kabal play`."""

from contextlib import AsyncExitStack
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kabal_server.cli.running import faults_in_one_line
from kabal_server.runtime.loop import run

if TYPE_CHECKING:
    from kabal_client.terminal.links import Invitation

Server = Annotated[
    str | None, typer.Option(help="The server's address.", show_default="the one on this computer")
]
Language = Annotated[
    Literal["en", "nb"] | None,
    typer.Option(help="English or bokmål.", show_default="your locale's"),
]


def play(
    link: Annotated[str, typer.Argument(help="A link, or a room's code.", show_default=False)] = "",
    name: Annotated[
        str | None, typer.Option(help="Who plays.", show_default="whoever played last")
    ] = None,
    server: Server = None,
    language: Language = None,
) -> None:
    """Play in the terminal. With no server named or running, on a private one."""
    # Imported here, so that the other commands start without loading Textual.
    from kabal_client.api import invite_for
    from kabal_client.terminal.arriving import ask_name_once, check_terminal
    from kabal_client.terminal.links import read_invitation, read_server
    from kabal_client.terminal.trouble import trouble_in_one_line
    from kabal_client.wording import speak

    speak(language)
    with faults_in_one_line(), trouble_in_one_line():
        invitation = read_invitation(link)
        if server and not invitation.secret:
            invitation = invitation._replace(secret=invite_for(server, None))
        server = invitation.server or (server and read_server(server))
        check_terminal()
        # With --name it may be a script that plays, and that could answer no question.
        may_ask = name is None
        name = None if invitation.sign_in else ask_name_once(name)
        run(_play(server, name, invitation, may_ask=may_ask))


def local_server() -> str:
    from kabal_server.settings import read_settings

    return f"http://127.0.0.1:{read_settings().port}"


async def _play(
    server: str | None, name: str | None, invitation: "Invitation", *, may_ask: bool
) -> None:
    from kabal_client.terminal import arriving
    from kabal_client.terminal.links import find_server, not_a_link
    from kabal_client.terminal.trouble import Trouble
    from kabal_client.wording import t

    async with AsyncExitStack() as stack:
        is_private = False
        if server:
            server = await find_server(server)
            if invitation.server not in (None, server) and not invitation.leads_to_a_room:
                raise not_a_link(invitation.server or "")
        else:
            try:
                await find_server(server := local_server())
            except Trouble:
                if invitation.code:
                    raise Trouble(t("terminal.no_server", server=server)) from None
                print(t("terminal.starting", server=server), flush=True)
                from kabal_server.cli.private_server import private_server
                from kabal_server.settings import read_settings

                server = await stack.enter_async_context(private_server(read_settings()))
                is_private = True
        await arriving.play(
            server, name, invitation, is_private=is_private, may_ask=may_ask and not is_private
        )
