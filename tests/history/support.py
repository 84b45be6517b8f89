"""A small fight, and the program run in this process or in one of its own."""

import os
import subprocess
import sys
from typing import NamedTuple

from nova_tui import systems
from nova_tui.cli.main import main
from nova_tui.combat.combat import Combat
from nova_tui.combat.script import Script
from tests.support import play

PROGRAM = (sys.executable, "-m", "nova_tui")
#: Seven steps, so eight lines with the header.
FIGHT = (
    "title Größe / spark Ælin pyre / add 火の鳥 near id=bird health=9 / start / harm bird 2 by=ælin / harm bird 3"
    " / note last"
)


class Result(NamedTuple):
    status: int
    out: str
    err: str


def saved(path, script=FIGHT, **options):
    with Combat.open(path, seed=1, **options) as combat:
        return play(script, combat)


def call(capsys, *arguments):
    try:
        status = main([str(argument) for argument in arguments])
    except SystemExit as exit:
        status = exit.code
    return Result(status, *capsys.readouterr())


def spawn(*arguments, text="", env=None, **options):
    done = subprocess.run(
        [*PROGRAM, *map(str, arguments)],
        input=text.replace(" / ", "\n").encode(),
        capture_output=True,
        env={**os.environ, **(env or {})},
        timeout=60,
        **options,
    )
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())


def replayed(text):
    """Plays a script with no content but the built-in, and other dice than any test's."""
    script = Script("the export", lambda system: Combat(systems.load(system), seed=404))
    list(script.play(text.split("\n")))
    return script.combat
