"""Drives a campaign through the program, as a GM with no screen would."""

import json
import shlex

from nova_tui.cli.main import main
from nova_tui.combat.combat import Combat
from nova_tui.storage.folders import Folders
from tests.support import play


class Table:
    def __init__(self, capsys):
        self.capsys, self.folders = capsys, Folders.locate()

    def do(self, commands=""):
        """Commands with ` / ` between them. Returns the campaign as JSON."""
        for command in commands.split(" / "):
            status = main(["campaign", "Ember Road", *shlex.split(command), "--json", "--seed", "1"])
            out, err = self.capsys.readouterr()
            assert status == 0, err
        return json.loads(out)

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
