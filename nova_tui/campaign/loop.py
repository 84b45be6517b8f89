"""Briefing, Deployment and Debriefing (pp. 29, 33-34). Each function returns the changed campaign."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from attrs import evolve

from nova_tui.campaign.model import PHASES, Campaign, Mission
from nova_tui.core.errors import Refusal
from nova_tui.core.text import checked_name, listed, quoted, slug
from nova_tui.systems.nova.blocks import Mod
from nova_tui.systems.nova.prep.builds import Build, assemble, broken_rules, install
from nova_tui.systems.nova.prep.classes import SparkClass, load_class
from nova_tui.systems.nova.prep.lookup import Lookup
from nova_tui.systems.nova.prep.missions import Plan, working_title


class Objection(Refusal):
    """A rule or a loose end that the GM may overrule, by calling again with `force`."""


def object_to(warnings: Iterable[str], force: bool) -> None:
    if not force and (message := "; ".join(warnings)):
        raise Objection(message)


def under_way(campaign: Campaign, *phases: str) -> Mission:
    mission = campaign.current
    if mission is None:
        raise Refusal(f"{campaign.name} has no mission under way")
    if phases and mission.phase not in phases:
        raise Refusal(
            f"that belongs to {listed(map(str.title, phases))}, and {mission.name} is in {mission.phase.title()}"
        )
    return mission


def brief(campaign: Campaign, plan: Plan, name: str = "") -> Campaign:
    if mission := campaign.current:
        raise Refusal(f"{mission.name} is still in {mission.phase.title()}; finish it before the next mission")
    return evolve(campaign, missions=(*campaign.missions, Mission(checked_name(name or working_title(plan)), plan)))


def edit(campaign: Campaign, index: int = -1, **changes: Any) -> Campaign:
    return campaign.with_mission(index, evolve(campaign.missions[index], **changes))


def deploy(campaign: Campaign, force: bool = False) -> Campaign:
    mission = under_way(campaign, "briefing")
    if not campaign.sparks:
        raise Refusal("the squad has no Sparks to deploy")
    if unset := [stake for stake in ("reward", "fallout") if not getattr(mission, stake)]:
        object_to([f"the stakes lack their {listed(unset, 'and')}"], force)
    return edit(campaign, phase="deployment")


def debrief(campaign: Campaign, outcome: str) -> Campaign:
    """Health and Fuel are full again from here, since only a mission's own fights carry over."""
    under_way(campaign, "deployment", "debriefing")
    return edit(campaign, phase="debriefing", outcome=outcome)


def unlockable(lookup: Lookup, build: Build) -> list[Mod]:
    """The mods of its class of which it does not yet own every copy."""
    spark_class = load_class(lookup, build.class_name)
    have = Counter(owned(build, spark_class))
    return [entry.mod for entry in spark_class.mods if have[entry.mod.id] < entry.copies]


def unlock(lookup: Lookup, campaign: Campaign, spark: str, name: str) -> Campaign:
    """One each, won or lost. Choosing again replaces the choice."""
    mission, build = under_way(campaign, "debriefing"), campaign.spark(spark)
    mod = load_class(lookup, build.class_name).mod(name).mod
    if mod not in unlockable(lookup, build):
        raise Refusal(f"{build.name} already owns every copy of {mod.name}")
    return edit(campaign, unlocked=tuple((dict(mission.unlocked) | {slug(build.name): mod.id}).items()))


def close(lookup: Lookup, campaign: Campaign, force: bool = False) -> Campaign:
    chosen = dict(under_way(campaign, "debriefing").unlocked)
    waiting = [build.name for build in campaign.sparks if slug(build.name) not in chosen and unlockable(lookup, build)]
    if waiting:
        object_to([f"no new mod is chosen for {listed(waiting, 'and')}"], force)
    sparks = (_advanced(lookup, build, chosen.get(slug(build.name), "")) for build in campaign.sparks)
    return edit(evolve(campaign, sparks=tuple(sparks)), phase="done")


def step_back(campaign: Campaign, force: bool = False) -> Campaign:
    """Takes the last mission back one phase. From Briefing, that calls it off."""
    if not campaign.missions:
        raise Refusal(f"{campaign.name} has no mission yet")
    mission = campaign.missions[-1]
    if mission.phase == "briefing":
        object_to([f"this calls {mission.name} off and removes it from the campaign"], force)
        return campaign.with_mission(-1)
    if mission.phase == "done":
        chosen = dict(mission.unlocked)
        campaign = evolve(
            campaign, sparks=tuple(_without(each, chosen.get(slug(each.name))) for each in campaign.sparks)
        )
    return edit(campaign, phase=PHASES[PHASES.index(mission.phase) - 1])


def enlist(lookup: Lookup, campaign: Campaign, build: Build, replacing: str = "", force: bool = False) -> Campaign:
    """Adds a Spark, or changes one, as when it swaps mods."""
    old = campaign.spark(replacing) if replacing else None
    if any(slug(other.name) == slug(build.name) for other in campaign.sparks if other is not old):
        raise Refusal(f"the squad already has a Spark called {quoted(build.name)}")
    spark_class = load_class(lookup, build.class_name)
    assemble(build, spark_class)
    known = broken_rules(old, spark_class) if old and old.class_name == build.class_name else []
    warnings = [fault for fault in broken_rules(build, spark_class) if fault not in known]
    mission = campaign.current
    if old and mission and mission.phase != "briefing":
        if sorted(old.mods) != sorted(build.mods):
            warnings.append("mods are fixed until the mission is over")
        if slug(old.name) != slug(build.name):
            raise Refusal(f"the fights of {mission.name} know {old.name} by that callsign; change it afterwards")
    object_to(warnings, force)
    sparks = [build if other is old else other for other in campaign.sparks]
    return evolve(campaign, sparks=tuple(sparks) if old else (*sparks, build))


def swap_mods(lookup: Lookup, campaign: Campaign, spark: str, mods: tuple[str, ...], force: bool = False) -> Campaign:
    build = campaign.spark(spark)
    have = owned(build, load_class(lookup, build.class_name))
    if mods and not have:
        object_to([f"{build.name} owns no mods yet"], force)
    return enlist(lookup, campaign, evolve(build, mods=mods, owned=have), spark, force)


def discharge(campaign: Campaign, spark: str, force: bool = False) -> Campaign:
    build = campaign.spark(spark)
    object_to([f"{build.name} leaves the campaign, with the mods that it has earned"], force)
    return evolve(campaign, sparks=tuple(other for other in campaign.sparks if other is not build))


def owned(build: Build, spark_class: SparkClass) -> tuple[str, ...]:
    return build.owned or tuple(install(spark_class, text).id for text in build.mods)


def _advanced(lookup: Lookup, build: Build, mod: str) -> Build:
    if not mod:
        return build
    spark_class = load_class(lookup, build.class_name)
    return evolve(build, owned=(*owned(build, spark_class), spark_class.mod(mod).mod.id))


def _without(build: Build, mod: str | None) -> Build:
    if mod not in build.owned:
        return build
    last = len(build.owned) - 1 - build.owned[::-1].index(mod)
    return evolve(build, owned=build.owned[:last] + build.owned[last + 1 :])
