"""Textual's terminal drivers, with input that never swallows a key after Esc."""

import sys

from textual.driver import Driver


def driver_class() -> type[Driver]:
    if sys.platform == "win32":
        from nova_tui.ui.drivers.windows import WindowsDriver

        return WindowsDriver
    from nova_tui.ui.drivers.posix import PosixDriver

    return PosixDriver
