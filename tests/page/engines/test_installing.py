"""With stand-ins for apt and for the machine's programs, so that nothing is installed."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.apt import apt_install
from tests.support.browser.programs import programs_or_skip

# On a new machine a real install may hold the lock for a while.
pytestmark = pytest.mark.timeout(900)


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(
    ("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)]
)
def test_missing_browsers_are_named_in_a_skip_which_in_ci_is_a_failure(
    bare_machine, monkeypatch, ci, outcome
):
    monkeypatch.setenv("CI", ci)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception)) as raised:
        programs_or_skip()
    assert raised.type is outcome
    raised.match("WebKit and Firefox are not tested: there is no WebKitWebDriver, .*firefox")


def test_two_installs_take_turns_with_apt(bare_machine, monkeypatch):
    log, apt_get = bare_machine / "log", bare_machine / "apt-get"
    apt_get.write_text(
        f"#!{sys.executable}\nimport sys\nprint(sys.argv[-1], file=open({str(log)!r}, 'a'))"
    )
    apt_get.chmod(0o755)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    with ThreadPoolExecutor() as threads:
        list(threads.map(apt_install, "abc"))
    steps = log.read_text().split()
    assert (steps[::2], sorted(steps[1::2])) == (["update"] * 3, ["a", "b", "c"])
