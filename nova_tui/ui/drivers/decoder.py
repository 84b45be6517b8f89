"""Turns a terminal's characters into events. Textual's own parser merges Esc with the key after it, or drops it."""

import re
from collections.abc import Iterator
from time import monotonic

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

#: Seconds to wait for the rest of an escape sequence.
SEQUENCE_WAIT = 0.03

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
#: Most terminals send Alt as an Esc. For these word-editing keys, `key_events` decides which of the two was meant.
_WORD_KEYS = {
    "\x1b\x7f": "alt+backspace",
    "\x1b\x08": "alt+backspace",
    "\x1bb": "escape+b",
    "\x1bf": "escape+f",
    "\x1bd": "escape+d",
    "\x1b\x1b[D": "escape+left",
    "\x1b\x1b[C": "escape+right",
}
_LONE_ESC = r"\x1b(?!\[|O[A-FHMP-S])"
_MARKS = re.compile(f"({'|'.join(map(re.escape, (_PASTE_START, _PASTE_END, *_WORD_KEYS)))}|{_LONE_ESC})")
_UNFINISHED = re.compile(r"\x1b(?:O|\[[0-9;:<]*)?\Z")


class InputDecoder:
    def __init__(self) -> None:
        self._parser = XTermParser()
        self._pasting = False
        #: The end of the input, while it may be the start of a sequence.
        self.unfinished = ""

    def feed(self, text: str) -> Iterator[Message]:
        text = self.unfinished + text
        match = _UNFINISHED.search(text)
        end = match.start() if match else len(text)
        self.unfinished = text[end:]
        yield from self._decode(text[:end])

    def flush(self) -> Iterator[Message]:
        """Decodes what is unfinished. Call it when no input has come for `SEQUENCE_WAIT`."""
        # A paste's end may be slow to arrive, and no key can be waiting on it.
        if not self._pasting:
            text, self.unfinished = self.unfinished, ""
            yield from self._decode(text)
        yield from self._parser.tick()

    def _decode(self, text: str) -> Iterator[Message]:
        for piece in filter(None, _MARKS.split(text)):
            if piece in (_PASTE_START, _PASTE_END):
                self._pasting = piece == _PASTE_START
            if piece != _ESC and piece not in _WORD_KEYS:
                yield from self._parser.feed(piece)
            elif not self._pasting:
                yield events.Key("escape", _ESC) if piece == _ESC else events.Key(_WORD_KEYS[piece], None)
            elif pasted := piece.lstrip(_ESC):
                yield from self._parser.feed(pasted)


class TimedDecoder:
    """An `InputDecoder` in the shape of Textual's parser, for a loop that calls `tick` whether or not input came."""

    def __init__(self, debug: bool = False) -> None:
        self._decoder = InputDecoder()
        self._last_input = 0.0

    def feed(self, text: str) -> Iterator[Message]:
        # Only a lone Esc can be a key of its own. Any longer start of a sequence waits for its end.
        if self._decoder.unfinished == _ESC:
            yield from self.tick()
        # A Windows console reports a bare Shift or Ctrl as a NUL.
        yield from self._decoder.feed(text.replace("\0", ""))
        self._last_input = monotonic()

    def tick(self) -> Iterator[Message]:
        if monotonic() - self._last_input >= SEQUENCE_WAIT:
            yield from self._decoder.flush()
