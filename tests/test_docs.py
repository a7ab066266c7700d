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
from tests.support.servers import PATIENCE

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text(), re.S))
    if "print(" in code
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


def headings_of(page):
    """As GitHub spells them in a link. A comment in a block of code is no heading."""
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
    titles = re.findall(r"(?m)^#+ (.*)", prose)
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            assert headings_of(target).count(heading) == 1, f"{path}#{heading}"


def test_the_readmes_table_leads_to_every_page():
    _, table = (ROOT / "README.md").read_text().split("\n## Docs\n")
    listed = {ROOT / path for path in re.findall(r"\]\((\S+\.md)\)", table)}
    assert listed == {*PAGES} - {ROOT / "README.md"}


def test_every_setting_that_a_page_names_exists():
    settings = (ROOT / "docs" / "settings.md").read_text()
    for_others = (ROOT / "docker-compose.yml").read_text() + (ROOT / "deploy/Caddyfile").read_text()
    named = " ".join(page.read_text() for page in PAGES if page.name != "CONTRIBUTING.md")
    variables = re.compile(r"KABAL_[A-Z_]+")
    assert {*variables.findall(named)} - {*variables.findall(settings + for_others)} == set()
