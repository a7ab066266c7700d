"""A stand-in for `cloudflared` on PATH, which prints as the real one does and carries nothing."""

import os
import sys

import psutil

_PROGRAM = r"""
import os, pathlib, signal, sys

def say(*lines):
    for line in lines:
        print("2026-04-18T14:06:46Z INF", line, file=sys.stderr, flush=True)

folder = pathlib.Path(__file__).parent
say("Thank you for trying Cloudflare Tunnel. Use a named tunnel in production, by following:"
    " https://developers.cloudflare.com/cloudflare-one/connections/connect-apps",
    "Requesting new quick Tunnel on trycloudflare.com...")
if (folder / "offline").exists():
    sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel":'
             " dial tcp: lookup api.trycloudflare.com: no such host")
with (folder / "starts").open("a") as starts:
    print(os.getpid(), *sys.argv[1:], file=starts)
number = len((folder / "starts").read_text().splitlines())
say("+------------------------------------------------------------------------------------------+",
    "|  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable): |",
    f"|  https://made-up-words-{number}.trycloudflare.com                                        |",
    "+------------------------------------------------------------------------------------------+",
    'error="context canceled" dest=https://made-up-words-1.trycloudflare.com/g/SECRET')
signal.pause()
"""


class Cloudflared:
    def __init__(self, folder, monkeypatch):
        self.folder = folder / "bin"
        self.folder.mkdir()
        program = self.folder / "cloudflared"
        program.write_text(f"#!{sys.executable}{_PROGRAM}")
        program.chmod(0o755)
        self.offline = self.folder / "offline"
        """While this file exists, it gets no address."""
        monkeypatch.setenv("PATH", str(self.folder), prepend=os.pathsep)

    def latest(self):
        """The process and the arguments of the last start that got an address."""
        pid, arguments = (self.folder / "starts").read_text().splitlines()[-1].split(" ", 1)
        return psutil.Process(int(pid)), arguments
