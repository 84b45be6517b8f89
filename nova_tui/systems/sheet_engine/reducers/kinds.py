"""The four kinds of content that every game on the sheet engine has."""

from functools import partial
from typing import Any

from nova_tui.core.content import Lookup
from nova_tui.core.content_kinds import ContentKind
from nova_tui.core.fields import Fields
from nova_tui.systems.sheet_engine.layout import Layout
from nova_tui.systems.sheet_engine.reducers.notices import entry_notices, party_notices
from nova_tui.systems.sheet_engine.reducers.sheets import WrittenSheet, read_party, read_sheet
from nova_tui.systems.sheet_engine.sheet_fields import encounter_fields, sheet_fields, squad_fields
from nova_tui.systems.sheet_engine.state import ENEMY, PC


def kinds_of(layout: Layout) -> tuple[ContentKind[Any], ...]:
    def sheet(kind: str, lookup: Lookup, fields: Fields) -> WrittenSheet:
        return read_sheet(layout, kind, fields)

    return (
        ContentKind(
            id=PC,
            verb="pc",
            noun="character",
            title="Characters",
            about="The players' sheets",
            read=partial(sheet, PC),
            fields=sheet_fields(layout, PC),
            notices=partial(entry_notices, layout),
        ),
        ContentKind(
            id="squad",
            verb="squad",
            noun="squad",
            title="Squads",
            about="Those who fight together",
            read=partial(read_party, layout, "squad"),
            fields=squad_fields(layout),
            notices=partial(party_notices, layout),
        ),
        ContentKind(
            id=ENEMY,
            verb="add",
            noun="enemy",
            title="Bestiary",
            about="The enemies' sheets",
            read=partial(sheet, ENEMY),
            fields=sheet_fields(layout, ENEMY),
            notices=partial(entry_notices, layout),
        ),
        ContentKind(
            id="encounter",
            verb="encounter",
            noun="encounter",
            title="Encounters",
            about="Which enemies, and how many",
            read=partial(read_party, layout, "encounter"),
            fields=encounter_fields(layout),
            notices=partial(party_notices, layout),
        ),
    )
