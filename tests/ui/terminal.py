"""The real program in a real pty, for what Pilot cannot see. POSIX only."""

import os
import select
import subprocess
import sys
import time

import pyte
import pytest

termios = pytest.importorskip("termios")

PATIENCE = 30


class Terminal:
    """`with Terminal("demo") as terminal:`. `program` replaces `-m nova_tui`."""

    def __init__(self, *arguments, size=(120, 40), program=("-m", "nova_tui"), **environment):
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, size[::-1])
        inherited = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [sys.executable, *program, *map(str, arguments)],
            env=inherited | {"TERM": "xterm-256color"} | environment,
            # As its controlling terminal, so that closing the window sends it SIGHUP.
            preexec_fn=lambda: os.login_tty(slave),
        )
        os.close(slave)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, keys):
        os.write(self._master, keys.encode() if isinstance(keys, str) else keys)

    def wait_for(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in self.text:
            assert self._read() and time.monotonic() < deadline, f"{text!r} never showed:\n{self.text}"

    def wait_for_quiet(self):
        """A screen is laid out over several paints."""
        while select.select([self._master], [], [], 0.4)[0] and self._read():
            pass

    def wait_for_exit(self):
        deadline = time.monotonic() + PATIENCE
        while self._master is not None and self._read() and time.monotonic() < deadline:
            pass
        return self.process.wait(PATIENCE)

    def close_window(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.close_window()

    def _read(self):
        """False once the program has closed its end."""
        if not select.select([self._master], [], [], 0.1)[0]:
            return True
        try:
            data = os.read(self._master, 1 << 16)
        except OSError:
            return False
        self.output += data
        self._stream.feed(data)
        return bool(data)
