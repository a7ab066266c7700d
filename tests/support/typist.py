"""Two ways to sit at the terminal client: in this process, and as a command on a real terminal."""

import fcntl
import os
import pty
import re
import struct
import subprocess
import sys
import termios
import threading
from contextlib import asynccontextmanager, suppress

from textual import events

from kabal_client.terminal.app import Terminal
from kabal_client.terminal.look import Look
from kabal_client.terminal.table.piles import KEY_OF, loose
from kabal_protocol.moves import FOUNDATION, MOVE_NAMED
from kabal_protocol.tips import finishing_moves
from tests.support.servers import PATIENCE, environment, eventually, free_port

_ESCAPE_CODE = re.compile(r"\x1b\[[0-9;?<>=$]*[a-zA-Z]")


def keys_for(view, move):
    """What to type for a move, by the keys that the table shows."""
    move = MOVE_NAMED[move]
    if move.card is None:
        return " "
    slot = view.faces.index(move.card)
    (source,) = (key for place, key in KEY_OF.items() if slot in loose(view, place))
    return source + ("f" if move.target == FOUNDATION else KEY_OF[move.target])


def keys_to_win(game, line):
    """The keys of a winning line, as far as the point where the game finishes by itself."""
    keys = ""
    for move in line:
        if finishing_moves(game):
            break
        keys += keys_for(game, move)
        game.play(move)
    return keys


class Typist:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def type(self, keys):
        """All at once, as a very fast player would."""
        names = {" ": "space", "\n": "enter", "?": "question_mark", "\x1b": "escape"}
        for key in keys:
            self.app.post_message(events.Key(names.get(key, key), key if key >= " " else None))

    def paste(self, text):
        self.app.post_message(events.Paste(text))

    async def see(self, text):
        try:
            await eventually(lambda: text in self.text, repr(text))
        except AssertionError:
            print(self.text)
            raise

    def find(self, text):
        """The first character's place on the screen."""
        lines = self.text.splitlines()
        return next((line.index(text), y) for y, line in enumerate(lines) if text in line)

    def mouse(self, start, end=None, button=1):
        for kind, (x, y) in ((events.MouseDown, start), (events.MouseUp, end or start)):
            self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))


@asynccontextmanager
async def at_terminal(player, server, size=(80, 24), challenge=None, **look):
    app = Terminal(player, server.url, Look(**look), challenge=challenge)
    async with app.run_test(size=size) as pilot:
        typist = Typist(app, pilot)
        await typist.see("Kabal")
        yield typist


def home_in(folder, **variables):
    """An environment with folders of its own, and a default port on which nothing runs."""
    settings = environment(port=free_port(), data_dir=folder / "data", pool_size=0)
    ours = re.compile("LC_|LANG|NO_COLOR|FORCE_COLOR|COLUMNS|LINES")
    return {name: value for name, value in settings.items() if not ours.match(name)} | {
        "HOME": str(folder),
        "XDG_CONFIG_HOME": str(folder / "config"),
        "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", os.path.expanduser("~/.cache")),  # noqa: PTH111
        "TERM": "xterm-256color",
        "LANG": "en_US.UTF-8",
        **variables,
    }


class Command:
    """`kabal` on a pseudo-terminal of 80 by 24."""

    def __init__(self, *arguments, env):
        self._ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        command = [sys.executable, "-m", "kabal_server", *arguments]
        self.process = subprocess.Popen(
            command, env=env, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True
        )
        os.close(theirs)
        self.output = b""
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join(PATIENCE)
        os.close(self._ours)

    @property
    def text(self):
        """All that has been shown so far."""
        return _ESCAPE_CODE.sub("", self.output.decode(errors="replace"))

    def type(self, keys):
        os.write(self._ours, keys.encode())

    async def see(self, text):
        with suppress(AssertionError):  # The one below shows what came instead.
            await eventually(lambda: text in self.text or not self._reader.is_alive())
        assert text in self.text, self.text

    async def end(self):
        await eventually(lambda: not self._reader.is_alive() and self.process.poll() is not None)
        return self.process.returncode

    def _read(self):
        with suppress(OSError):
            while chunk := os.read(self._ours, 65536):
                self.output += chunk
