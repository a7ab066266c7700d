"""`python3 run` keeps the install in step with the checkout."""

import shutil
import subprocess
import sys
import venv

from hatch_build import ROOT

# In place of the venv's Python: its pip notes the version, which `kabal` then prints.
PYTHON = """#!/bin/sh
case "$*" in *install*) cp pyproject.toml .venv/version; echo installing;; esac
"""
KABAL = "#!/bin/sh\ncat .venv/version\n"


def checkout_in(tmp_path):
    """Gives a function that runs it at a version, and says whether that installed."""
    programs = tmp_path / ".venv/bin"
    programs.mkdir(parents=True)
    for name, text in {"python": PYTHON, "kabal": KABAL, "pip": ""}.items():
        (programs / name).write_text(text)
        (programs / name).chmod(0o755)
    shutil.copy(ROOT / "run", tmp_path)
    (tmp_path / "constraints.txt").touch()

    def run_as(version):
        (tmp_path / "pyproject.toml").write_text(version)
        command = [sys.executable, "run", "--version"]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
        assert ran.stdout == version
        return "installing" in ran.stderr

    return run_as


def test_each_change_of_version_installs_once_also_back_and_forth(tmp_path):
    run_as = checkout_in(tmp_path)
    assert [*map(run_as, ["old", "new", "new", "old", "new"])] == [True, True, False, True, True]

    # The `run` of 1.0.0 leaves the stamps that it finds.
    (tmp_path / ".venv/version").write_text("1.0.0")
    (tmp_path / ".venv/installed-0123456789abcdef").touch()
    assert [run_as("new"), run_as("new")] == [True, False]


def test_it_sets_itself_up_again_when_python_has_become_another_version(tmp_path):
    run_as = checkout_in(tmp_path)
    run_as("same")
    # `python -m venv` finds this one first, which makes the stand-ins again.
    shutil.copytree(tmp_path / ".venv/bin", tmp_path / "fresh/bin")
    (tmp_path / "venv.py").write_text(
        "import shutil as s; s.rmtree('.venv'); s.move('fresh', '.venv')"
    )
    # As an upgrade leaves it: a real Python, which finds none of the packages.
    (tmp_path / ".venv/bin/python").unlink()
    venv.create(tmp_path / ".venv", symlinks=True)
    assert [run_as("same"), run_as("same")] == [True, False]
