"""Each connection is an open file, and a process may have only so many."""

import asyncio
import logging
import sys
from contextlib import suppress
from functools import cache

from kabal_protocol.reasons import Reason, Refused

log = logging.getLogger(__name__)

_WANTED = (1_048_576, 65_536, 24_576, 10_240)  # macOS has a ceiling below its stated hard limit.
_RESERVE = 64  # For Redis, the page's files, and telling newcomers that the server is full.


def raise_open_files_limit() -> None:
    """Child processes inherit it."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _WANTED:
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= most:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
            return


def is_out_of_files(transport: asyncio.BaseTransport | None) -> bool:
    """The system gives out the lowest free number, so a high one means that few are left."""
    socket = transport.get_extra_info("socket") if transport else None
    return socket is not None and socket.fileno() >= _limit() - _RESERVE


def refusal_when_full() -> Refused:
    _warn_once()
    return Refused(Reason.BUSY, f"this server is full: it may open only {_limit()} files")


@cache
def _limit() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if soft == resource.RLIM_INFINITY else soft


@cache
def _warn_once() -> None:
    log.warning(
        "Players are being turned away, because this process may open only %d files. Raise the"
        " hard limit: LimitNOFILE in systemd, ulimits in Compose, or `ulimit -Hn`.",
        _limit(),
    )
