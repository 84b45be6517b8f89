"""Reads and writes a `[[campaign]]`: a squad of its own, and its missions, its journal and its city (pp. 30-34)."""

import marshal
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from attrs import asdict, frozen

from nova_tui.core.content import Lookup
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.text import checked_name, plural, quoted, slug, titled, unknown
from nova_tui.systems.nova.prep.builds import Build, load_squad, read_build
from nova_tui.systems.nova.prep.carry import Carry, Standing, carry_table, read_carry, read_standing
from nova_tui.systems.nova.prep.missions import Plan, plan_table, read_plan
from nova_tui.systems.nova.prep.tables import build_table

PHASES = ("briefing", "deployment", "debriefing", "done")
OUTCOMES = ("success", "failure")
PLANNED_KINDS = ("scene", "fight")
#: Each kind of entry in the city, and its plural.
CITY_KINDS = {"person": "People", "faction": "Factions", "place": "Places"}
_MISSIONS_REMEMBERED = 512


@frozen
class Note:
    """What the GM wrote in the journal."""

    text: str
    secret: bool = False
    date: str = ""
    #: The mission's phase when the note was written, and how many saves it had. With neither, the note comes last.
    phase: str = ""
    after_fight: int | None = None


@frozen
class CityEntry:
    """A person, a faction or a place; or the city itself."""

    kind: str
    name: str = ""
    about: str = ""
    secret: str = ""
    #: The handle of the Spark that the entry is tied to.
    spark: str = ""

    @property
    def is_known(self) -> bool:
        """Whether the players know of the entry.

        One that has only a secret is unknown, as its name may give that away.
        """
        return bool(self.about or not self.secret)


@frozen
class Planned:
    """A scene or a fight in a mission's plan."""

    name: str
    kind: str = "scene"
    encounter: str = ""
    notes: str = ""
    skipped: bool = False
    #: The name of its save, once it has been played.
    save: str = ""

    @property
    def waiting(self) -> bool:
        return not (self.save or self.skipped)

    @property
    def note_lines(self) -> list[str]:
        """The notes, as the save's log shows them."""
        return [line.strip() for line in self.notes.splitlines() if line.strip()]


@frozen
class MissionFight:
    """One save of a mission: a fight, or a scene."""

    name: str
    #: A name in the saves folder, or a path.
    save: str
    #: A copy of the fight's starting figures, used only if its save is lost.
    carried: Carry = Carry()
    #: Newer figures from the earlier fights, which the GM chose not to carry into this one.
    declined: Carry | None = None
    #: For each Spark that has been renamed since: its handle in the save, and its handle now.
    renamed: tuple[tuple[str, str], ...] = ()
    #: Whether the save was opened as a scene. It may have become a fight since.
    scene: bool = False
    #: Whether the save was opened after the Deployment, with the squad at home.
    downtime: bool = False


@frozen
class BetweenStep:
    """A roll, or a change of Health or Fuel, outside any fight."""

    #: How many of the mission's fights came before the step.
    after_fight: int
    log: str
    #: The Sparks that the step changed, before and after. If an earlier fight is amended, the difference is applied.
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
    #: The scenes and fights that the GM means to play, in order. `plan` is what the book's tables gave.
    planned: tuple[Planned, ...] = ()
    #: The notes from the mission's Briefing to the end of the downtime after it.
    journal: tuple[Note, ...] = ()

    @property
    def next_planned(self) -> Planned | None:
        return next((each for each in self.planned if each.waiting), None)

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
    #: The notes from before the first mission.
    journal: tuple[Note, ...] = ()
    city: CityEntry = CityEntry("city")
    in_city: tuple[CityEntry, ...] = ()
    #: What the table agreed in Session 0.
    limits: str = ""
    expectations: str = ""
    #: The handles of the Sparks whose players are away.
    absent: tuple[str, ...] = ()

    @property
    def present(self) -> tuple[Build, ...]:
        return tuple(build for build in self.sparks if slug(build.name) not in self.absent)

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

    def callsign(self, handle: str) -> str:
        """The name of the Spark with this handle. A Spark that has left the squad goes by its handle."""
        return next((build.name for build in self.sparks if slug(build.name) == handle), titled(handle))

    def with_mission(self, index: int, *missions: Mission) -> "Campaign":
        index %= len(self.missions)
        return evolve(self, missions=(*self.missions[:index], *missions, *self.missions[index + 1 :]))


def read_campaign(lookup: Lookup, fields: Fields) -> Campaign:
    """Reads a campaign without loading any class, so that it still opens when a homebrew file has gone missing."""
    name, squad = fields.name(), fields.text("squad")
    sparks = (*(load_squad(lookup, squad).sparks if squad else ()), *fields.tables("spark", read_build))
    handles = [slug(spark.name) for spark in sparks]
    if len(set(handles)) < len(handles):
        raise Refusal(f"two Sparks are called {quoted(max(handles, key=handles.count))}")
    missions = _read_missions(fields)
    for mission in missions[:-1]:
        if mission.phase != "done":
            raise Refusal(f'mission {quoted(mission.name)}: another follows it, so it needs phase = "done"')
    return Campaign(
        name,
        sparks,
        missions,
        fields.paragraphs("notes"),
        fields.tables("journal", _read_note),
        _read_city(fields),
        tuple(entry for kind in CITY_KINDS for entry in _read_city_entries(kind, fields)),
        fields.paragraphs("limits"),
        fields.paragraphs("expectations"),
        tuple(dict.fromkeys(map(slug, fields.texts("absent", ";,")))),
    )


