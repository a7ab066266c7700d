"""`kabal deal`."""

from typing import Annotated

import typer

import kabal_protocol
from kabal_protocol.typed import trimmed


def deal(seed: Annotated[str, typer.Argument(help="Any text.")]) -> None:
    """Print the deck that a seed gives."""
    print(*deck_of(seed))


def deck_of(seed: str) -> list[kabal_protocol.Card]:
    """An argument is taken exactly, since scripts check races' seeds with it."""
    if trimmed(seed) != seed:
        warning = f"The seed {seed!a} has a space or a hidden mark at one end."
        typer.echo(f"{warning} Without it, it gives another deal.", err=True)
    try:
        return kabal_protocol.deal(seed)
    except UnicodeEncodeError:
        raise typer.BadParameter("a seed must be UTF-8 text") from None
