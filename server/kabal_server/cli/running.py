"""What the commands that use the store share: their flags and their errors."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

DataDir = Annotated[
    Path | None,
    typer.Option(help="The embedded store's folder.", show_default="your user data folder"),
]
RedisUrl = Annotated[
    str | None, typer.Option(help="Use this Redis, Sentinel or cluster, not the embedded store.")
]


@contextmanager
def faults_in_one_line() -> Iterator[None]:
    from kabal_protocol.reasons import Refused
    from kabal_server.settings import SetupError

    try:
        yield
    except (SetupError, Refused) as fault:
        print(fault, file=sys.stderr)
        raise typer.Exit(1) from None