def campaign_table(campaign: Campaign) -> dict[str, Any]:
    sparks, missions = list(map(build_table, campaign.sparks)), list(map(mission_table, campaign.missions))
    texts = {key: getattr(campaign, key) for key in ("name", "notes", "limits", "expectations")}
    city = {kind: [city_table(each) for each in campaign.in_city if each.kind == kind] for kind in CITY_KINDS}
    head = {**texts, "absent": list(campaign.absent), "city": city_table(campaign.city), "spark": sparks}
    return _filled({**head, **city, "journal": list(map(note_table, campaign.journal)), "mission": missions})


def _read_missions(fields: Fields) -> tuple[Mission, ...]:
    """Reads the missions through a cache, as every change reads them again.

    A faulty one is left to the usual reader.
    """
    tables = fields.raw("mission")
    if isinstance(tables, list) and all(type(table) is dict for table in tables):
        with suppress(Refusal):
            return tuple(_remembered_mission(marshal.dumps(table, 2)) for table in tables)
    return fields.tables("mission", read_mission)


@lru_cache(maxsize=_MISSIONS_REMEMBERED)
def _remembered_mission(table: bytes) -> Mission:
    return Fields(marshal.loads(table)).read(read_mission)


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
        fields.tables("plan", read_planned),
        fields.tables("journal", _read_note),
    )


def read_planned(fields: Fields) -> Planned:
    name, encounter = fields.name(), fields.text("encounter")
    kind = fields.choice("kind", PLANNED_KINDS, "fight" if encounter else "scene")
    return Planned(name, kind, encounter, fields.paragraphs("notes"), fields.flag("skipped"), fields.text("save"))


def read_city_entry(kind: str, fields: Fields) -> CityEntry:
    if kind == "city":
        return CityEntry(kind, fields.text("name"), fields.paragraphs("about"), fields.paragraphs("secret"))
    name, about, secret = fields.name(), fields.paragraphs("about"), fields.paragraphs("secret")
    return CityEntry(kind, name, about, secret, slug(fields.text("spark")))


def _read_city(fields: Fields) -> CityEntry:
    if isinstance(fields.raw("city"), str):
        return CityEntry("city", fields.text("city"))
    return fields.table("city", partial(read_city_entry, "city"))


def _read_city_entries(kind: str, fields: Fields) -> tuple[CityEntry, ...]:
    entries = fields.tables(kind, partial(read_city_entry, kind))
    for name, count in Counter(slug(entry.name) for entry in entries).items():
        if count > 1:
            raise Refusal(f"the {kind} {quoted(name)} is listed twice")
    return entries


def _read_note(fields: Fields) -> Note:
    fields.require("text")
    words, secret, date = fields.paragraphs("text"), fields.flag("secret"), fields.text("date")
    return Note(words, secret, date, fields.choice("phase", PHASES), fields.number("after-fight", None))


def _read_fight(fields: Fields) -> MissionFight:
    fields.require("save")
    save = fields.text("save")
    declined = fields.table("declined", read_carry) if fields.has("declined") else None
    renamed = tuple(map(_read_rename, fields.texts("renamed", ";,")))
    name, carried = fields.text("name", save), fields.table("carried", read_carry)
    return MissionFight(name, save, carried, declined, renamed, fields.flag("scene"), fields.flag("downtime"))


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
    planned, journal = list(map(planned_table, mission.planned)), list(map(note_table, mission.journal))
    lists = {"plan": planned, "fight": fights, "between": between, "journal": journal}
    # A pool of 0 is written, or reading would put the zone's in its place.
    return _filled(head | lists) | {"pool": mission.plan.pool}


def planned_table(planned: Planned) -> dict[str, Any]:
    return _filled(asdict(planned))


def city_table(entry: CityEntry) -> dict[str, Any]:
    return _filled({"name": entry.name, "about": entry.about, "secret": entry.secret, "spark": entry.spark})


def note_table(note: Note) -> dict[str, Any]:
    table = _filled({"text": note.text, "secret": note.secret, "date": note.date, "phase": note.phase})
    return table if note.after_fight is None else table | {"after-fight": note.after_fight}


def _between_table(step: BetweenStep) -> dict[str, Any]:
    figures = {"was": list(map(str, step.was)), "now": list(map(str, step.now))}
    return _filled({"log": step.log, "after-fight": step.after_fight, **figures})


def _fight_table(fight: MissionFight) -> dict[str, Any]:
    carried = fight.carried != Carry() and carry_table(fight.carried)
    declined = fight.declined and carry_table(fight.declined)
    renamed = [f"{old}: {new}" for old, new in fight.renamed]
    head = {"name": fight.name, "save": fight.save, "scene": fight.scene, "downtime": fight.downtime}
    return _filled({**head, "renamed": renamed, "carried": carried, "declined": declined})


def _filled(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}
