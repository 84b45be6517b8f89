"""`nova-tui run`: a script with no screen, or commands typed a line at a time."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.combat.plain_text import board_text, log_text
from nova_tui.combat.script import Script
from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.history import Step
from nova_tui.core.text import clean, plural
from nova_tui.storage.decoding import decode, detect_encoding, read_text, read_up_to
from nova_tui.storage.folders import Folders

STANDARD_INPUT = "standard input"
#: A script file's steps are synced to disk, and then printed, this many at a time.
_BATCH = 200


def run(options: Namespace, folders: Folders) -> int:
    def open_combat(system: str) -> Combat:
        if options.save:
            return Combat.open(folders.save(options.save), folders.content, system, options.seed)
        return Combat(systems.load(system), folders.content, options.seed)

    script = Script(STANDARD_INPUT if options.script == "-" else options.script, open_combat)
    with closing(script):
        if options.script == "-" and sys.stdin.isatty():
            _play_typed(script, folders.save(options.save) if options.save else None, options.json)
        else:
            _play_script(script, options.script, options.json)
        # Asking for the combat opens it, so even an empty script makes its save.
        combat = script.combat
        if options.json:
            print(*_report(combat, None, as_json=True))
    return 0


def _play_typed(script: Script, save: Path | None, as_json: bool) -> None:
    from nova_tui.cli.line_mode import LineMode

    def report(draft: Draft | None) -> None:
        for line in _report(script.combat, draft, as_json):
            print(line, flush=True)

    if save is None:
        greeting = "This fight is not being saved; start with --save NAME to keep one."
    elif save.exists():
        greeting = f"Resuming {save} after {plural(len(script.combat), 'step')}."
    else:
        greeting = f"Every step is saved in {save}."
    LineMode(script, report, as_json).run(greeting)


def _play_script(script: Script, name: str, as_json: bool) -> None:
    piped = name == "-"
    lines = _piped_lines() if piped else read_text(Path(name), limits.SCRIPT_BYTES).split("\n")
    output: list[str] = []

    def flush() -> None:
        """Syncs the steps and then prints them, so that a step is on disk before it is shown."""
        script.sync()
        sys.stdout.write("".join(line + "\n" for line in output))
        sys.stdout.flush()
        output.clear()

    try:
        for count, draft in enumerate(script.play(lines), 1):
            output += _report(script.combat, draft, as_json)
            if (piped and output) or count % _BATCH == 0:
                flush()
            if piped:
                script.refresh_content()
    finally:
        flush()


def _report(combat: Combat, draft: Draft | None, as_json: bool) -> list[str]:
    if draft is not None:
        for notice in combat.content_notices(draft):
            print(clean(f"Note: {notice}"), file=sys.stderr)
        number = len(combat) if isinstance(draft.record, Step) else None
        return [] if as_json else list(log_text(number, combat.lines(draft)))
    if as_json:
        return [json.dumps(combat.system.to_json(combat.state), ensure_ascii=False)]
    return [board_text(combat.system.board(combat.state, ""))]


def _piped_lines() -> Iterator[str]:
    """Reads standard input a line at a time, so that another program can drive a combat and read each result."""
    stream, number = sys.stdin.buffer, 1
    while data := stream.readline(4 * limits.LINE_LENGTH + 1):
        if number == 1 and detect_encoding(data)[0] != "utf-8":
            data += read_up_to(stream, limits.SCRIPT_BYTES)
            if stream.read(1):
                raise Refusal(f"{STANDARD_INPUT} is over the limit of {limits.SCRIPT_BYTES // 1_000_000} MB")
        lines = decode(data, STANDARD_INPUT, number).removesuffix("\n").split("\n")
        number += len(lines)
        yield from lines
