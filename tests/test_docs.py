"""The docs say what the code does."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from kabal_client import Player
from scripts import reference
from tests.support.servers import PATIENCE

ROOT = Path(__file__).parent.parent
REFERENCE = sorted(ROOT.glob("docs/reference/*.md"))
MANUAL = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), *REFERENCE]
PAGES = [*MANUAL, *ROOT.glob("protocol/**/README.md"), *ROOT.glob("server/**/README.md")]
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


def test_the_reference_is_fresh():
    written = {page: page.read_text() for page in REFERENCE}
    assert written == reference.generate(), "run python -m scripts.reference"


def test_a_public_call_with_no_docstring_stops_the_reference(monkeypatch):
    monkeypatch.setattr(Player.give_up, "__doc__", None)
    with pytest.raises(reference.Undescribed, match=r"Player\.give_up"):
        reference.generate()


def test_the_manual_is_short():
    assert sum(len(page.read_text().split()) for page in {*MANUAL} - {*REFERENCE}) < 20_000


def headings_of(page):
    """As GitHub spells them in a link. A comment in a block of code is no heading."""
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
    titles = re.findall(r"(?m)^#+ (.*)", prose)
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            assert headings_of(target).count(heading) == 1, f"{path}#{heading}"


def test_the_readmes_table_leads_to_every_page():
    _, table = (ROOT / "README.md").read_text().split("\n## Docs\n")
    listed = {ROOT / path for path in re.findall(r"\]\((\S+\.md)\)", table)}
    assert listed == {*MANUAL} - {ROOT / "README.md"}


def test_every_setting_that_a_page_names_exists():
    settings = (ROOT / "docs/reference/settings.md").read_text()
    for_others = (ROOT / "docker-compose.yml").read_text() + (ROOT / "deploy/Caddyfile").read_text()
    named = " ".join(page.read_text() for page in PAGES if page.name != "CONTRIBUTING.md")
    variables = re.compile(r"KABAL_[A-Z_]+")
    assert {*variables.findall(named)} - {*variables.findall(settings + for_others)} == set()
