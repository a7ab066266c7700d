"""The operator's log: one event a line, as text or JSON, with its `extra` as fields.

Nothing that opens a door is logged: no token, link, room code, race id or seed.
An exception's message can quote any of those, so most are left out.
"""

import json
import logging
import re
import traceback
from asyncio import InvalidStateError
from datetime import UTC, datetime

from aiohttp.http import HttpProcessingError

from kabal_server.settings import Settings

_ORDINARY = {*vars(logging.makeLogRecord({})), "message", "asctime"}
_QUOTE_NO_DATA = (AttributeError, ImportError, IndexError, NameError, OSError, TypeError)
_PLAIN_WORD = re.compile(r"[\w.:/-]+", re.ASCII)


def start_logging(settings: Settings, **always: object) -> None:
    """Log to standard error, with the fields `always` on every line."""
    handler = logging.StreamHandler()
    handler.setFormatter(Lines(as_json=settings.log_format == "json", always=always))
    handler.addFilter(_is_server_fault)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("kabal_server").setLevel(settings.log_level.upper())
    logging.captureWarnings(True)


class Lines(logging.Formatter):
    def __init__(self, *, as_json: bool, always: dict[str, object]) -> None:
        super().__init__()
        self._as_json = as_json
        self._always = always

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        event = record.getMessage()
        if record.name == "asyncio":  # Its further lines show tasks, with what they raised.
            event = event.partition("\n")[0]
        fields = {name: value for name, value in vars(record).items() if name not in _ORDINARY}
        fields |= self._always
        fault = record.exc_info[1] if record.exc_info else None
        trace = _trace(fault) if fault else []
        if self._as_json:
            line = {"time": time, "level": record.levelname.lower(), "event": event} | fields
            return json.dumps(line | ({"trace": "\n".join(trace)} if trace else {}), default=str)
        pairs = [f"{name}={_word(value)}" for name, value in fields.items()]
        lines = [" ".join([time, record.levelname, event, *pairs])]
        return "\n".join(map(_escaped, lines + [f"  {line}" for line in trace]))


def _is_server_fault(record: logging.LogRecord) -> bool:
    fault = record.exc_info[1] if record.exc_info else None
    # aiohttp reports each client that hangs up or speaks bad HTTP, and quotes what it sent.
    is_the_clients = isinstance(fault, ConnectionError | HttpProcessingError)
    # It also trips on a reply that goes out just as a stopping node gives up waiting for it.
    is_harmless = isinstance(fault, InvalidStateError) and record.msg == "Unhandled exception"
    return not (record.name.startswith("aiohttp") and (is_the_clients or is_harmless))


def _trace(fault: BaseException) -> list[str]:
    frames = "".join(traceback.format_tb(fault.__traceback__)).splitlines()
    name = type(fault).__qualname__
    last = f"{name}: {fault}" if isinstance(fault, _QUOTE_NO_DATA) else name
    return ["Traceback (most recent call last):", *frames, last]


def _word(value: object) -> str:
    text = str(value)
    return text if _PLAIN_WORD.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def _escaped(line: str) -> str:
    """Without anything that could start another line or steer a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)
