"""The docs say what the code does."""

import re
import runpy
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from kabal_protocol.reasons import Reason
from kabal_protocol.wire import events, requests, shapes
from tests.servers import PATIENCE

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
EXAMPLES = [
    pytest.param(code, id=f"{page}-{number}")
    for page in ("README.md", "docs/sdk.md", "docs/boards.md")
    for number, code in enumerate(
        re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.S)
    )
]


def python(*arguments):
    ran = subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, timeout=PATIENCE
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs(server, code):
    assert python("-c", code.replace("http://127.0.0.1:8080", server.url))


def test_the_example_program_races(server):
    printed = python(ROOT / "examples" / "race.py", server.url)
    assert sorted(re.findall(r"(\w+): \d+ cards up", printed)) == ["Left", "Right"]


def test_the_settings_page_is_fresh():
    script = runpy.run_path(str(ROOT / "scripts" / "settings_page.py"))
    assert script["PAGE"].read_text() == script["page"](), "run scripts/settings_page.py"


def test_the_protocol_page_names_every_type_field_and_reason():
    models = [*get_args(events.AnyEvent), *get_args(requests.AnyRequest)]
    models += [
        requests.Hello,
        requests.TvHello,
        requests.PlayMove,
        requests.DealChoice,
        shapes.Rules,
        shapes.Result,
    ]
    models += [events.MemberState, events.SeatState, events.RaceState, shapes.Hint]
    names = {*Reason, *shapes.Standing._fields, *get_args(shapes.Unranked)}
    for model in models:
        names |= {*model.model_fields, getattr(model.model_fields.get("type"), "default", "type")}
    quoted = " ".join(re.findall(r"`([^`\n]+)`", (ROOT / "docs" / "protocol.md").read_text()))
    assert names - set(re.findall(r"\w+", quoted)) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text())
            assert heading in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
