"""Reads characters, enemies, squads and encounters, whether from TOML or from a command's options."""

from functools import partial

from attrs import field, frozen

from nova_tui.core.content import Lookup
from nova_tui.core.content_kinds import key_names, read_values
from nova_tui.core.fields import Fields
from nova_tui.systems.clocks.model import Clock
from nova_tui.systems.clocks.reading import CLOCKS, read_clocks
from nova_tui.systems.sheet_engine.layout import Layout
from nova_tui.systems.sheet_engine.sheet_fields import encounter_fields, sheet_fields, squad_fields


@frozen
class WrittenSheet:
    """A sheet that holds only what was written, so that it can be laid over another."""

    name: str
    numbers: dict[str, int] = field(factory=dict)
    lists: dict[str, dict[str, int]] = field(factory=dict)
    about: str = ""
    id: str = ""

    def over(self, base: "WrittenSheet") -> "WrittenSheet":
        # A new figure for a pool replaces the old maximum too.
        kept = {key: value for key, value in base.numbers.items() if key.removeprefix("max-") not in self.numbers}
        lists = base.lists | self.lists
        return WrittenSheet(base.name, kept | self.numbers, lists, self.about or base.about, self.id or base.id)


@frozen
class Member:
    sheet: WrittenSheet
    count: int = 1
    hidden: bool = False


@frozen
class Party:
    """A squad or an encounter."""

    name: str
    #: The kind of its members.
    kind: str
    members: tuple[Member, ...]
    notes: tuple[str, ...]
    clocks: tuple[Clock, ...] = ()


def read_sheet(layout: Layout, kind: str, fields: Fields, name: str = "") -> WrittenSheet:
    """Reads only what was written. A command gives the `name` apart from its other fields."""
    specs = sheet_fields(layout, kind)
    fields.suggest_from(partial(key_names, specs))
    written = [spec for spec in specs if spec.key != "name" and fields.has(spec.key)]
    values = read_values(written, fields)
    numbers = {spec.key: values[spec.key] for spec in written if spec.type == "number"}
    lists = {spec.key: dict(values[spec.key]) for spec in written if spec.type == "list"}
    return WrittenSheet(name or fields.name(), numbers, lists, values.get("about", ""), values.get("id", ""))


def read_party(layout: Layout, party_kind: str, lookup: Lookup, fields: Fields) -> Party:
    specs = squad_fields(layout) if party_kind == "squad" else encounter_fields(layout)
    [listed] = (spec for spec in specs if spec.refers_to)
    kind, sheet_keys = listed.refers_to, {spec.key for spec in sheet_fields(layout, listed.refers_to)}

    def read_member(member: Fields) -> Member:
        sheet = read_sheet(layout, kind, member)
        placement = read_values([spec for spec in listed.fields if spec.key not in sheet_keys], member)
        # A member that gives its own numbers needs no prepared sheet.
        found = lookup.find(kind, sheet.name) if sheet.numbers else lookup.entry(kind, sheet.name)
        return Member(sheet.over(found.read(partial(read_sheet, layout, kind))) if found else sheet, **placement)

    values = read_values(specs, fields)
    members = listed.read_tables(fields, read_member)
    return Party(values["name"], kind, members, values["notes"], read_clocks(fields) if CLOCKS in specs else ())
