"""Reads and writes a `[[campaign]]`: a squad of its own, and its missions with their fights (pp. 33-34)."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve, frozen

from nova_tui.core.content import Lookup
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import checked_name, plural, quoted, slug, unknown
from nova_tui.systems.nova.prep.builds import Build, load_squad, read_build
from nova_tui.systems.nova.prep.carry import Carry, Standing, carry_table, read_carry, read_standing
from nova_tui.systems.nova.prep.missions import Plan, plan_table, read_plan
from nova_tui.systems.nova.prep.tables import build_table

PHASES = ("briefing", "deployment", "debriefing", "done")
OUTCOMES = ("success", "failure")


@frozen
class MissionFight:
    name: str
    #: A name in the saves folder, or a path.
    save: str
    #: A copy of the fight's starting figures, used only if its save is lost.
    carried: Carry = Carry()
    #: Newer figures from the earlier fights, which the GM chose not to carry into this one.
    declined: Carry | None = None
    #: For each Spark that has been renamed since: its handle in the save, and its handle now.
    renamed: tuple[tuple[str, str], ...] = ()


@frozen
class BetweenStep:
    """A roll, or a change of Health or Fuel, outside any fight."""

    #: How many of the mission's fights came before it.
    after_fight: int
    log: str
    #: The Sparks that it changed, before and after. If an earlier fight is amended, the difference is applied.
    was: tuple[Standing, ...] = ()
    now: tuple[Standing, ...] = ()


@frozen
class Mission:
    name: str
    plan: Plan = Plan()
    phase: str = "briefing"
    #: The two stakes: what the city gains by success, and what it faces after failure.
    reward: str = ""
    fallout: str = ""
    fights: tuple[MissionFight, ...] = ()
    outcome: str = ""
    aftermath: str = ""
    #: A Spark's handle and the mod that it chose. The Spark owns it once the mission is done.
    unlocked: tuple[tuple[str, str], ...] = ()
    notes: str = ""
    between: tuple[BetweenStep, ...] = ()

    @property
    def status(self) -> str:
        return (self.outcome if self.phase == "done" and self.outcome else self.phase).title()

    def fight(self, number: int) -> MissionFight:
        if not 1 <= number <= len(self.fights):
            raise Refusal(f"there is no fight {number}; {self.name} has {len(self.fights)}")
        return self.fights[number - 1]

    def steps_after(self, number: int) -> list[BetweenStep]:
        """What happened between a fight and the next. Number 0 is before the first."""
        return [step for step in self.between if min(step.after_fight, len(self.fights)) == number]

    def with_fight(self, number: int, *fights: MissionFight) -> "Mission":
        self.fight(number)
        return evolve(self, fights=(*self.fights[: number - 1], *fights, *self.fights[number:]))


@frozen
class Campaign:
    name: str
    sparks: tuple[Build, ...] = ()
    missions: tuple[Mission, ...] = ()
    notes: str = ""

    @property
    def current(self) -> Mission | None:
        """The mission under way, which is always the last."""
        return next((mission for mission in self.missions[-1:] if mission.phase != "done"), None)

    @property
    def progress(self) -> str:
        if mission := self.current:
            return f"mission {len(self.missions)}, {mission.name}, in {mission.status}"
        return f"{plural(len(self.missions), 'mission')} done" if self.missions else "no mission yet"

    def spark(self, name: str) -> Build:
        builds = {slug(build.name): build for build in self.sparks}
        if slug(name) not in builds:
            raise unknown("Spark", name, builds)
        return builds[slug(name)]

    def with_mission(self, index: int, *missions: Mission) -> "Campaign":
        index %= len(self.missions)
        return evolve(self, missions=(*self.missions[:index], *missions, *self.missions[index + 1 :]))


def read_campaign(lookup: Lookup, fields: Fields) -> Campaign:
    """It needs no class, so a campaign still opens when a homebrew file has gone missing."""
    name, squad = fields.name(), fields.text("squad")
    sparks = (*(load_squad(lookup, squad).sparks if squad else ()), *fields.tables("spark", read_build))
    handles = [slug(spark.name) for spark in sparks]
    if len(set(handles)) < len(handles):
        raise Refusal(f"two Sparks are called {quoted(max(handles, key=handles.count))}")
    missions = fields.tables("mission", read_mission)
    for mission in missions[:-1]:
        if mission.phase != "done":
            raise Refusal(f'mission {quoted(mission.name)}: another follows it, so it needs phase = "done"')
    return Campaign(name, sparks, missions, fields.paragraphs("notes"))


def campaign_table(campaign: Campaign) -> dict[str, Any]:
    sparks, missions = list(map(build_table, campaign.sparks)), list(map(mission_table, campaign.missions))
    return _filled({"name": campaign.name, "notes": campaign.notes, "spark": sparks, "mission": missions})


def read_mission(fields: Fields) -> Mission:
    return Mission(
        fields.name(),
        read_plan(Plan(), fields),
        fields.choice("phase", PHASES, "briefing"),
        fields.paragraphs("reward"),
        fields.paragraphs("fallout"),
        fields.tables("fight", _read_fight),
        fields.choice("outcome", OUTCOMES),
        fields.paragraphs("aftermath"),
        tuple(map(_read_unlock, fields.texts("unlocked", ";,"))),
        fields.paragraphs("notes"),
        fields.tables("between", _read_between),
    )


def _read_fight(fields: Fields) -> MissionFight:
    fields.require("save")
    save = fields.text("save")
    declined = fields.table("declined", read_carry) if fields.has("declined") else None
    renamed = tuple(map(_read_rename, fields.texts("renamed", ";,")))
    return MissionFight(fields.text("name", save), save, fields.table("carried", read_carry), declined, renamed)


def _read_between(fields: Fields) -> BetweenStep:
    was, now = (tuple(map(read_standing, fields.texts(key))) for key in ("was", "now"))
    if fields.sound and [each.spark for each in was] != [each.spark for each in now]:
        raise Refusal("'was' and 'now' must list the same Sparks")
    return BetweenStep(fields.number("after-fight", 0), fields.paragraphs("log"), was, now)


def _read_rename(text: str) -> tuple[str, str]:
    old, _, new = text.partition(":")
    if not slug(new):
        raise Refusal(f"renamed: {quoted(text)} should be an old callsign and a new one, as in 'Flint: Ember'")
    return slug(checked_name(old)), slug(new)


def _read_unlock(text: str) -> tuple[str, str]:
    spark, _, mod = text.partition(":")
    if not slug(mod):
        raise Refusal(f"unlocked: {quoted(text)} should be a Spark and a mod, as in 'Flint: Hardy'")
    return slug(checked_name(spark)), slug(mod)


def mission_table(mission: Mission) -> dict[str, Any]:
    texts = {key: getattr(mission, key) for key in ("reward", "fallout", "outcome", "aftermath", "notes")}
    unlocked = [f"{spark}: {mod}" for spark, mod in mission.unlocked]
    head = {"name": mission.name, "phase": mission.phase, **plan_table(mission.plan), **texts, "unlocked": unlocked}
    fights, between = list(map(_fight_table, mission.fights)), list(map(_between_table, mission.between))
    # A pool of 0 is written, or reading would put the zone's in its place.
    return _filled(head | {"fight": fights, "between": between}) | {"pool": mission.plan.pool}


def _between_table(step: BetweenStep) -> dict[str, Any]:
    figures = {"was": list(map(str, step.was)), "now": list(map(str, step.now))}
    return _filled({"log": step.log, "after-fight": step.after_fight, **figures})


def _fight_table(fight: MissionFight) -> dict[str, Any]:
    carried = fight.carried != Carry() and carry_table(fight.carried)
    declined = fight.declined and carry_table(fight.declined)
    renamed = [f"{old}: {new}" for old, new in fight.renamed]
    return _filled(
        {"name": fight.name, "save": fight.save, "renamed": renamed, "carried": carried, "declined": declined}
    )


def _filled(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}
