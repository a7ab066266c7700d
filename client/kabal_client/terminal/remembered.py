"""Who this user is on each server, and their last draw, kept in one private file."""

import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import BaseModel, ValidationError

from kabal_client.terminal.trouble import Trouble
from kabal_client.wording import t
from kabal_protocol.rules import Draw


class Known(BaseModel, frozen=True):
    server: str
    name: str
    token: str


class _File(BaseModel):
    version: Literal[1]
    players: list[Known]
    """The one that played last comes first."""
    draw: Draw = 3


def known_players() -> list[Known]:
    return _read().players


def remember(player: Known) -> None:
    file = _read()
    file.players = [player, *(known for known in file.players if known.token != player.token)]
    _write(file)


def last_draw() -> Draw:
    with suppress(Trouble):  # Playing alone needs no file.
        return _read().draw
    return 3


def other_draw(draw: Draw) -> Draw:
    return 3 if draw == 1 else 1


def remember_draw(draw: Draw) -> None:
    with suppress(Trouble):
        _write(_read().model_copy(update={"draw": draw}))


def _read() -> _File:
    path = _path()
    try:
        return _File.model_validate(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return _File(version=1, players=[])
    except OSError as fault:
        raise Trouble(t("terminal.file_unusable", path=path, cause=fault.strerror)) from None
    except ValidationError as error:
        first = error.errors()[0]
        is_newer = first["type"] == "literal_error" and isinstance(first["input"], int)
        key = "terminal.file_newer" if is_newer else "terminal.file_damaged"
        raise Trouble(t(key, path=path)) from None
    except (ValueError, RecursionError):
        raise Trouble(t("terminal.file_damaged", path=path)) from None


def _write(file: _File) -> None:
    path, text = _path(), file.model_dump_json(indent=2)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A temporary file has mode 600 from its first byte, and takes the old one's place whole.
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(text.encode())
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)
    except OSError as fault:
        raise Trouble(t("terminal.file_unusable", path=path, cause=fault.strerror)) from None


def _path() -> Path:
    return platformdirs.user_config_path("kabal") / "players.json"
