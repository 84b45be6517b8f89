"""The lists of Sparks and of squads."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from nova_tui.core.content import Entry
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep.builds import load_squad, read_build
from nova_tui.ui.forms.entry_browser import EntryBrowser
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.screen import Key
from nova_tui.ui.nova.prep import cards
from nova_tui.ui.nova.prep.spark_form import SparkForm
from nova_tui.ui.nova.prep.squad_form import SquadForm, about_spark
from nova_tui.ui.prep.new_combat import NewCombatScreen


class SparksScreen(EntryBrowser):
    form = SparkForm

    def __init__(self) -> None:
        super().__init__("Sparks")

    def about(self, entry: Entry) -> str:
        return about_spark(entry)

    def card(self, entry: Entry) -> Content:
        return cards.spark_card(self.lookup, entry.read(read_build))


class SquadsScreen(EntryBrowser):
    BINDINGS: ClassVar[list[BindingType]] = [in_turn("p", "play")]
    form = SquadForm

    def __init__(self) -> None:
        super().__init__("Squads")

    def about(self, entry: Entry) -> str:
        return ", ".join(spark.name for spark in load_squad(self.lookup, slug(entry.name)).sparks)

    def card(self, entry: Entry) -> Content:
        return cards.squad_card(self.lookup, load_squad(self.lookup, slug(entry.name)))

    def more_keys(self) -> Sequence[Key]:
        return [("p", "play", "play")]

    def action_play(self) -> None:
        if self.entry:
            self.browse(NewCombatScreen(squad=self.entry.name))
