"""Write docs/settings.md from settings.py, where each setting stands with its reason."""

from pathlib import Path

from kabal_server.settings import Settings

PAGE = Path(__file__).resolve().parent.parent / "docs" / "settings.md"

OPENING = """\
# Settings and limits

Each is an environment variable. `kabal serve --help` lists those that are flags too, and a flag
wins. Give all nodes the same values. `scripts/settings_page.py` writes this page from the code.
"""
SECTIONS = {
    "host": "Hosting",
    "countdown_seconds": "Playing",
    "commit_linger_ms": "Timing",
    "rate_limits": "Limits",
    "idle_room_seconds": "What expires",
}


def default_of(name: str) -> str:
    field = Settings.model_fields[name]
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
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page())
