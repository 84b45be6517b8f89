"""Briefing, Deployment and Debriefing (pp. 29, 33-34). Each function returns the changed campaign."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypedDict, Unpack

from nova_tui.campaign.model import PHASES, BetweenStep, Campaign, Mission, MissionFight, Note, Planned
from nova_tui.campaign.mods import has_mod, lost_mods, owned, unlockable, with_replacements
from nova_tui.core.content import Lookup
from nova_tui.core.errors import Objection, Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import checked_name, listed, quoted, slug
from nova_tui.systems.nova.prep.builds import Build, assemble, broken_rules, install
from nova_tui.systems.nova.prep.carry import Standing
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.prep.missions import Plan, working_title


class MissionChanges(TypedDict, total=False):
    """What `edit` can change, so that mypy catches a misspelt field."""

    plan: Plan
    phase: str
    reward: str
    fallout: str
    fights: tuple[MissionFight, ...]
    between: tuple[BetweenStep, ...]
    outcome: str
    aftermath: str
    unlocked: tuple[tuple[str, str], ...]
    planned: tuple[Planned, ...]
    journal: tuple[Note, ...]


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


def edit(campaign: Campaign, index: int = -1, **changes: Unpack[MissionChanges]) -> Campaign:
    return campaign.with_mission(index, evolve(campaign.missions[index], **changes))


def deploy(campaign: Campaign, force: bool = False) -> Campaign:
    mission = under_way(campaign, "briefing")
    if not campaign.present:
        raise Refusal("every Spark is absent" if campaign.sparks else "the squad has no Sparks to deploy")
    if unset := [stake for stake in ("reward", "fallout") if not getattr(mission, stake)]:
        object_to([f"the stakes lack their {listed(unset, 'and')}"], force)
    return edit(campaign, phase="deployment")


def debrief(campaign: Campaign, outcome: str) -> Campaign:
    """Ends the Deployment. Health and Fuel are full again from here, since only a mission's own fights carry over."""
    under_way(campaign, "deployment", "debriefing")
    return edit(campaign, phase="debriefing", outcome=outcome)


def unlock(lookup: Lookup, campaign: Campaign, spark: str, name: str) -> Campaign:
    """Chooses a Spark's new mod: one a mission, won or lost. Choosing again replaces the choice."""
    mission, build = under_way(campaign, "debriefing"), campaign.spark(spark)
    mod = load_class(lookup, build.class_name).mod(name).mod
    if mod not in unlockable(lookup, build):
        raise Refusal(f"{build.name} already owns every copy of {mod.name}")
    return edit(campaign, unlocked=tuple((dict(mission.unlocked) | {slug(build.name): mod.id}).items()))


def close(lookup: Lookup, campaign: Campaign, force: bool = False) -> Campaign:
    chosen = dict(under_way(campaign, "debriefing").unlocked)
    waiting = [build.name for build in campaign.present if slug(build.name) not in chosen and unlockable(lookup, build)]
    if waiting:
        object_to([f"no new mod is chosen for {listed(waiting, 'and')}"], force)
    sparks = (_advanced(lookup, build, chosen.get(slug(build.name), "")) for build in campaign.sparks)
    return edit(evolve(campaign, sparks=tuple(sparks)), phase="done")


def step_back(lookup: Lookup, campaign: Campaign, force: bool = False) -> Campaign:
    """Takes the last mission back one phase. From Briefing, that calls it off."""
    if not campaign.missions:
        raise Refusal(f"{campaign.name} has no mission yet")
    mission = campaign.missions[-1]
    if mission.phase == "briefing":
        object_to([f"this calls {mission.name} off and removes it from the campaign"], force)
        return _with_notes_added(campaign.with_mission(-1), mission.journal)
    if mission.phase == "done":
        chosen = dict(mission.unlocked)
        campaign = evolve(
            campaign, sparks=tuple(_without(each, chosen.get(slug(each.name))) for each in campaign.sparks)
        )
        campaign = _without_void_choices(lookup, campaign)
    return edit(campaign, phase=PHASES[PHASES.index(mission.phase) - 1])


def enlist(lookup: Lookup, campaign: Campaign, build: Build, replacing: str = "", force: bool = False) -> Campaign:
    """Adds a Spark, or changes one, as when it swaps mods."""
    old = campaign.spark(replacing) if replacing else None
    if any(slug(other.name) == slug(build.name) for other in campaign.sparks if other is not old):
        raise Refusal(f"the squad already has a Spark called {quoted(build.name)}")
    spark_class = load_class(lookup, build.class_name)
    assemble(build, spark_class)
    same_class = old is not None and old.class_name == build.class_name
    mending = old is not None and same_class and bool(lost_mods(old, spark_class))
    known = broken_rules(with_replacements(old, spark_class, {}), spark_class) if old and same_class else []
    warnings = [fault for fault in broken_rules(build, spark_class) if fault not in known]
    mission = campaign.current
    if old and mission and mission.phase != "briefing":
        if sorted(old.mods) != sorted(build.mods) and not mending:
            warnings.append("mods are fixed until the mission is over")
        if slug(old.name) != slug(build.name):
            raise Refusal(f"the fights of {mission.name} know {old.name} by that callsign; change it afterwards")
    object_to(warnings, force)
    if old is None:
        return evolve(campaign, sparks=(*campaign.sparks, build))
    campaign = evolve(campaign, sparks=tuple(build if other is old else other for other in campaign.sparks))
    if slug(old.name) != slug(build.name):
        campaign = _following_rename(campaign, slug(old.name), slug(build.name))
    return _without_void_choices(lookup, campaign) if mission and old.class_name != build.class_name else campaign


