"""Who this user is on each server, kept in one private file."""

import json
import os
import tempfile
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import BaseModel, ValidationError

from kabal_client.terminal.trouble import Trouble
from kabal_client.wording import t


class Known(BaseModel, frozen=True):
    server: str
    name: str
    token: str


class _File(BaseModel):
    version: Literal[1]
    players: list[Known]
    """The one that played last comes first."""


def known_players() -> list[Known]:
    path = _path()
    try:
        return _File.model_validate(json.loads(path.read_bytes())).players
    except FileNotFoundError:
        return []
    except OSError as fault:
        raise Trouble(t("terminal.file_unusable", path=path, cause=fault.strerror)) from None
    except ValidationError as error:
        first = error.errors()[0]
        is_newer = first["type"] == "literal_error" and isinstance(first["input"], int)
        key = "terminal.file_newer" if is_newer else "terminal.file_damaged"
        raise Trouble(t(key, path=path)) from None
    except (ValueError, RecursionError):
        raise Trouble(t("terminal.file_damaged", path=path)) from None


def remember(player: Known) -> None:
    path = _path()
    others = [known for known in known_players() if known.token != player.token]
    text = _File(version=1, players=[player, *others]).model_dump_json(indent=2)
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
