"""From a terminal's characters to the keys that screens are given."""

import sys
import threading
from types import SimpleNamespace

import pytest
from textual import events

from nova_tui.ui.canvas.editor import Editor
from nova_tui.ui.canvas.keyed import key_of
from nova_tui.ui.drivers import decoder
from nova_tui.ui.drivers.decoder import InputDecoder, TimedDecoder
from nova_tui.ui.key_events import meant_keys


def decoded(*pieces):
    reader = InputDecoder()
    return [*(event for piece in pieces for event in reader.feed(piece)), *reader.flush()]


def keys(*pieces, typing=False):
    return [key_of(key) for event in decoded(*pieces) for key in meant_keys(event, typing)]


@pytest.mark.parametrize(
    ("sent", "as_hotkeys", "while_typing"),
    [
        ("\x1b\r", "escape enter", "escape enter"),
        ("\x1bu", "escape u", "escape u"),
        ("\x1b\x1b[A", "escape up", "escape up"),
        ("\x1b\x7f", "backspace", "ctrl+w"),
        ("\x1bb", "escape b", "ctrl+left"),
        ("\x1bf", "escape f", "ctrl+right"),
        ("\x1bd", "escape d", "ctrl+delete"),
        ("\x1b\x1b[D", "escape left", "ctrl+left"),
        ("\x1b[1;3D", "alt+left", "ctrl+left"),
        # The kitty protocol: Alt+Backspace, Ctrl+Backspace, Alt+B, Alt+U, Shift then H, Ctrl+й, and й.
        ("\x1b[127;3u", "backspace", "ctrl+w"),
        ("\x1b[127;5u", "backspace", "ctrl+w"),
        ("\x1b[98;3u", "alt+b", "ctrl+left"),
        ("\x1b[117;3u", "alt+u", "alt+u"),
        ("\x1b[57441;2u\x1b[104;2;72u", "H", "H"),
        ("\x1b[1081;5u", "ctrl+q", "ctrl+q"),
        ("\x1b[1081;;1081u", "й", "й"),
    ],
)
def test_keys_mean_the_same_in_every_terminal(sent, as_hotkeys, while_typing):
    assert keys(sent) == as_hotkeys.split()
    assert keys(sent, typing=True) == while_typing.split()


def test_input_may_be_split_anywhere():
    sent = "a\x1b[A\x1b\r\x1b[200~x\x1bb\x1b\x1b[201~\x1bOP\x1b\x7f\x1b"
    for cut in range(1, len(sent)):
        found = [
            event.text if isinstance(event, events.Paste) else event.key for event in decoded(sent[:cut], sent[cut:])
        ]
        assert found == ["a", "up", "escape", "enter", "xb", "f1", "alt+backspace", "escape"]


@pytest.mark.parametrize(
    ("pause", "second", "expected"),
    [(0, "\r", "escape enter"), (0.08, "\r", "escape enter"), (0.08, "b", "escape b"), (0, "[A", "up")],
)
def test_on_windows_esc_is_never_merged_with_the_next_key(monkeypatch, pause, second, expected):
    clock = [100.0]
    monkeypatch.setattr(decoder, "monotonic", lambda: clock[0])
    reader = TimedDecoder()
    found = [*reader.feed("\0\x1b"), *reader.tick()]
    clock[0] += pause
    assert [event.key for event in (*found, *reader.feed(second))] == expected.split()


@pytest.mark.skipif(sys.platform != "win32", reason="it runs Textual's Windows input thread")
def test_the_windows_driver_reads_the_console_through_our_decoder(monkeypatch):
    from textual.drivers import win32, windows_driver

    from nova_tui.ui.drivers import driver_class

    waiting, found, done = list("\x1b\r"), [], threading.Event()

    def read_console(handle, records, most, count):
        record = records._obj[0]
        record.EventType, record.Event.KeyEvent.bKeyDown = 1, True
        record.Event.KeyEvent.uChar.UnicodeChar = waiting.pop(0)
        count._obj.value = 1
        if not waiting:
            done.set()

    monkeypatch.setattr(win32, "XTermParser", win32.XTermParser)
    monkeypatch.setattr(win32, "KERNEL32", SimpleNamespace(ReadConsoleInputW=read_console))
    monkeypatch.setattr(win32, "wait_for_handles", lambda handles, timeout: handles[0] or 0)
    monkeypatch.setattr(windows_driver.WindowsDriver, "start_application_mode", lambda driver: None)
    object.__new__(driver_class()).start_application_mode()
    win32.EventMonitor(None, None, done, found.append).run()
    assert [event.key for event in found] == ["escape", "enter"]


@pytest.mark.parametrize(
    ("pressed", "expected"),
    [
        ("ctrl+w", "harm h2 |"),
        ("ctrl+left ctrl+left", "harm |h2 13"),
        ("home ctrl+right ctrl+right", "harm h2| 13"),
        ("home ctrl+right ctrl+delete", "harm| 13"),
        ("ctrl+right ctrl+delete", "harm h2 13|"),
    ],
)
def test_words_are_edited(pressed, expected):
    editor = Editor("harm h2 13")
    for key in pressed.split():
        editor.press(key)
    assert f"{editor.text[: editor.cursor]}|{editor.text[editor.cursor :]}" == expected
