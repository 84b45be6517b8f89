"""Classes, abilities and mods as their previews show them: as on a sheet, and then as played on the sample field."""

from collections.abc import Sequence

from textual.content import Content

from nova_tui.core.character_sheet import Feature
from nova_tui.core.content import Lookup
from nova_tui.systems.nova.blocks import Ability, Mod
from nova_tui.systems.nova.prep.classes import SparkClass, TopLevelMod, load_class
from nova_tui.systems.nova.views.view import fresh_sheet
from nova_tui.ui.canvas.parts import log_line
from nova_tui.ui.forms import text
from nova_tui.ui.nova.prep.sample_field import Play
from nova_tui.ui.nova.prep.spark_plays import ability_plays, field_words, mod_plays, sample_spark
from nova_tui.ui.play.views.sheet import ability_lines, mod_lines, sheet_lines

#: A mod with no class is tried on this one.
_USUAL_CLASS = "pyre"


def class_card(spark_class: SparkClass) -> Content:
    spark = sample_spark(spark_class)
    sheet = fresh_sheet(spark)
    rows = [text.title(spark_class.name), *([text.notes(spark_class.text)] if spark_class.text else [])]
    if not spark_class.abilities:
        return text.lines([*rows, "", text.muted("No abilities yet. Press Enter on + Add an ability.")])
    rows += (text.muted("As a sample Spark has it:"), text.of_lines(sheet_lines(sheet)))
    if spark_class.mods:
        rows += (Content(), text.strong("Mods that it can earn"))
        rows += (_mod_rows(entry.mod, entry.copies) for entry in spark_class.mods)
    return text.lines(rows)


def ability_card(lookup: Lookup, spark_class: SparkClass, ability: Ability) -> Content:
    spark = sample_spark(spark_class)
    shown = next(each for each in fresh_sheet(spark).abilities if each.id == ability.id)
    plays = play_rows(ability_plays(lookup.content, spark, ability), field_words(spark, ability))
    return text.lines([text.of_lines(ability_lines(shown)), *plays])


def mod_card(lookup: Lookup, found: TopLevelMod) -> Content:
    mod = found.mod
    spark = sample_spark(found.spark_class or load_class(lookup, _USUAL_CLASS), mod)
    sheet, bearer = fresh_sheet(spark), spark.sheet.bearer(spark.sheet.mods[0])
    rows = [text.joined(text.title(mod.name), text.muted(f"{mod.slot.title()} mod"), between="  ")]
    if shown := next((each for each in sheet.abilities if each.id == bearer.id), None):
        rows += (Content(), text.of_lines(ability_lines(shown)))
    else:
        rows.append(text.prose(mod.text))
    return text.lines([*rows, *play_rows(mod_plays(lookup.content, spark), field_words(spark, bearer))])


def play_rows(plays: Sequence[Play], field: str) -> list[Content]:
    rows: list[Content] = []
    for play in plays:
        rows += (Content(), text.strong(play.title), text.of_lines(map(log_line, play.lines)))
    return [*rows, Content(), text.notes(f"A sample field. {field}")] if rows else []


def _mod_rows(mod: Mod, copies: int) -> Content:
    return text.of_lines(mod_lines(Feature(mod.name if copies == 1 else f"{mod.name} ×{copies}", mod.text)))
