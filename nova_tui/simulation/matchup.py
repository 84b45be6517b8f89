"""What is to be rated: a squad, an encounter and any house rules, in a form that can be sent to a worker."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nova_tui.core import syntax
from nova_tui.core.content import Entry, Table
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command

if TYPE_CHECKING:
    from nova_tui.combat.combat import Combat

_UNSAVED = "Unsaved encounter"


class Matchup(NamedTuple):
    #: The commands that set the fight up.
    lines: tuple[str, ...]
    #: The GM's own content folder.
    content: Path | None = None
    #: Entries that are laid over the files, such as an encounter that is not saved yet.
    entries: tuple[Entry, ...] = ()
    #: The name and the lines of a script of the GM's that follows, and is played as `run` would play it.
    script: tuple[str, tuple[str, ...]] = ("", ())
    #: The handles of Sparks that try out each turn even though their Powers have estimates.
    triers: tuple[str, ...] = ()

    def set_up(self, combat: "Combat") -> None:
        """Plays the matchup into an empty combat.

        A build that breaks a rule is overruled, as it would be at the table.
        """
        # Imported only now, so that a screen can make a matchup without loading the rules.
        from nova_tui.combat.script import Script

        for entry in self.entries:
            combat.library.define(entry)
        for line in self.lines:
            combat.play(syntax.command(line).forced(), sync=False)
        name, lines = self.script
        for _ in Script(name, lambda _: combat).play(lines):
            pass


def matchup(
    squad: tuple[str, ...],
    encounter: str | Table,
    content: Path | None = None,
    rules: tuple[tuple[str, str], ...] = (),
) -> Matchup:
    """`squad` is from `squads.py`. `encounter` is a name, or the table of an `[[encounter]]` that need not be saved."""
    entries: tuple[Entry, ...] = ()
    if not isinstance(encounter, str):
        entries = (Entry("encounter", _UNSAVED, {"name": _UNSAVED, **encounter}, "the encounter"),)
        encounter = _UNSAVED
    if not squad:
        raise Refusal("there are no Sparks to rate it for")
    house_rules = (str(Command("rule", rule)) for rule in rules)
    return Matchup((*squad, *house_rules, str(Command("encounter", (encounter,)))), content, entries)
