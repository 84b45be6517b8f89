"""The entry point: parses the arguments, runs one subcommand, and turns a refusal into exit status 1."""

import errno
import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from importlib import import_module

from nova_tui.cli.parser import build_parser
from nova_tui.core.errors import Refusal
from nova_tui.core.text import clean
from nova_tui.storage.folders import Folders

Subcommand = Callable[[Namespace, Folders], int]


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # Names come out whole even where the locale says ASCII.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A long history is many small objects and no garbage, which the collector would go through again and again.
    gc.set_threshold(20_000, 20, 100)
    words = list(sys.argv[1:] if arguments is None else arguments)
    options = build_parser(fight_only=words[:1] in ([], ["demo"], ["play"])).parse_args(words)
    module, name = options.call.split(".")
    # Imported only now, so that no subcommand waits for another's imports.
    subcommand: Subcommand = getattr(import_module(f"nova_tui.cli.{module}"), name)
    try:
        status = subcommand(options, Folders.locate(getattr(options, "saves", None), getattr(options, "content", None)))
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"nova-tui: {clean(str(refusal))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if _is_closed_pipe(error):
            # The program reading our output, such as `head`, has closed the pipe.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        if os.environ.get("NOVA_TUI_DEBUG"):
            raise
        print(crash_message(error), file=sys.stderr)
        return 1
    return status


def _is_closed_pipe(error: Exception) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and not sys.stdout.isatty()
    return isinstance(error, BrokenPipeError)


def crash_message(error: BaseException) -> str:
    return (
        f"nova-tui crashed ({type(error).__name__}: {clean(str(error))[:200]}).\n"
        "Your combat is safe: every step that was shown is saved. Set NOVA_TUI_DEBUG=1 to see a traceback."
    )
