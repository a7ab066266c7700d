"""Everything that CI runs, or with `quick` a minute of it. Other arguments go to pytest alone."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WEB = ROOT / "client" / "web"
BIN = Path(sys.executable).parent

sys.path.insert(0, str(ROOT))
from hatch_build import path_with_node  # noqa: E402

LINTERS = [
    (ROOT, ["ruff", "check", "."]),
    (ROOT, ["ruff", "format", "--check", "--quiet", "."]),
    (ROOT, ["mypy"]),
    (ROOT, ["lint-imports", "--no-logo", "--no-cache"]),
    (WEB, ["npm", "run", "--silent", "check"]),
    (WEB, ["npm", "run", "--silent", "test"]),
]
# Most tests wait on other processes, so one more worker than cores keeps them all busy.
PYTEST = ["pytest", "-q", f"-n{min(8, (os.cpu_count() or 1) + 1)}", "--dist=loadfile"]
QUICK = ["tests/protocol", "tests/server", "tests/client", "tests/scripts", "-m", "not slow"]


def main(arguments: list[str]) -> None:
    os.environ["PATH"] = os.pathsep.join([str(BIN), path_with_node(WEB / ".node")])
    # The tests start Kabal hundreds of times, and each start would compile it again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if arguments == ["quick"]:
        sys.exit(subprocess.call([*PYTEST, *QUICK], cwd=ROOT))
    if arguments:
        sys.exit(subprocess.call(["pytest", *arguments], cwd=ROOT))
    # Installing browsers is mostly waiting, which the linters can fill. Few tests need WebKit and
    # Firefox, so the others do not wait for them.
    with in_background("tests.support.browser.programs"):
        with in_background("tests.support.browser.chromium"):
            failed = [command for folder, command in LINTERS if not passes(folder, command)]
        failed += [] if passes(ROOT, PYTEST) else [PYTEST]
    if failed:
        sys.exit(f"Failed: {'; '.join(map(' '.join, failed))}")


def in_background(module: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen([sys.executable, "-m", module], cwd=ROOT)


def passes(folder: Path, command: list[str]) -> bool:
    print("$", *command, flush=True)
    return subprocess.call(command, cwd=folder) == 0


if __name__ == "__main__":
    main(sys.argv[1:])
