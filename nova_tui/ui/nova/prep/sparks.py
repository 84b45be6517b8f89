"""The lists of Sparks and of squads."""

from textual.content import Content

from nova_tui.core.content import Entry
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep.builds import load_squad, read_build
from nova_tui.systems.nova.prep.kinds import SPARK, SQUAD
from nova_tui.systems.nova.system import SYSTEM
from nova_tui.ui.forms import text
from nova_tui.ui.forms.cards import about
from nova_tui.ui.forms.entry_browser import EntryBrowser
from nova_tui.ui.nova.prep import cards


def about_spark(entry: Entry) -> str:
    return about(SPARK, entry)


class SparksScreen(EntryBrowser):
    def __init__(self) -> None:
        super().__init__(SYSTEM.id, SPARK)

    def card(self, entry: Entry) -> Content:
        card = cards.spark_card(self.lookup, entry.read(read_build))
        return text.lines([*cards.own_copies(self.tracker.folders, entry.name), card])


class SquadsScreen(EntryBrowser):
    def __init__(self) -> None:
        super().__init__(SYSTEM.id, SQUAD)

    def about(self, entry: Entry) -> str:
        return ", ".join(spark.name for spark in load_squad(self.lookup, slug(entry.name)).sparks)

    def card(self, entry: Entry) -> Content:
        return cards.squad_card(self.lookup, load_squad(self.lookup, slug(entry.name)))
