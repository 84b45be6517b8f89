"""The mods of a campaign's Spark: those that it owns, may earn and could install, and those that its class has lost."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from nova_tui.campaign.model import Campaign
from nova_tui.core.campaign_view import Option, OwnedMod
from nova_tui.core.content import Lookup
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import listed, slug
from nova_tui.systems.nova.blocks import Mod
from nova_tui.systems.nova.prep.builds import SLOTS, Build, install
from nova_tui.systems.nova.prep.classes import SparkClass, load_class

_LEFT_OUT = Option("", "not installed")


def has_mod(spark_class: SparkClass, name: str) -> bool:
    return any(entry.mod.id == slug(name) for entry in spark_class.mods)


def owned(build: Build, spark_class: SparkClass) -> tuple[str, ...]:
    """The id of each copy of a mod that a Spark owns, whether or not its class still has the mod."""
    return build.owned or tuple(_named_mod(spark_class, text) for text in build.mods)


def unlockable(lookup: Lookup, build: Build) -> list[Mod]:
    """The mods of a Spark's class of which the Spark does not yet own every copy."""
    spark_class = load_class(lookup, build.class_name)
    have = Counter(owned(build, spark_class))
    return [entry.mod for entry in spark_class.mods if have[entry.mod.id] < entry.copies]


def rewards(lookup: Lookup, build: Build) -> tuple[Option, ...]:
    """Each mod that a Spark may earn, with the Power that the mod is for."""
    spark_class = load_class(lookup, build.class_name)
    mods = unlockable(lookup, build)
    return tuple(Option(mod.id, mod.name, f"{made_for(spark_class, mod)} · {mod.text}") for mod in mods)


def made_for(spark_class: SparkClass, mod: Mod) -> str:
    if ability := next((each for each in spark_class.abilities if each.id == mod.ability), None):
        return f"For {ability.name}"
    return "For any Power" if mod.slot == "power" else "Persistent"


def places(spark_class: SparkClass, mod: Mod) -> list[Option]:
    """Each way to install a mod. An option's value is what a build's `mods` would hold."""
    powers = [each for each in spark_class.abilities if each.kind == "power" and mod.ability in ("", each.id)]
    homes = [(mod.id if mod.ability else f"{each.id}:{mod.id}", f"on {each.name}") for each in powers]
    return [
        Option(f"{written}:{choice}" if choice else written, f"{label} as {choice}" if choice else label)
        for written, label in (homes if mod.slot == "power" else [(mod.id, "installed")])
        for choice in mod.choices or ("",)
    ]


def owned_mods(build: Build, spark_class: SparkClass) -> tuple[OwnedMod, ...]:
    """A Spark's mods: those installed, in the build's order, and then the spare ones."""
    installed = [install(spark_class, text) for text in build.mods]
    found = []
    for mod in installed:
        options = places(spark_class, spark_class.mod(mod.id).mod)
        now = next(each.value for each in options if install(spark_class, each.value) == mod)
        found.append(OwnedMod(mod.name, mod.text, (_LEFT_OUT, *options), now))
    found += (
        OwnedMod(mod.name, mod.text, (_LEFT_OUT, *places(spark_class, mod))) for mod in _spare(build, spark_class)
    )
    return tuple(found)


def free_places(build: Build, spark_class: SparkClass) -> list[tuple[Mod, list[Option]]]:
    """Each mod that a Spark owns and could install without taking another out, and where."""
    used = Counter(mod.ability for text in build.mods if (mod := install(spark_class, text)).slot == "power")

    def is_free(place: Option) -> bool:
        mod = install(spark_class, place.value)
        return mod.slot != "power" or used[mod.ability] < SLOTS

    free = ((mod, list(filter(is_free, places(spark_class, mod)))) for mod in _spare(build, spark_class))
    return [(mod, options) for mod, options in free if options]


def idle_mods(lookup: Lookup, build: Build) -> list[str]:
    """The names of the mods that a Spark could install but has not. Empty if the Spark does not load."""
    with suppress(Refusal):
        return [mod.name for mod, _ in free_places(build, load_class(lookup, build.class_name))]
    return []


def left_behind(lookup: Lookup, campaign: Campaign) -> list[str]:
    """A sentence for each Spark at the table that has idle mods."""
    idle = ((build.name, idle_mods(lookup, build)) for build in campaign.present)
    return [f"{name} has not installed {listed(mods, 'and')}" for name, mods in idle if mods]


def lost_mods(build: Build, spark_class: SparkClass) -> list[str]:
    """What a Spark's class no longer has: an owned mod's id, or an installed mod whose Power or choice has gone."""
    gone = [name for name in owned(build, spark_class) if not has_mod(spark_class, name)]
    misplaced = [text for text in build.mods if not _fits(spark_class, text)]
    return list(dict.fromkeys((*gone, *(text for text in misplaced if _named_mod(spark_class, text) not in gone))))


def stand_ins(lookup: Lookup, build: Build, lost: str) -> list[Mod]:
    """What may take the place of one of `lost_mods`: the same mod if only its Power has gone, or else a new one."""
    spark_class = load_class(lookup, build.class_name)
    name = _named_mod(spark_class, lost)
    return [spark_class.mod(name).mod] if has_mod(spark_class, name) else unlockable(lookup, build)


def with_replacements(build: Build, spark_class: SparkClass, replacements: Mapping[str, str]) -> Build:
    """The build without its `lost_mods`, each replaced as it is given. A mod that lost only its Power stays owned."""
    have, lost = list(owned(build, spark_class)), lost_mods(build, spark_class)
    mods = [text for text in build.mods if _fits(spark_class, text)]
    for old in lost:
        name, new = _named_mod(spark_class, old), replacements.get(old, "")
        if new:
            new_id = install(spark_class, new).id
            have = [new_id if each == name else each for each in have] if not has_mod(spark_class, name) else have
            was_installed = (text for text in build.mods if old in (text, _named_mod(spark_class, text)))
            mods += (new for _ in was_installed)
    return evolve(build, mods=tuple(mods), owned=tuple(name for name in have if has_mod(spark_class, name)))


def _spare(build: Build, spark_class: SparkClass) -> list[Mod]:
    spare = Counter(build.owned) - Counter(install(spark_class, text).id for text in build.mods)
    return [spark_class.mod(name).mod for name in spare.elements()]


def _fits(spark_class: SparkClass, text: str) -> bool:
    try:
        install(spark_class, text)
    except Refusal:
        return False
    return True


def _named_mod(spark_class: SparkClass, text: str) -> str:
    """The mod's id in `dash:lethal` or `evolved:frail`, even if the class has lost the mod or the Power."""
    parts = [slug(part) for part in text.split(":")]
    powers = [ability.id for ability in spark_class.abilities]
    known = (part for part in parts[:2] if has_mod(spark_class, part))
    return next(known, parts[1] if parts[1:] and parts[0] in powers else parts[0])
