"""Drives a campaign through the program, as a GM with no screen would."""

import json
import shlex
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO

from nova_tui.cli.main import main
from nova_tui.combat.combat import Combat
from nova_tui.storage.folders import Folders
from tests.support import play

TYPED = '''\
[[campaign]]
name = "Ember Road"
squad = "first-light"
notes = """
The city:
- the mayor ☀️
"""

[[campaign.spark]]
Name = "Ember"
class = "pyre"
mods = "Hardy; Sweep"

[[campaign.mission]]
name = "The Toll"
phase = "Done"   # played in May
zone = "the crimson"
notes = """
Recap.

1. Flint fell.
"""

[[campaign.mission]]
name = "The Relay"
zone = "dusk"
structures = "tundra"
notes = """
Clues:
  * the key is under the altar
"""
'''


class Table:
    def __init__(self, capsys):
        self.capsys, self.folders = capsys, Folders.locate()
        self.path = self.folders.content / "campaigns" / "ember-road.toml"

    def write(self, text):
        """As an editor would."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_bytes(text.encode())

    def text(self):
        return self.path.read_bytes().decode()

    def do(self, commands=""):
        """Commands with ` / ` between them. Returns the campaign as JSON."""
        for command in commands.split(" / "):
            # Not left to capsys, since a running app takes the streams over.
            with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
                status = main(["campaign", "Ember Road", *shlex.split(command), "--json", "--seed", "1"])
            assert status == 0, err.getvalue()
        return json.loads(out.getvalue())

    def refused(self, command):
        before = self._files()
        assert main(["campaign", "Ember Road", *shlex.split(command)]) == 1
        err = self.capsys.readouterr().err
        assert self._files() == before
        return err

    def _files(self):
        return {path: path.read_bytes() for path in self.folders.saves.parent.rglob("*") if path.is_file()}

    def fights(self):
        return self.do()["missions"][-1]["fights"]

    def save(self, number, mission=1):
        return self.folders.save(f"ember-road-{mission}-{number}")

    def play(self, number, script, mission=1):
        with Combat.open(self.save(number, mission), self.folders.content) as combat:
            return play(script, combat)
