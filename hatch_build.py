"""Build the web page when it is missing or older than its source.

Hatchling runs this for every wheel, sdist and install, and `python hatch_build.py` runs it alone.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent
STAMP = ".built-from"
CONDA_NODE = "nodejs >=22.12,<23"


class BuildFailed(Exception):
    pass


def build_page(root: Path = ROOT) -> None:
    web, page = root / "client/web", root / "client/kabal_client/page"
    if is_stamped(page, fingerprint(page_sources(root))):
        return
    with one_at_a_time(web / "package.json"):
        # Taken before the build, so that an edit made during it leaves the page stale.
        wanted = fingerprint(page_sources(root))
        if is_stamped(page, wanted):
            return
        print("Building the web page…", file=sys.stderr)
        path = path_with_node(web / ".node")
        packages = fingerprint([web / "package-lock.json"])
        if not is_stamped(web / "node_modules", packages):
            npm(["ci", "--include=dev", "--no-audit", "--no-fund"], web, path)
            (web / "node_modules" / STAMP).write_text(packages)
        with tempfile.TemporaryDirectory(prefix=".page-", dir=page.parent) as scratch:
            built = Path(scratch, "new")
            name = wanted[:16]  # As the server gives it in `welcome.page`.
            npm(["run", "build", "--", "--outDir", str(built)], web, path, PAGE_BUILD=name)
            (built / STAMP).write_text(wanted)
            # A running server never sees half a page: whole folders change places.
            with suppress(FileNotFoundError):
                page.rename(Path(scratch, "old"))
            built.rename(page)


def page_sources(root: Path) -> list[Path]:
    web = root / "client/web"
    found = [*web.glob("*.*")]
    found += [file for each in ("src", "public", "plugins") for file in (web / each).rglob("*.*")]
    found += (root / "client/kabal_client/wording").rglob("*.json")
    return [path for path in found if path.is_file() and not path.name.startswith(".")]


def fingerprint(files: list[Path]) -> str:
    """From the contents, because Git and archives do not keep the times of files."""
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(file.name.encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()


def is_stamped(folder: Path, wanted: str) -> bool:
    try:
        return (folder / STAMP).read_text() == wanted
    except FileNotFoundError:
        return False


@contextmanager
def one_at_a_time(lock: Path) -> Iterator[None]:
    with lock.open() as held:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(held, fcntl.LOCK_EX)
        yield


def path_with_node(own: Path) -> str:
    """A PATH with Node and npm on it. Without usable ones, conda-forge's are put in `own`."""
    path = os.environ.get("PATH", os.defpath)
    if has_node(path):
        return path
    path = os.pathsep.join([str(own / "bin"), str(own), path])
    if not has_node(path):
        fetch_node(own)
    return path


def has_node(path: str) -> bool:
    node = shutil.which("node", path=path)
    if not node or not shutil.which("npm", path=path):
        return False
    try:
        version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout
        return suits_vite(version)
    except (OSError, ValueError):
        return False


def suits_vite(version: str) -> bool:
    major, minor = map(int, version.lstrip("v").split(".")[:2])
    return (major == 20 and minor >= 19) or (major, minor) >= (22, 12)


def fetch_node(folder: Path) -> None:
    async def fetch() -> None:
        import rattler

        packages = await rattler.solve(
            ["conda-forge"], [CONDA_NODE], virtual_packages=rattler.VirtualPackage.detect()
        )
        await rattler.install(packages, folder, show_progress=False)

    import asyncio

    print("Fetching Node.js from conda-forge…", file=sys.stderr)
    try:
        asyncio.run(fetch())
    except Exception as fault:
        raise BuildFailed(
            "Building the page needs Node.js 22.12 or newer with npm, and fetching it failed"
            f" ({fault}). Install it, and try again."
        ) from fault


def npm(arguments: list[str], web: Path, path: str, **variables: str) -> None:
    ran = subprocess.run(
        [shutil.which("npm", path=path) or "npm", *arguments],
        cwd=web,
        env={**os.environ, "PATH": path, **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if ran.returncode:
        raise BuildFailed(f"{ran.stdout}\n`npm {' '.join(arguments)}` failed in {web}.")


def get_build_hook() -> type:
    """Hatchling's way in. It is imported only here, so that the script runs without it."""
    from hatchling.builders.hooks.plugin.interface import BuildHookInterface

    class PageHook(BuildHookInterface[Any]):
        def initialize(self, version: str, build_data: dict[str, Any]) -> None:
            build_page(Path(self.root))

    return PageHook


if __name__ == "__main__":
    try:
        build_page()
    except BuildFailed as failure:
        sys.exit(str(failure))
