"""The form for a mission's template and for one of its forces, and the list of templates."""

from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from textual.content import Content

from nova_tui.core.content import ContentLookup, Entry, Table
from nova_tui.core.content_kinds import FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.core.text import plural, slug
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep.generator import Request, factions, generate
from nova_tui.systems.nova.prep.kinds import TEMPLATE
from nova_tui.systems.nova.prep.mission_tables import VARIANTS
from nova_tui.systems.nova.prep.templates import Force, Template, load_template, read_force
from nova_tui.systems.nova.system import SYSTEM
from nova_tui.ui.forms import text
from nova_tui.ui.forms.described_form import NestedForm
from nova_tui.ui.forms.entry_browser import EntryBrowser
from nova_tui.ui.forms.screen import PrepScreen
from nova_tui.ui.nova.prep.encounter_card import encounter_card, placement
from nova_tui.ui.nova.prep.encounter_form import FightForm, landmarks_of

_FORCE = "force"


class TemplateForm(FightForm[Template]):
    def __init__(self, entry: Entry | None = None, table: Table | None = None) -> None:
        super().__init__(SYSTEM.id, SYSTEM.rules().kinds[TEMPLATE.id], entry, table)

    def stand_ins(self) -> Table:
        return {**super().stand_ins(), _FORCE: TEMPLATE.blank[_FORCE]}

    def card(self, value: Template) -> Content:
        draft = Entry(TEMPLATE.id, value.fixed.name, self.sound, "this form")
        return template_card(self.library.with_entry(draft), value)

    def nested_form(self, spec: FieldSpec, table: Table, index: int) -> PrepScreen[Table]:
        if spec.key == _FORCE:
            return ForceForm(self, spec, table or TEMPLATE.blank[_FORCE][0], index)
        return super().nested_form(spec, table, index)

    def nested_line(self, spec: FieldSpec, item: Any) -> Content:
        if spec.key == _FORCE and isinstance(item, dict):
            with suppress(Refusal):
                return _force_line(self.read_with(partial(read_force, landmarks_of(self)), item))
        return super().nested_line(spec, item)


class ForceForm(NestedForm):
    def card(self, value: Any) -> Content:
        force = self.read_with(partial(read_force, landmarks_of(self.outer)), value)
        about = "The generator fills it with a faction's enemies, for its share of the budget."
        return text.lines([_force_line(force), "", text.muted(about)])


class TemplatesScreen(EntryBrowser):
    def __init__(self) -> None:
        super().__init__(SYSTEM.id, SYSTEM.rules().kinds[TEMPLATE.id])

    def about(self, entry: Entry) -> str:
        return VARIANTS.get(slug(entry.name), "")

    def card(self, entry: Entry) -> Content:
        return template_card(self.library, load_template(self.lookup, entry.name))


def template_card(library: Library, template: Template) -> Content:
    """Its forces, and an encounter that the generator makes of it."""
    rows = [text.title(template.fixed.name), *map(_force_line, template.forces), Content()]
    faction = factions(library)[0]
    request = Request(faction, template.budget, variants=(template.fixed.name,))
    try:
        card = encounter_card(ContentLookup(library), generate(library, request, Random(0)))
    except Refusal as refusal:
        return text.lines([*rows, text.warning(str(refusal))])
    return text.lines([*rows, text.muted(f"As generated for a budget of {template.budget}:"), card])


def _force_line(force: Force) -> Content:
    where = placement(force.place, "spread out" if force.spread else "")
    head = f"One unit, {plural(force.share, 'share')}" if force.place.arrival.ids else plural(force.share, "share")
    return text.joined(text.strong(head), text.muted(f"{where}{', any Elite' if force.elite else ''}"), between="  ")
