"""Reads a `[[spark]]` and a `[[squad]]`, and assembles a Spark from its build (pp. 10, 29; R26)."""

from collections import Counter
from functools import partial

from attrs import evolve, frozen

from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields, read_each
from nova_tui.core.text import one_of, quoted, slug
from nova_tui.systems.nova.blocks import ATTRIBUTES, Mod, Sheet
from nova_tui.systems.nova.prep.classes import SparkClass, load_class
from nova_tui.systems.nova.prep.lookup import Lookup
from nova_tui.systems.nova.state import SQUAD_SPOT, Unit

ATTRIBUTE_POINTS = 4
ATTRIBUTE_CAP = 4
RESOURCE_POINTS = 8
SLOTS = 2
#: The fields of a build that the `spark` command can give.
FIELDS = (*ATTRIBUTES, "health", "fuel", "mods", "pilot", "pronouns")


@frozen
class Build:
    """A Spark as its player made it. The figures are before mods."""

    name: str
    class_name: str
    sun: int = 1
    moon: int = 1
    shade: int = 1
    health: int = 2
    fuel: int = 2
    #: Installed, as `hardy`, `dash:lethal` or `evolved:frail`.
    mods: tuple[str, ...] = ()
    #: Unlocked, installed or not, an id per copy. Empty means just those installed.
    owned: tuple[str, ...] = ()
    pilot: str = ""
    pronouns: str = ""

    @property
    def attribute_points_left(self) -> int:
        return ATTRIBUTE_POINTS - (self.sun + self.moon + self.shade - 3)

    @property
    def resource_points_left(self) -> int:
        return RESOURCE_POINTS - (max(0, self.health - 2) + max(0, self.fuel - 2))


@frozen
class Squad:
    name: str
    sparks: tuple[Build, ...]
    notes: str = ""


def read_build(fields: Fields) -> Build:
    return read_changes(Build(fields.name(), fields.name("class")), fields)


def read_changes(base: Build, fields: Fields) -> Build:
    def mods(key: str, default: tuple[str, ...]) -> tuple[str, ...]:
        texts = fields.texts(key, ";,") if fields.has(key) else default
        return tuple(":".join(map(slug, text.split(":"))) for text in texts if slug(text) != "none")

    return evolve(
        base,
        sun=fields.number("sun", base.sun, low=1),
        moon=fields.number("moon", base.moon, low=1),
        shade=fields.number("shade", base.shade, low=1),
        health=fields.number("health", base.health, low=1),
        fuel=fields.number("fuel", base.fuel),
        mods=mods("mods", base.mods),
        owned=mods("owned", base.owned),
        pilot=fields.text("pilot", base.pilot),
        pronouns=fields.text("pronouns", base.pronouns),
    )


def read_squad(lookup: Lookup, fields: Fields) -> Squad:
    name = fields.name()
    named = tuple(lookup.entry("spark", callsign).read(read_build) for callsign in fields.texts("sparks", ";,"))
    sparks = (*named, *fields.tables("spark", read_build))
    if twice := [callsign for callsign, count in Counter(slug(spark.name) for spark in sparks).items() if count > 1]:
        raise Refusal(f"two Sparks are called {quoted(twice[0])}")
    read_each(sparks, partial(_check_member, lookup))
    return Squad(name, sparks, fields.text("notes"))


def check_mods(lookup: Lookup, build: Build) -> None:
    """Refuses an unknown class, and each mod that the class lacks."""
    spark_class = load_class(lookup, build.class_name)
    read_each(build.mods, partial(install, spark_class))
    read_each(build.owned, spark_class.mod)


def _check_member(lookup: Lookup, build: Build) -> None:
    try:
        check_mods(lookup, build)
    except Refusal as refusal:
        raise refusal.at(f"spark {quoted(build.name)}") from None


def load_squad(lookup: Lookup, name: str) -> Squad:
    return lookup.entry("squad", name).read(partial(read_squad, lookup))


def install(spark_class: SparkClass, text: str) -> Mod:
    """The mod that `hardy`, `dash:lethal` or `evolved:frail` means, with its Power and choice filled in."""
    powers = [ability.id for ability in spark_class.abilities if ability.kind == "power"]
    parts = [slug(part) for part in text.split(":")]
    is_mod = parts[0] in (entry.mod.id for entry in spark_class.mods)
    power = one_of(parts.pop(0), powers, f"{spark_class.name} Power") if parts[1:] and not is_mod else ""
    mod = spark_class.mod(parts[0]).mod
    if power and (mod.slot != "power" or mod.ability not in ("", power)):
        raise Refusal(f"{mod.name} cannot be installed on {power}; write just {mod.id}")
    if mod.slot == "power" and not (power or mod.ability):
        raise Refusal(f"{mod.name} goes on one Power, as in {powers[0] if powers else 'POWER'}:{mod.id}")
    if len(parts) != 1 + bool(mod.choices):
        example = f"{mod.id}:{mod.choices[0]}" if mod.choices else f"POWER:{mod.id}" if power else mod.id
        raise Refusal(f"{quoted(text)} should be written like {example}")
    choice = one_of(parts[1], mod.choices, f"choice for {mod.name}") if mod.choices else ""
    return evolve(mod, ability=power or mod.ability, choice=choice)


def assemble(build: Build, spark_class: SparkClass) -> Unit:
    """The Spark at its maxima. Raises Refusal for a mod that the class lacks."""
    mods = tuple(install(spark_class, text) for text in build.mods)
    for name in build.owned:
        spark_class.mod(name)

    def total(figure: str, least: int) -> int:
        return max(least, int(getattr(build, figure)) + sum(mod.adds.get(figure, 0) for mod in mods if not mod.ability))

    health, fuel = total("health", 1), total("fuel", 0)
    return Unit(
        slug(build.name),
        build.name,
        "spark",
        SQUAD_SPOT,
        health=health,
        max_health=health,
        fuel=fuel,
        max_fuel=fuel,
        sun=total("sun", 1),
        moon=total("moon", 1),
        shade=total("shade", 1),
        sheet=Sheet(spark_class.name, spark_class.abilities, mods, build.pilot, build.pronouns),
    )


def broken_rules(build: Build, spark_class: SparkClass) -> list[str]:
    """Too many points, copies or slots. The number of mods is never one, since Sparks advance."""
    mods = [install(spark_class, text) for text in build.mods]
    found = []
    if build.attribute_points_left < 0:
        found.append(f"{ATTRIBUTE_POINTS - build.attribute_points_left} Attribute points, not {ATTRIBUTE_POINTS}")
    found += (f"{name.title()} above {ATTRIBUTE_CAP}" for name in ATTRIBUTES if getattr(build, name) > ATTRIBUTE_CAP)
    if build.resource_points_left < 0:
        found.append(f"{RESOURCE_POINTS - build.resource_points_left} Health and Fuel points, not {RESOURCE_POINTS}")
    installed, owned = Counter(mod.id for mod in mods), Counter(build.owned)
    for mod_id, count in (installed | owned).items():
        entry = spark_class.mod(mod_id)
        if count > entry.copies:
            found.append(f"{count} copies of {entry.mod.name}, of the class's {entry.copies}")
        elif owned and installed[mod_id] > owned[mod_id]:
            found.append(f"{entry.mod.name} installed but not owned")
    slots = Counter(mod.ability for mod in mods if mod.slot == "power")
    found += (f"{count} mods on {power}, which has {SLOTS} slots" for power, count in slots.items() if count > SLOTS)
    return [f"{build.name} has {fault}" for fault in found]
