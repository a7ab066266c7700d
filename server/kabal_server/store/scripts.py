"""Lua scripts. Each declares its keys, checks before it writes, and is safe to repeat."""

import hashlib
from pathlib import Path

_CLOCK = (Path(__file__).parent / "clock.lua").read_text()


class Script:
    """The file `name`.lua beside the module `beside`, with `clock()` defined."""

    def __init__(self, beside: str, name: str) -> None:
        self.source = _CLOCK + (Path(beside).parent / f"{name}.lua").read_text()
        self.sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()
