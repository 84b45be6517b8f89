"""Reads a `[[spark]]` and a `[[squad]]`, and assembles a Spark from its build (pp. 10, 29; R26)."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from attrs import frozen

from nova_tui.core.content import Lookup
from nova_tui.core.content_kinds import HEALTH_NAMES, NOTES_NAMES, FieldSpec, read_values
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields, read_each
from nova_tui.core.immutable import evolve
from nova_tui.core.text import listed, one_of, plural, quoted, slug
from nova_tui.systems.nova.blocks import ATTRIBUTES, Mod, Sheet
from nova_tui.systems.nova.prep.classes import SparkClass, load_class
from nova_tui.systems.nova.state import SQUAD_SPOT, Unit

ATTRIBUTE_POINTS = 4
ATTRIBUTE_CAP = 4
RESOURCE_POINTS = 8
SLOTS = 2
STARTING_MODS = 2
#: The fields of a build that the `spark` command can give.
FIELDS = (*ATTRIBUTES, "health", "fuel", "mods", "pilot", "pronouns")

_ATTRIBUTE_HINT = f"Each starts at 1. Add {ATTRIBUTE_POINTS} points in all, with none above {ATTRIBUTE_CAP}."
_RESOURCE_HINT = f"Both start at 2. Add {RESOURCE_POINTS} points in all."


def _mod_id(text: str) -> str:
    return ":".join(map(slug, text.split(":")))


_IDENTITY = (
    FieldSpec("name", "name", "Callsign", "Also what you call it in commands.", required=True),
    FieldSpec(
        "class",
        "reference",
        "Class",
        "Homebrew classes in your content folder are listed too.",
        required=True,
        refers_to="class",
    ),
)
#: The fields besides name and class. Each is an attribute of `Build` too.
DETAILS = (
    FieldSpec("player", "text", "Player", "Who plays it at the table."),
    FieldSpec("pilot", "text", "Pilot", "Who is inside the Spark."),
    FieldSpec("pronouns", "text", "Pronouns"),
    FieldSpec(
        "description", "paragraphs", "Description", "How the Spark and its pilot look, and what they are known for."
    ),
    FieldSpec("sun", "number", "Sun", _ATTRIBUTE_HINT, default=1, low=1, section="Attributes"),
    FieldSpec("moon", "number", "Moon", _ATTRIBUTE_HINT, default=1, low=1),
    FieldSpec("shade", "number", "Shade", _ATTRIBUTE_HINT, default=1, low=1),
    FieldSpec(
        "health",
        "number",
        "Health",
        _RESOURCE_HINT,
        default=2,
        other_names=HEALTH_NAMES,
        low=1,
        section="Health and Fuel",
    ),
    FieldSpec("fuel", "number", "Fuel", _RESOURCE_HINT, default=2),
    FieldSpec("mods", "list", "Mods", other_names=("Installed",), separators=";,", read_item=_mod_id, section="Mods"),
    FieldSpec("owned", "list", "Owned", other_names=("Unlocked",), separators=";,", read_item=_mod_id),
)
SPARK_FIELDS = (*_IDENTITY, *DETAILS)
SPARKS = FieldSpec(
    "sparks",
    "references",
    "Sparks",
    "Enter on a Spark opens it in the builder. Del takes it out of the list, and keeps its file.",
    other_names=("Members",),
    separators=";,",
    refers_to="spark",
    noun="Spark",
)
SQUAD_FIELDS = (
    FieldSpec("name", "name", "Name", required=True),
    SPARKS,
    FieldSpec(
        "spark",
        "tables",
        "Its own",
        "These are written out in the squad's own entry.",
        fields=SPARK_FIELDS,
        noun="Spark",
        rare=True,
    ),
    FieldSpec("notes", "paragraphs", "Notes", other_names=NOTES_NAMES),
)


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
    #: The installed mods, as `hardy`, `dash:lethal` or `evolved:frail`.
    mods: tuple[str, ...] = ()
    #: The unlocked mods, installed or not, with an id per copy. If empty, the Spark owns just the installed mods.
    owned: tuple[str, ...] = ()
    pilot: str = ""
    pronouns: str = ""
    player: str = ""
    description: str = ""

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
    identity = read_values(_IDENTITY, fields)
    return read_changes(Build(identity["name"], identity["class"]), fields)


def read_changes(base: Build, fields: Fields) -> Build:
    return evolve(base, **read_values(DETAILS, fields, {spec.key: getattr(base, spec.key) for spec in DETAILS}))


def read_squad(lookup: Lookup, fields: Fields) -> Squad:
    values = read_values(SQUAD_FIELDS, fields)
    # The list is read again here, so that a missing Spark is blamed on this key.
    named = tuple(lookup.entry("spark", callsign).read(read_build) for callsign in SPARKS.read(fields, ()))
    sparks = (*named, *fields.tables("spark", read_build))
    if twice := [callsign for callsign, count in Counter(slug(spark.name) for spark in sparks).items() if count > 1]:
        raise Refusal(f"two Sparks are called {quoted(twice[0])}")
    read_each(sparks, partial(_check_member, lookup))
    return Squad(values["name"], sparks, values["notes"])


def class_of(lookup: Lookup, build: Build) -> SparkClass:
    """A build's class, with the top-level mods that the build has."""
    return load_class(lookup, build.class_name, (*build.mods, *build.owned))


def check_mods(lookup: Lookup, build: Build) -> None:
    """Refuses an unknown class, and each mod that the class lacks."""
    spark_class = class_of(lookup, build)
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
    if len(parts) != (2 if mod.choices else 1):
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
    """The rules of creation that a build breaks. The number of its mods is not checked, since Sparks earn more."""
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


def unspent(lookup: Lookup, build: Build) -> Iterator[str]:
    """What the Spark is entitled to and has not taken."""
    if build.attribute_points_left > 0:
        yield f"{plural(build.attribute_points_left, 'Attribute point')} not spent"
    if build.resource_points_left > 0:
        yield f"{plural(build.resource_points_left, 'Health and Fuel point')} not spent"
    spark_class = load_class(lookup, build.class_name)
    installed = Counter(install(spark_class, text).id for text in build.mods)
    owned = Counter(build.owned) | installed
    if owned.total() < STARTING_MODS:
        yield f"{STARTING_MODS - owned.total()} of a new Spark's {STARTING_MODS} mods not chosen"
    if spare := [spark_class.mod(mod_id).mod.name for mod_id in owned - installed]:
        yield f"{listed(spare, 'and')} owned but not installed"
