"""The commands that make a mission's plan, and play its scenes and fights."""

from functools import partial

from nova_tui.campaign import fights, loop, planning
from nova_tui.campaign.calls import Call, CampaignVerb
from nova_tui.campaign.model import PLANNED_KINDS, Campaign, Planned, planned_table, read_planned
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.text import whole_number


def _plan(call: Call, campaign: Campaign) -> Campaign:
    mission, name = loop.under_way(campaign, "briefing", "deployment"), call.word(0)
    flag = call.flag(1, *PLANNED_KINDS, "skip", "remove")
    if flag == "remove":
        return campaign.with_mission(-1, planning.replace(mission, name))
    old = planning.planned_called(mission, name) if flag == "skip" else planning.find_planned(mission, name)
    table = (planned_table(old) if old else {"name": name}) | {"skipped": flag == "skip"}
    table |= {key: value for key, value in call.command.options if key != "at"}
    if call.option("encounter"):
        table |= {"encounter": call.file.lookup.entry("encounter", call.option("encounter")).name}
        table |= {} if old and old.encounter else {"kind": "fight"}
    planned = Fields(table | ({"kind": flag} if flag in PLANNED_KINDS else {})).read(read_planned)
    mission = planning.replace(mission, name, planned) if old else planning.add(mission, planned)
    if place := call.option("at"):
        mission = planning.move(mission, name, whole_number(place, "at", 1, len(planning.unplayed(mission))) - 1)
    return campaign.with_mission(-1, mission)


def _next(call: Call, campaign: Campaign) -> None:
    planned = loop.under_way(campaign, "deployment").next_planned
    if planned is None:
        raise Refusal("nothing is left in the plan; `scene` and `fight` need none")
    fights.start(call.file, planned, call.command.force)


def _start(kind: str, call: Call, campaign: Campaign) -> None:
    """Plays the part of the plan that the command names; or, with no name, the next part if it is of this kind."""
    name, encounter, planned = call.word(0), call.option("encounter"), None
    if (mission := campaign.current) and mission.phase == "deployment":
        due = mission.next_planned if not (name or encounter) else None
        planned = due if due and due.kind == kind else planning.find_planned(mission, name)
    wanted = planned or Planned(name)
    fights.start(call.file, evolve(wanted, kind=kind, encounter=encounter or wanted.encounter), call.command.force)


PLAN_VERBS = {
    "plan": CampaignVerb(
        "NAME [scene|fight|skip|remove]",
        ("encounter", "notes", "at"),
        "Adds a scene or a fight to the mission's plan, or changes, moves, skips or removes one.",
        _plan,
    ),
    "next": CampaignVerb("", (), "Sets up the next part of the plan as a save.", _next),
    "scene": CampaignVerb(
        "[NAME]", ("encounter",), "Sets up the next save as an open scene.", partial(_start, "scene")
    ),
    "fight": CampaignVerb(
        "[NAME]",
        ("encounter",),
        "Sets up the next fight as a save, with the squad as it stands.",
        partial(_start, "fight"),
    ),
}
