"""Write docs/settings.md from settings.py, where each setting stands with its reason."""

import importlib
import re
from pathlib import Path

from kabal_server.settings import Settings

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "settings.md"

OPENING = """\
# Settings and limits

Each setting is an environment variable. `kabal serve --help` lists those that are flags too, and
a flag wins. Give all nodes the same values. `scripts/settings_page.py` writes this page from the
code. [A few caps](#fixed-caps) are fixed. A variable that is nearly a setting, such as
`KABAL_DATADIR`, is named at the start and ignored. So as not to stop under Kubernetes, Kabal passes
over a `KABAL_PORT` that starts with `tcp://`.
"""
SECTIONS = {
    "host": "Hosting",
    "countdown_seconds": "Playing",
    "commit_linger_ms": "Timing",
    "rate_limits": "Limits",
    "idle_room_seconds": "What expires",
}
CAPS = {
    "Racers in a room": ("wire", "MOST_RACERS"),
    "Bots in a room": ("rooms", "_MOST_BOTS"),
    "Seconds in a race": ("wire", "LONGEST_TIME_LIMIT"),
    "Characters in a seed": ("rooms", "_LONGEST_SEED"),
    "Letters in a player's name": ("players", "LONGEST_NAME"),
    "Letters in a group's name": ("groups", "LONGEST_NAME"),
    "Devices of one player; past it the oldest is signed out": ("players", "MOST_DEVICES"),
    "Entries on one page of a board": ("leaderboards", "MOST_A_PAGE"),
    "Rows in a board's CSV": ("leaderboards", "_MOST_ROWS"),
    "Bytes in a file for `kabal solve`": ("cli", "_LARGEST_FILE"),
}
"""Each with the folder and the name of its constant."""


def row_of_cap(what: str, folder: str, name: str) -> str:
    for file in (*ROOT.glob(f"server/*/{folder}/*.py"), *ROOT.glob(f"protocol/*/{folder}/*.py")):
        if re.search(rf"(?m)^{name} =", file.read_text()):
            module = importlib.import_module(".".join(file.with_suffix("").parts[-3:]))
            return f"| {what} | {getattr(module, name):,} | `{folder}/{file.name}` |"
    raise LookupError(f"{name} is no longer in {folder}")


def default_of(name: str) -> str:
    field = Settings.model_fields[name]
    if name == "timezone":
        return "the data's own"
    if field.default_factory:
        return "your user data folder"
    if isinstance(field.default, bool):
        return "`on`" if field.default else "`off`"
    return "none" if field.default in (None, []) else f"`{field.default}`"


def page() -> str:
    lines = [OPENING.rstrip()]
    for name, field in Settings.model_fields.items():
        if name in SECTIONS:
            lines += ["", f"## {SECTIONS[name]}", "", "| Variable | Default | What and why |"]
            lines.append("|---|---|---|")
        assert field.description, f"{name} has no reason"
        reason = " ".join(field.description.split())
        lines.append(f"| `KABAL_{name.upper()}` | {default_of(name)} | {reason} |")
    lines += ["", "## Fixed caps", "", "| What | At most | Set in |", "|---|---|---|"]
    lines += [row_of_cap(what, *constant) for what, constant in CAPS.items()]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page())
