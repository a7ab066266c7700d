"""Kabal runs a race when it is installed away from the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

from hatch_build import build_page
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all

ROOT = Path(__file__).resolve().parent.parent

# The checkout's own install lends the dependencies, and none of its source.
LAUNCH = """
import sys
sys.path[:] = [{target!r}] + [path for path in sys.path if path not in {sources!r}]
from importlib.metadata import entry_points
if __name__ == "__main__":
    entry_points(group="console_scripts")["kabal"].load()()
"""


def python(*arguments):
    ran = subprocess.run([sys.executable, "-m", *arguments], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout + ran.stderr


def wheel_from_the_sdist(folder):
    build_page()
    assert "Building the web page" not in python("build", "--outdir", folder, ROOT)  # No Node.
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("not a Git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(params=[wheel_from_the_sdist, git_url], ids=lambda source: source.__name__)
def installed(request, tmp_path):
    target = tmp_path / "site"
    python("pip", "install", "--no-deps", "--target", target, request.param(tmp_path))
    sources = [str(ROOT / name) for name in ("protocol", "server", "client")]
    (tmp_path / "kabal").write_text(LAUNCH.format(target=str(target), sources=sources))
    return sys.executable, tmp_path / "kabal"


@pytest.mark.timeout(400)
async def test_an_installed_kabal_serves_the_page_and_a_race(installed, start_server, start_race):
    server = start_server(command=installed)
    assert b"/assets/" in server.fetch("/")[2]
    (racer,) = await start_race(server, 1, deck=OPEN_DECK)
    await play_all(racer, OPEN_LINE)
    assert (await racer.wait_for_results())[0].won
