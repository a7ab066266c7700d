"""`kabal admin`: what the operator can do, beside a running server or without one."""

import typer

from kabal_server.cli.admin import access, backing_up, chats, looking, moderating

admin = typer.Typer(no_args_is_help=True, help="Look after the server, its players and its boards.")
for part in (access, backing_up, looking, moderating):
    admin.add_typer(part.commands)
admin.add_typer(chats.commands, name="chat")
