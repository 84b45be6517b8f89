"""A program in a 120x40 pty, with a stopwatch on its output. Linux only, since it reads /proc."""

import os
import select
import subprocess
import termios
import time
from pathlib import Path
from typing import Self

#: A paint is finished when nothing has followed it for this many seconds.
SILENCE = 0.06
PATIENCE = 60


class Probe:
    def __init__(self, command: list[str], ready: str = "Round") -> None:
        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, (40, 120))
        unwanted = ("COLUMNS", "LINES", "NO_COLOR", "PYTHONDONTWRITEBYTECODE")
        environment = {key: value for key, value in os.environ.items() if key not in unwanted}
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        started = time.perf_counter()
        self._process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=environment)
        os.close(slave)
        self._wait_for(ready)
        self.launch_ms = (time.perf_counter() - started) * 1000

    def press(self, key: str) -> float:
        """Milliseconds from a key to the last byte of what it paints."""
        started = time.perf_counter()
        os.write(self._master, key.encode())
        self._read(PATIENCE, required=True)
        painted = time.perf_counter()
        while self._read(SILENCE):
            painted = time.perf_counter()
        return (painted - started) * 1000

    def press_until(self, key: str, text: str) -> float:
        """Milliseconds from a key until this text is painted."""
        started = time.perf_counter()
        os.write(self._master, key.encode())
        self._wait_for(text)
        return (time.perf_counter() - started) * 1000

    def rest(self, seconds: float) -> None:
        until = time.perf_counter() + seconds
        while (left := until - time.perf_counter()) > 0:
            self._read(left)

    def idle_percent(self, seconds: float) -> float:
        before = self._cpu_seconds()
        self.rest(seconds)
        return (self._cpu_seconds() - before) / seconds * 100

    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self._process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._master)

    def _wait_for(self, text: str) -> None:
        seen = b""
        while text.encode() not in seen:
            seen += self._read(PATIENCE, required=True)

    def _cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self._process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def _read(self, seconds: float, required: bool = False) -> bytes:
        if select.select([self._master], [], [], seconds)[0]:
            return os.read(self._master, 1 << 16)
        if required:
            raise TimeoutError("the program painted nothing")
        return b""
