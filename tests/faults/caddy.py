"""Caddy with the Caddyfile that docker-compose.yml uses, on loopback and without TLS."""

import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import platformdirs

from tests.support.apt import apt_get
from tests.support.servers import free_port, wait_for

CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"

_FETCH = """
import asyncio, rattler, sys
async def fetch():
    system = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], ["caddy 2.*"], virtual_packages=system)
    await rattler.install(packages, sys.argv[1], show_progress=False)
asyncio.run(fetch())
"""


def caddy_program():
    fetched = platformdirs.user_cache_path("kabal") / "caddy"

    def found():
        return shutil.which("caddy") or shutil.which("caddy", path=fetched / "bin")

    if not found():
        subprocess.run([sys.executable, "-c", _FETCH, fetched])
    if not found():
        # Unpacked and not installed, since installing would start a service on port 80.
        fetched.mkdir(parents=True, exist_ok=True)
        apt_get("download", "caddy", cwd=fetched)
        for package in fetched.glob("caddy_*.deb"):
            subprocess.run(["dpkg", "-x", package, fetched], check=True)
            shutil.copytree(fetched / "usr/bin", fetched / "bin", dirs_exist_ok=True)
    assert found(), "this test needs Caddy on PATH"
    return found()


@contextmanager
def caddy_before(nodes, folder):
    port = free_port()
    variables = {
        "KABAL_SITE": f"http://:{port}",
        "KABAL_BIND": "127.0.0.1",
        "KABAL_NODES": " ".join(f"127.0.0.1:{node.port}" for node in nodes),
        "HOME": str(folder),
    }
    command = [caddy_program(), "run", "--adapter", "caddyfile", "--config", CADDYFILE]
    log = folder / "caddy.log"
    with log.open("w") as output, subprocess.Popen(command, env=variables, stderr=output) as caddy:

        def is_listening():
            assert caddy.poll() is None, log.read_text()
            with socket.socket() as probe:
                return not probe.connect_ex(("127.0.0.1", port))

        try:
            wait_for(is_listening, "Caddy")
            yield SimpleNamespace(url=f"http://127.0.0.1:{port}")
        finally:
            caddy.kill()
