"""The rows of a campaign's screen for its squad."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content

from nova_tui.campaign import mods
from nova_tui.core.content import Lookup
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep.builds import Build
from nova_tui.systems.nova.prep.carry import Carry
from nova_tui.ui.forms import text
from nova_tui.ui.forms.action_list import REMOVE_KEY, EntryAction, ListEntry, heading
from nova_tui.ui.nova.campaign import cards, mod_actions
from nova_tui.ui.nova.campaign.changes import ScreenChanges
from nova_tui.ui.nova.campaign.hand_outs import hand_out_spark
from nova_tui.ui.nova.campaign.shown import Shown
from nova_tui.ui.nova.campaign.squad_actions import SquadActions
from nova_tui.ui.nova.prep.cards import spark_card


def squad_rows(changes: ScreenChanges, shown: Shown) -> Iterator[ListEntry]:
    yield heading("Squad")
    yield from (_spark_row(changes, shown, number) for number in range(len(shown.campaign.sparks)))
    about = partial(text.plain, "A prepared Spark or a new one, at full Health and Fuel.")
    adding = EntryAction("enter", "add", SquadActions(changes).add_spark)
    yield ListEntry("join", text.muted("+ Add a Spark"), about, [adding])


def _spark_row(changes: ScreenChanges, shown: Shown, number: int) -> ListEntry:
    campaign, actions, lookup = shown.campaign, SquadActions(changes), changes.file.lookup
    build = campaign.sparks[number]
    is_absent = build not in campaign.present
    if slug(build.name) not in shown.sparks:
        first = EntryAction("enter", "mend", partial(mod_actions.replace_lost, changes, build.name))
    elif shown.seen and shown.phase == "debriefing":
        later = (n for n, other in enumerate(campaign.sparks) if n > number and other in campaign.present)
        cursor = next((f"spark-{n}" for n in later), "next")
        first = EntryAction("enter", "new mod", partial(mod_actions.choose_reward, changes, shown.seen, build, cursor))
    else:
        first = EntryAction("enter", "mods", partial(mod_actions.swap_mods, changes, build.name))
    acts = [
        first,
        EntryAction("a", "present" if is_absent else "absent", partial(actions.attend, build.name, is_absent)),
        EntryAction("e", "edit", partial(actions.edit_spark, build.name)),
        EntryAction(REMOVE_KEY, "remove", partial(actions.discharge, build.name)),
        EntryAction("p", "print", partial(hand_out_spark, changes.screen, changes.file, build.name)),
    ]
    name = text.muted(build.name) if is_absent else text.strong(build.name)
    words = text.padded(name, cards.LABEL) + _remark(lookup, shown, build)
    return ListEntry(f"spark-{number}", words, partial(_card, lookup, shown, build), acts)


def _remark(lookup: Lookup, shown: Shown, build: Build) -> Content:
    unit = shown.sparks.get(slug(build.name))
    if unit is None:
        return text.fault("does not load")
    if shown.seen and shown.phase == "debriefing" and (mod := cards.unlocked(shown.seen.mission, build.name)):
        return text.good(f"+ {mod}")
    if build not in shown.campaign.present:
        return text.muted("absent")
    if shown.phase == "deployment":
        return cards.figures(unit, shown.carry)
    if shown.phase == "debriefing":
        return text.warning("pick a mod") if mods.unlockable(lookup, build) else text.muted("owns every mod")
    if idle := mods.idle_mods(lookup, build):
        return text.warning(f"install {', '.join(idle)}")
    return text.muted(", ".join(mod.name for mod in unit.sheet.mods))


def _card(lookup: Lookup, shown: Shown, build: Build) -> Content:
    campaign = shown.campaign
    rows = [] if build in campaign.present else [text.warning("Absent: it sits out, and keeps what it has."), Content()]
    own = Carry(kept=tuple(each for each in shown.carry.kept if each.spark == slug(build.name)))
    rows += cards.kept_rows(own)
    rows.append(spark_card(lookup, build))
    ties = [text.plain(each.name) for each in campaign.in_city if each.spark == slug(build.name)]
    return text.lines([*rows, *text.after_gap([text.strong("In the city"), *ties] if ties else [])])
