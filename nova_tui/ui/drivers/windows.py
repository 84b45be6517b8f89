"""Textual's Windows driver, with our decoder."""

from textual.drivers import win32, windows_driver

from nova_tui.ui.drivers.decoder import TimedDecoder


class WindowsDriver(windows_driver.WindowsDriver):
    def start_application_mode(self) -> None:
        # Textual's input thread makes its parser by this name, and has no other way to be given one.
        vars(win32)["XTermParser"] = TimedDecoder
        super().start_application_mode()
