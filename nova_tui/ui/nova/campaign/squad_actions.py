"""What the keys of a campaign's screens do to the squad."""

from functools import partial

from nova_tui.campaign import fights, loop
from nova_tui.campaign.edits import edited_spark
from nova_tui.campaign.ledger import Account, mission_ledger
from nova_tui.campaign.model import Campaign
from nova_tui.core.content import Table
from nova_tui.core.fields import Fields
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep.builds import read_build
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.nova.campaign.changes import ScreenChanges
from nova_tui.ui.nova.campaign.forms import RecruitForm
from nova_tui.ui.nova.prep.sparks import about_spark


class SquadActions:
    def __init__(self, changes: ScreenChanges) -> None:
        self._changes, self._file = changes, changes.file

    def attend(self, name: str, present: bool) -> None:
        self._changes.make(lambda now, _: loop.attend(now, name, present))
        campaign, folders = self._file.read(), self._file.folders
        for account in mission_ledger(folders, campaign).accounts[-1:] if campaign.current else ():
            state = account.state
            if state and state.phase != "over" and (slug(name) in state.squad) != present:
                does = f"{'It joins' if present else 'It leaves'} {account.fight.name} now"
                items: list[Item[bool | None]] = [Item(None, "Only from the next scene or fight"), Item(True, does)]
                dialog = Dialog(f"{name} is {'present' if present else 'absent'}", items, account.unfinished or None)
                self._changes.choose(dialog, partial(self._follow, account, name))

    def _follow(self, account: Account, name: str, _: bool) -> None:
        fights.follow_attendance(self._file.folders, self._file.read(), account, name)
        self._changes.screen.list_entries()

    def edit_spark(self, name: str = "") -> None:
        """Edits a Spark; or with no name, builds a new one."""
        campaign = self._file.read()
        before = campaign.spark(name) if name else None

        def enlist(table: Table, now: Campaign, force: bool) -> Campaign:
            build = read_build(Fields(table))
            if before:
                build = edited_spark(before, build, now, force)
            return loop.enlist(self._file.lookup, now, build, name, force)

        self._changes.by_form(RecruitForm(before, campaign), enlist)

    def add_spark(self) -> None:
        lookup = self._file.lookup

        def chosen(name: str) -> None:
            if not name:
                self.edit_spark()
                return
            build = lookup.entry("spark", slug(name)).read(read_build)
            self._changes.make(lambda now, force: loop.enlist(lookup, now, build, force=force))

        prepared = (Item(e.name, e.name, about_spark(e)) for e in self._file.library.entries("spark"))
        self._changes.choose(Dialog("Add a Spark", [Item("", "Build a new Spark…"), *prepared]), chosen)

    def discharge(self, name: str) -> None:
        self._changes.make(lambda now, force: loop.discharge(now, name, force), "Remove it")
