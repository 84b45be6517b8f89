"""The field in which a Spark's mods are installed: Persistent ones, two slots a Power, and those owned but spare."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from textual.content import Content

from nova_tui.core.content import Table
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.systems.nova.blocks import Ability, Mod
from nova_tui.systems.nova.prep.builds import SLOTS, Build, install, read_changes
from nova_tui.systems.nova.prep.classes import SparkClass
from nova_tui.systems.nova.prep.mods import ClassMod
from nova_tui.ui.forms import text
from nova_tui.ui.forms.dialog import Item, choose
from nova_tui.ui.forms.rows import FieldRow, RowsField

_LABEL = 16


class ModsField(RowsField):
    """Edits a build's `mods` and `owned`. With `unlocking` off, as at Briefing, it offers only what is owned."""

    DEFAULT_CSS = "ModsField { grid-columns: 0 1fr; }"

    def __init__(self, spark_class: SparkClass | None = None, unlocking: bool = True) -> None:
        super().__init__("mods", "", "Enter picks a mod for the slot, and Del empties it.")
        self.covers.append("owned")
        self._class, self._unlocking = spark_class or SparkClass("", "", (), ()), unlocking
        self._installed: list[str] = []
        #: The mods that stay owned when uninstalled. One that was only tried in a slot is not among them.
        self._kept: Counter[str] = Counter()
        self._by_class: dict[str, tuple[list[str], Counter[str]]] = {}

    @property
    def value(self) -> dict[str, list[str]]:
        return {"mods": list(self._installed), "owned": list((self._kept | self._in_use).elements())}

    @property
    def power(self) -> str:
        """The id of the Power whose slot the cursor is on, if any."""
        return self.rows.rows[self.rows.cursor].topic

    def load(self, table: Table) -> None:
        with suppress(Refusal):
            build = read_changes(Build("", ""), Fields({key: table.get(key) for key in self.covers}))
            self._installed, self._kept = list(build.mods), Counter(build.owned)
        self._kept |= self._in_use
        self._loaded = self.value
        self._show()

    def changes(self) -> dict[str, Any]:
        return {} if self.value == self._loaded else self.value

    def change_class(self, spark_class: SparkClass) -> None:
        """Keeps the mods that fit the new class. Going back to the old one brings the rest back."""
        self._by_class[self._class.id] = (self._installed, self._kept)
        self._class = spark_class
        ids = {entry.mod.id for entry in spark_class.mods}
        fitting = list(filter(self._mod, self._installed)), Counter(n for n in self._kept.elements() if n in ids)
        self._installed, self._kept = self._by_class.get(spark_class.id, fitting)
        self._show()

    @property
    def _in_use(self) -> Counter[str]:
        return Counter(mod.id for written in self._installed if (mod := self._mod(written)))

    def _mod(self, written: str) -> Mod | None:
        try:
            return install(self._class, written)
        except Refusal:
            return None

    def _show(self) -> None:
        powers = [ability for ability in self._class.abilities if ability.kind == "power"]
        self.rows.show([*(row for power in (None, *powers) for row in self._slots(power)), *self._spares()])

    def _slots(self, power: Ability | None) -> Iterator[FieldRow]:
        """The rows of a Power's slots, or the Persistent ones. Those include mods that the class lacks, to take out."""
        mods = {index: self._mod(written) for index, written in enumerate(self._installed)}
        homes = {index: mod.ability if mod and mod.slot == "power" else "" for index, mod in mods.items()}
        topic, label = (power.id, power.name) if power else ("", "Persistent")
        held = [index for index, home in homes.items() if home == topic]
        for index in held:
            mod = mods[index]
            words = _worded(mod) if mod else text.fault(self._installed[index])
            yield FieldRow(
                _labelled(label, words), partial(self._pick, power, index), partial(self._put, index, ""), topic
            )
            label = ""
        for _ in range(SLOTS - len(held) if power else 1):
            words = text.muted("· empty" if power else "+ Install")
            yield FieldRow(_labelled(label, words), partial(self._pick, power, len(self._installed)), topic=topic)
            label = ""

    def _spares(self) -> Iterator[FieldRow]:
        label, mods = "Owned, spare", {entry.mod.id: entry.mod for entry in self._class.mods}
        for name in (self._kept - self._in_use).elements():
            words = _worded(mods[name]) if name in mods else text.fault(name)
            if self._unlocking:
                yield FieldRow(_labelled(label, words), self._pick_spare, partial(self._own, name, -1))
            else:
                yield FieldRow(_labelled(label, words), lambda: None)
            label = ""
        if self._unlocking:
            yield FieldRow(_labelled(label, text.muted("+ Own without installing")), self._pick_spare)

    def _pick(self, power: Ability | None, index: int) -> None:
        items = [item for entry in self._class.mods for item in self._offers(entry, power)]
        title = f"A mod for {power.name}" if power else "A Persistent mod"
        current = next(iter(self._installed[index:]), None)
        choose(self, title, [*items, Item("", "Nothing")], partial(self._put, index), current)

    def _offers(self, entry: ClassMod, power: Ability | None) -> Iterator[Item[str]]:
        mod = entry.mod
        fits = mod.slot == "power" and mod.ability in ("", power.id) if power else mod.slot == "persistent"
        if fits and (self._unlocking or self._kept[mod.id]):
            written = f"{power.id}:{mod.id}" if power and not mod.ability else mod.id
            for choice in mod.choices or ("",):
                name = f"{mod.name} ({choice})" if choice else mod.name
                yield Item(f"{written}:{choice}".rstrip(":"), name, f"{mod.text} {self._copies_text(entry)}".strip())

    def _copies_text(self, entry: ClassMod) -> str:
        used, kept = self._in_use[entry.mod.id], self._kept[entry.mod.id]
        if kept > used:
            return f"({kept - used} spare)"
        return f"({used} of {entry.copies if self._unlocking else kept} in use)" if used else ""

    def _put(self, index: int, written: str) -> None:
        others = [*self._installed[:index], *self._installed[index + 1 :]]
        self._installed = [*others[:index], *filter(None, [written]), *others[index:]]
        mod = self._mod(written)
        if mod and not self._unlocking and self._in_use[mod.id] > self._kept[mod.id]:
            # Every owned copy is in use, so one moves here.
            self._installed.remove(next(old for old in others if (other := self._mod(old)) and other.id == mod.id))
        topic = self.power
        self._show()
        if written:
            self._go_to_free_slot(topic)
        self.changed()

    def _go_to_free_slot(self, topic: str) -> None:
        """Moves the cursor off the mod just installed, so that another Enter does not replace it."""
        rows = self.rows.rows
        row = next(number for number, each in enumerate(rows) if each.topic == topic)
        while row < len(rows) - 1 and rows[row].topic == topic and rows[row].remove:
            row += 1
        self.rows.go(row)

    def _pick_spare(self) -> None:
        items = [Item(one.mod.id, one.mod.name, f"{one.mod.text} {self._copies_text(one)}") for one in self._class.mods]
        choose(self, "A mod to own", items, self._own)

    def _own(self, name: str, copies: int = 1) -> None:
        self._kept[name] = (self._kept | self._in_use)[name] + copies
        self._show()
        self.changed()


def _labelled(label: str, words: Content) -> Content:
    return text.padded(text.muted(label), _LABEL) + words


def _worded(mod: Mod) -> Content:
    name = f"{mod.name} ({mod.choice})" if mod.choice else mod.name
    return text.joined(text.strong(name), text.muted(mod.text), between="  ")
