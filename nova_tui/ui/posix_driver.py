"""Textual's POSIX driver, with an input loop that survives bad bytes and never swallows a key after Esc."""

import os
import re
from codecs import getincrementaldecoder
from select import select

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

from nova_tui.ui.terminal import hang_up

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
#: The edges of a paste, and an Esc that begins no sequence.
_MARKS = re.compile(r"(\x1b\[20[01]~|\x1b(?!\[|O[A-FHMP-S]))")
_UNFINISHED = re.compile(r"\x1b(?:O|\[[0-9;<]*)?\Z")
#: Seconds to wait for the rest of a sequence, and between looks at whether the app has ended.
_SEQUENCE_WAIT, _POLL = 0.03, 0.1


class PosixDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        parser, pasting = XTermParser(), False
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        while not self.exit_event.is_set():
            for piece in filter(None, _MARKS.split(self._read())):
                pasting = piece == _PASTE_START or (pasting and piece != _PASTE_END)
                if piece != _ESC:
                    for message in parser.feed(piece):
                        self.process_message(message)
                elif not pasting:
                    self.process_message(events.Key("escape", _ESC))
            for message in parser.tick():
                self.process_message(message)

    def _read(self) -> str:
        text, wait = "", _POLL
        while select([self.fileno], [], [], wait)[0]:
            try:
                data = os.read(self.fileno, 4096)
            except OSError:
                data = b""
            if not data:
                hang_up()
            text, wait = text + self._decode(data), _SEQUENCE_WAIT
            if not _UNFINISHED.search(text):
                break
        return text
