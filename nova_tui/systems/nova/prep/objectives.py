"""An encounter's `[[encounter.objective]]` and `[[encounter.cue]]` tables."""

from typing import Any

from nova_tui.core.content_kinds import FieldSpec, read_values, write_values
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.named import usable_name
from nova_tui.systems.clocks.reading import refuse_namesakes
from nova_tui.systems.nova.objectives.model import Cue, Objective, When
from nova_tui.systems.nova.prep.when_text import read_when

WHEN_HINT = "round 3 · full CLOCK · hurt, dead or gone WHO · WHO below half · WHO at SPOT · cleared. Join by and, or."

_NAME = FieldSpec("name", "name", "Name", required=True)
_OBJECTIVE_FIELDS = (
    _NAME,
    FieldSpec("win", "text", "Won when", WHEN_HINT, other_names=("Won", "Success")),
    FieldSpec("lose", "text", "Lost when", WHEN_HINT, other_names=("Lost", "Fail")),
    FieldSpec("hidden", "flag", "Hidden", "The players' view shows no trace of it until you reveal it."),
)
_CUE_FIELDS = (
    _NAME,
    FieldSpec("when", "text", "Due when", WHEN_HINT, other_names=("If", "Trigger"), required=True),
    FieldSpec("do", "text", "Command", "What taking it plays, as in: add 2 Scrap Runner far behind"),
    FieldSpec("say", "text", "Say", "What to tell the table. It is shown to you alone.", other_names=("Text",)),
    FieldSpec("repeat", "flag", "Repeats", "It is due again each time that its condition comes to hold anew."),
)
OBJECTIVES = FieldSpec(
    "objective", "tables", "Objectives", "What the squad is here for.", fields=_OBJECTIVE_FIELDS, noun="objective"
)
CUES = FieldSpec(
    "cue", "tables", "Cues", "Something that you plan. You are told when it is due.", fields=_CUE_FIELDS, noun="cue"
)


def read_objectives(encounter: Fields) -> tuple[Objective, ...]:
    objectives = encounter.tables(OBJECTIVES.key, read_objective)
    refuse_namesakes((objective.name for objective in objectives), "objective")
    return objectives


def read_cues(encounter: Fields) -> tuple[Cue, ...]:
    cues = encounter.tables(CUES.key, read_cue)
    refuse_namesakes((cue.name for cue in cues), "cue")
    return cues


def read_objective(fields: Fields) -> Objective:
    values = read_values(_OBJECTIVE_FIELDS, fields)
    return Objective(usable_name(values["name"]), when_of(fields, "win"), when_of(fields, "lose"), values["hidden"])


def read_cue(fields: Fields) -> Cue:
    values = read_values(_CUE_FIELDS, fields)
    return Cue(
        usable_name(values["name"]), when_of(fields, "when"), values["do"], values["say"], repeat=values["repeat"]
    )


def when_of(fields: Fields, key: str) -> When:
    text = fields.text(key)
    try:
        return read_when(text)
    except Refusal as refusal:
        raise refusal.at(key) from None


def objective_table(objective: Objective) -> dict[str, Any]:
    values = {"name": objective.name, "win": str(objective.win), "lose": str(objective.lose)}
    return write_values(_OBJECTIVE_FIELDS, {**values, "hidden": objective.hidden})


def cue_table(cue: Cue) -> dict[str, Any]:
    values = {"name": cue.name, "when": str(cue.when), "do": cue.do, "say": cue.say, "repeat": cue.repeat}
    return write_values(_CUE_FIELDS, values)
