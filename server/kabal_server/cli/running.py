"""What the commands that use the store share: their flags, their loop and their errors."""

import asyncio
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

T = TypeVar("T")

DataDir = Annotated[
    Path | None,
    typer.Option(help="The embedded store's folder.", show_default="your user data folder"),
]
RedisUrl = Annotated[
    str | None, typer.Option(help="Use this Redis, Sentinel or cluster, not the embedded store.")
]


def run(work: Coroutine[Any, Any, T]) -> T:
    if sys.platform == "win32":
        return asyncio.run(work)
    import uvloop

    return uvloop.run(work)


@contextmanager
def faults_in_one_line() -> Iterator[None]:
    from kabal_protocol.reasons import Refused
    from kabal_server.settings import SetupError

    try:
        yield
    except (SetupError, Refused) as fault:
        print(fault, file=sys.stderr)
        raise typer.Exit(1) from None