def swap_mods(lookup: Lookup, campaign: Campaign, spark: str, mods: tuple[str, ...], force: bool = False) -> Campaign:
    """Installs these mods. A mod that the Spark does not own may take the place of one that its class has lost."""
    build = campaign.spark(spark)
    spark_class = load_class(lookup, build.class_name)
    have = owned(build, spark_class)
    if mods and not have:
        object_to([f"{build.name} owns no mods yet"], force)
    gone = [name for name in have if not has_mod(spark_class, name)]
    kept = [name for name in have if name not in gone]
    new = list((Counter(install(spark_class, text).id for text in mods) - Counter(kept)).elements())[: len(gone)]
    if dropped := gone[len(new) :]:
        object_to([f"{spark_class.name} no longer has {listed(dropped, 'and')}, and no mod takes its place"], force)
    return enlist(lookup, campaign, evolve(build, mods=mods, owned=(*kept, *new)), spark, force)


def replace_mod(lookup: Lookup, campaign: Campaign, spark: str, replacements: Mapping[str, str]) -> Campaign:
    """Gives a Spark other mods for those that its class has lost. A mod that is replaced by "" is dropped."""
    build = campaign.spark(spark)
    mended = with_replacements(build, load_class(lookup, build.class_name), replacements)
    return enlist(lookup, campaign, mended, spark, force=True)


def discharge(campaign: Campaign, spark: str, force: bool = False) -> Campaign:
    build = campaign.spark(spark)
    object_to([f"{build.name} leaves the campaign, with the mods that it has earned"], force)
    if mission := campaign.current:
        campaign = edit(campaign, unlocked=tuple(pair for pair in mission.unlocked if pair[0] != slug(build.name)))
    campaign = attend(campaign, spark, present=True)
    return evolve(campaign, sparks=tuple(other for other in campaign.sparks if other is not build))


def attend(campaign: Campaign, spark: str, present: bool) -> Campaign:
    handle = slug(campaign.spark(spark).name)
    others = tuple(each for each in campaign.absent if each != handle)
    return evolve(campaign, absent=others if present else tuple(dict.fromkeys((*campaign.absent, handle))))


def _with_notes_added(campaign: Campaign, notes: Iterable[Note]) -> Campaign:
    """Adds the notes of a mission that is called off to the end of the journal."""
    moved = tuple(evolve(note, phase="", after_fight=None) for note in notes)
    if campaign.missions:
        return edit(campaign, journal=(*campaign.missions[-1].journal, *moved))
    return evolve(campaign, journal=(*campaign.journal, *moved))


def _following_rename(campaign: Campaign, old: str, new: str) -> Campaign:
    return evolve(
        campaign,
        missions=tuple(_renamed(each, old, new) for each in campaign.missions),
        absent=tuple(new if each == old else each for each in campaign.absent),
        in_city=tuple(evolve(each, spark=new) if each.spark == old else each for each in campaign.in_city),
    )


def _renamed(mission: Mission, old: str, new: str) -> Mission:
    """The mission with a Spark's handle changed. Past missions need this too, since any may be reopened."""

    def now(handle: str) -> str:
        return new if handle == old else handle

    def figures(standings: tuple[Standing, ...]) -> tuple[Standing, ...]:
        return tuple(evolve(each, spark=now(each.spark)) for each in standings)

    def noted(fight: MissionFight) -> MissionFight:
        handles = dict(fight.renamed)
        if old not in handles.values():
            handles.setdefault(old, old)
        pairs = ((in_save, now(handle)) for in_save, handle in handles.items())
        return evolve(fight, renamed=tuple(pair for pair in pairs if pair[0] != pair[1]))

    return evolve(
        mission,
        unlocked=tuple((now(spark), mod) for spark, mod in mission.unlocked),
        between=tuple(evolve(step, was=figures(step.was), now=figures(step.now)) for step in mission.between),
        fights=tuple(map(noted, mission.fights)),
    )


def _without_void_choices(lookup: Lookup, campaign: Campaign) -> Campaign:
    """Drops the last mission's choice of a new mod, where the Spark has left or become another class."""
    builds = {slug(build.name): build for build in campaign.sparks}

    def stands(spark: str, mod: str) -> bool:
        if spark not in builds:
            return False
        try:
            spark_class = load_class(lookup, builds[spark].class_name)
        except Refusal:
            # A homebrew file that has gone missing may come back.
            return True
        return has_mod(spark_class, mod)

    return edit(campaign, unlocked=tuple(pair for pair in campaign.missions[-1].unlocked if stands(*pair)))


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
