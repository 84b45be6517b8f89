"""Browses the entries of one kind: search, create, copy, edit, delete, import and hand out."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from nova_tui.core.content import Entry, Table, plain_keys
from nova_tui.core.content_kinds import ContentKind
from nova_tui.core.errors import Refusal
from nova_tui.core.text import listed, slug
from nova_tui.exchange.importing import ENEMY, ImportPlan
from nova_tui.exchange.packing import whole_kind
from nova_tui.handouts.printouts import is_printable
from nova_tui.storage.content.files import BrokenEntry
from nova_tui.storage.content.references import fault_of, free_name, overrides, users_of
from nova_tui.storage.content.writing import delete_entry, is_built_in
from nova_tui.ui.forms import cards, text
from nova_tui.ui.forms.dialog import Dialog, Item, ItemList, matching
from nova_tui.ui.forms.entry_form import form_for
from nova_tui.ui.forms.fields import LineInput
from nova_tui.ui.forms.hand_outs import HandOut, everything_of, offer, pack_of, sheet_of
from nova_tui.ui.forms.import_screen import ask_for_import, import_paste
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.screen import Key, PrepScreen


class EntryBrowser(PrepScreen[None]):
    """A subclass may give its own `about` and `card`."""

    DEFAULT_CSS = """
    EntryBrowser {
        & #entries { max-width: 60; }
        & ItemList { height: 1fr; margin-top: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    }
    """
    AUTO_FOCUS = "ItemList"
    BINDINGS: ClassVar[list[BindingType]] = [
        in_turn("n", "new"),
        in_turn("e", "edit"),
        in_turn("enter", "enter"),
        in_turn("c", "copy"),
        in_turn("d,delete", "delete"),
        in_turn("p", "play"),
        in_turn("i", "import"),
        in_turn("x", "hand_out"),
        in_turn("slash", "search"),
        *(in_turn(key, f"list('cursor_{key}')") for key in ("up", "down")),
    ]

    def __init__(self, system_id: str, kind: ContentKind[Any]) -> None:
        super().__init__(kind.title, system_id)
        self.kind = kind
        self._playable = kind.id in ("squad", "encounter")
        self._search, self._list = LineInput("/ to search"), ItemList()
        self._search.take_lines = partial(import_paste, self, self._imported)
        self._items: list[Item[Entry]] = []
        self._shown: list[Entry] = []
        self._faults: dict[str, str] = {}

    def about(self, entry: Entry) -> str:
        """A few words for the list, about an entry that loads."""
        return cards.about(self.kind, entry)

    def card(self, entry: Entry) -> Content:
        return cards.entry_card(self.library, self.kind, entry.table)

    def chosen(self, entry: Entry | None) -> None:
        """Called when the cursor has moved. `entry` is None unless the cursor is on an entry that loads."""

    def more_keys(self) -> Sequence[Key]:
        return ()

    def hand_outs(self, entry: Entry) -> list[HandOut]:
        everything, title = whole_kind(self.library, self.kind.id), self.kind.title
        whose = "the built-in" if is_built_in(everything[0]) else "your"
        found = [
            pack_of(self, f"Pack {entry.name}", entry.name, [entry]),
            pack_of(self, f"Pack {whose} {title}", title, everything),
        ]
        if is_printable(self.kind):
            found.insert(0, sheet_of(self, f"Print {entry.name}", entry))
        if self.kind.id == ENEMY:
            found.append(pack_of(self, f"{title} as a spreadsheet", title, everything, as_csv=True))
        return [*found, everything_of(self)]

    @property
    def entry(self) -> Entry | None:
        return self._shown[self._list.highlighted or 0] if self._shown else None

    def body(self) -> Iterable[Widget]:
        yield Horizontal(Vertical(self._search, self._list, id="entries", classes="panel"), self.preview)

    def keys(self) -> Sequence[Key]:
        if self.focused is self._search:
            return [("↑↓", "move", "list('cursor_down')"), ("Enter", "done", "enter"), ("Esc", "clear", "back")]
        editing = [("Enter", "edit", "edit"), ("n", "new", "new"), ("c", "copy", "copy"), ("d", "delete", "delete")]
        playing = [("p", "play", "play")] if self._playable else []
        exchanging = [("i", "import", "import"), ("x", "hand out", "hand_out")]
        return [*editing, *self.more_keys(), *playing, *exchanging, ("/", "search", "search"), *super().keys()]

    def on_mount(self) -> None:
        self.list_entries()
        if unreadable := self.library.unreadable():
            self.tell(text.fault(unreadable[0]))

    def list_entries(self, wanted: str = "") -> None:
        entries = self.library.entries(self.kind.id)
        self._faults = {entry.name: fault_of(self.kinds, self.library, entry) for entry in entries}
        self._items = [Item(e, e.name, "does not load" if self._faults[e.name] else self.about(e)) for e in entries]
        self._narrow(wanted)

    def on_descendant_focus(self) -> None:
        self.show_keys()

    def on_input_changed(self) -> None:
        self._narrow(self.entry.name if self.entry and not self._search.value else "")

    def on_option_list_option_highlighted(self) -> None:
        self._show()

    def on_item_list_chosen(self) -> None:
        self.action_edit()

    def action_enter(self) -> None:
        if self.focused is self._search:
            self.set_focus(self._list)
        else:
            self.action_edit()

    def action_search(self) -> None:
        self.set_focus(self._search)

    async def action_list(self, action: str) -> None:
        await self._list.run_action(action)

    def action_back(self) -> None:
        if self._search.value or self.focused is self._search:
            self._search.value = ""
            self.set_focus(self._list)
        else:
            self.close()

    def action_new(self) -> None:
        self.edit()

    def action_edit(self) -> None:
        if self._readable():
            self.edit(self.entry)

    def action_copy(self) -> None:
        if entry := self._readable():
            name = free_name(self.library, entry.kind, entry.name)
            self.edit(table={**plain_keys(entry.table), "name": name})

    def action_delete(self) -> None:
        if entry := self.entry:
            self.attempt(lambda: self._confirm_delete(entry))

    def action_import(self) -> None:
        ask_for_import(self, self._imported)

    def action_hand_out(self) -> None:
        if entry := self._readable():
            offer(self, self.hand_outs(entry))

    def on_paste(self, event: events.Paste) -> None:
        import_paste(self, self._imported, event.text)

    def action_play(self) -> None:
        if self.entry and self._playable:
            self.browse(self.tracker.new_combat_screen(**{self.kind.id: self.entry.name}, system=self.system_id))

    def edit(self, entry: Entry | None = None, table: Table | None = None) -> None:
        self.browse(form_for(self.system_id, self.kind.id, entry, table))

    def browse(self, screen: Screen[Table]) -> None:
        """Opens a screen, and comes back to the entry that it saved, if any."""
        self.open(screen, self._saved, lambda: self.list_entries(self.entry.name if self.entry else ""))

    def _go_to(self, name: str) -> None:
        with self._search.prevent(LineInput.Changed):
            self._search.value = ""
        self.list_entries(name)
        self.set_focus(self._list)

    def _imported(self, plan: ImportPlan) -> None:
        self._go_to(next((incoming.name for incoming in plan.written if incoming.kind == self.kind.id), ""))
        self.tell(text.good(f"✓ {plan.summary(done=True)}"))

    def _saved(self, table: Table) -> None:
        self._go_to(str(table["name"]))
        if self.entry and not is_built_in(self.entry):
            saved = text.good(f"✓ {self.entry.name} is saved in {self._place(self.entry)}")
            self.tell(text.lines([saved, *self._notices(self.entry)]))

    def _notices(self, entry: Entry) -> list[Content]:
        if self._faults[entry.name] or is_built_in(entry):
            return []
        return list(map(text.warning, self.kind.notices(self.lookup, self.kind.check(entry, self.library))))

    def _readable(self) -> Entry | None:
        if isinstance(self.entry, BrokenEntry):
            self.tell(text.fault("This entry's lines are not TOML. Mend them in its file."))
            return None
        return self.entry

    def _confirm_delete(self, entry: Entry) -> None:
        if is_built_in(entry):
            raise Refusal(f"{entry.name} is built in, and stays. Press c for a copy of your own.")
        about = f"It is removed from {self._place(entry)}, for good."
        if overrides(self.library, entry):
            about += " The built-in one comes back."
        if users := [user.name for user in users_of(self.kinds, self.library, entry) if user != entry]:
            about += f" {listed(users, 'and')} will not load without it."
        dialog = Dialog(f"Delete {entry.name}?", [Item(False, "Keep it"), Item(True, "Delete it")], about=about)
        self.open(dialog, lambda sure: self.attempt(lambda: self._delete(entry)) if sure else None)

    def _delete(self, entry: Entry) -> None:
        delete_entry(self.library, entry)
        self.list_entries(entry.name)
        self.tell(f"Deleted {entry.name}.")

    def _narrow(self, wanted: str) -> None:
        items = matching(self._items, self._search.value, lambda entry: _words(entry.table))
        self._shown = [item.value for item in items]
        width = min(26, max((len(item.label) for item in self._items), default=0)) + 2
        names = [slug(entry.name) for entry in self._shown]
        cursor = names.index(slug(wanted)) if slug(wanted) in names else 0
        self._list.show([self._row(item, width) for item in items], cursor)
        self._show()

    def _row(self, item: Item[Entry], width: int) -> Content:
        return text.joined(
            text.title(self._mark(item.value)), " ", text.padded(item.label, width), text.muted(item.about)
        )

    def _mark(self, entry: Entry) -> str:
        if self._faults[entry.name]:
            return "✗"
        if self.library.defined_twice(entry.kind, entry.name):
            return "!"
        return " " if is_built_in(entry) else "•"

    def _show(self) -> None:
        entry = self.entry
        self.preview.border_title = text.plain(self._place(entry) if entry else "")
        self.preview.scroll_home(animate=False)
        self.chosen(entry if entry and not self._faults[entry.name] else None)
        if entry is None:
            self.preview.show(
                text.muted(f"Nothing matches. Esc clears the search, and n starts a new {self.kind.noun}.")
            )
            return
        twice = self.library.defined_twice(entry.kind, entry.name, briefly=True)
        above = [text.warning(twice), Content()] if twice else []
        try:
            if fault := self._faults[entry.name]:
                self.preview.show(text.lines([*above, text.fault(fault)]))
            else:
                self.preview.show(text.lines([*above, self.card(entry), *text.after_gap(self._notices(entry))]))
        except Refusal as refusal:
            self.preview.show(text.fault(str(refusal)))

    def _place(self, entry: Entry) -> str:
        return "Built in" if is_built_in(entry) else str(Path(entry.source).relative_to(self.tracker.folders.content))


def _words(value: Any) -> str:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return str(value) if inner is None else " ".join(map(_words, inner))
