"""Textual's POSIX driver, with our decoder and an input loop that survives bad bytes."""

import os
from codecs import getincrementaldecoder
from select import select

from textual.drivers.linux_driver import LinuxDriver

from nova_tui.ui.drivers.decoder import SEQUENCE_WAIT, InputDecoder
from nova_tui.ui.terminal import hang_up

#: Seconds between looks at whether the app has ended.
_POLL = 0.1


class PosixDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        decoder, utf8 = InputDecoder(), getincrementaldecoder("utf-8")("ignore")
        while not self.exit_event.is_set():
            ready = select([self.fileno], [], [], SEQUENCE_WAIT if decoder.unfinished else _POLL)[0]
            for message in decoder.feed(utf8.decode(self._read())) if ready else decoder.flush():
                self.process_message(message)

    def _read(self) -> bytes:
        try:
            data = os.read(self.fileno, 4096)
        except OSError:
            data = b""
        return data or hang_up()
