"""What the keys of a campaign's screen do to a Spark's mods: earning, installing, and replacing a lost one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from nova_tui.campaign import loop, mods
from nova_tui.campaign.edits import SeenMission, edited_spark
from nova_tui.campaign.model import Campaign
from nova_tui.core.campaign_view import Option
from nova_tui.core.content import Table
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import slug
from nova_tui.systems.nova.blocks import Mod
from nova_tui.systems.nova.prep.builds import Build
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.system import SYSTEM as NOVA
from nova_tui.ui.forms import text
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.forms.entry_form import form_for
from nova_tui.ui.nova.campaign.changes import ScreenChanges
from nova_tui.ui.nova.campaign.forms import ModsForm

#: A Spark's name, and a mod as its build would hold it.
_Install = tuple[str, str]


def swap_mods(changes: ScreenChanges, name: str) -> None:
    build, lookup = changes.file.read().spark(name), changes.file.lookup

    def swap(table: Table, now: Campaign, force: bool) -> Campaign:
        return loop.swap_mods(lookup, now, name, edited_spark(build, evolve(build, **table), now, force).mods, force)

    changes.by_form(ModsForm(build, load_class(lookup, build.class_name)), swap)


def choose_reward(changes: ScreenChanges, seen: SeenMission, build: Build, cursor: str) -> None:
    lookup = changes.file.lookup

    def choose(mod: str) -> None:
        def change(now: Campaign, force: bool) -> Campaign:
            seen.require_latest(now, force)
            return loop.unlock(lookup, now, build.name, mod)

        changes.make(change, "Choose it", cursor)

    def invent() -> None:
        form = form_for(NOVA.id, "mod", table={"class": build.class_name})
        changes.screen.open(form, changes.screen.guarded(lambda table: choose(table["name"])))

    acts: dict[str, Item[Callable[[], None]]] = {
        option.value: Item(partial(choose, option.value), option.label, option.about)
        for option in mods.rewards(lookup, build)
    }
    items = [
        *acts.values(),
        Item(invent, "A new mod…", f"Make one up with the player. It joins {build.class_name}'s list"),
    ]
    chosen = acts.get(dict(seen.mission.unlocked).get(slug(build.name), ""))
    changes.choose(Dialog(f"{build.name}'s new mod", items, chosen and chosen.value), lambda act: act())


def offer_installs(changes: ScreenChanges, deploy: Callable[[], None] | None = None) -> None:
    """Offers to install each spare mod until none is left. With `deploy`, the squad may also go without them."""
    campaign, lookup = changes.file.read(), changes.file.lookup
    items: list[Item[Callable[[], None]]] = []
    plain: list[_Install] = []

    def put(installs: list[_Install]) -> None:
        def change(now: Campaign, force: bool) -> Campaign:
            for name, written in installs:
                now = loop.swap_mods(lookup, now, name, (*now.spark(name).mods, written), force)
            return now

        changes.make(change, "Install", "next")
        if mods.left_behind(lookup, changes.file.read()):
            offer_installs(changes, deploy)
        else:
            changes.screen.tell(text.good("✓ Every earned mod is installed."))

    for build in campaign.present:
        with suppress(Refusal):
            free = {
                mod.id: (mod, places) for mod, places in mods.free_places(build, load_class(lookup, build.class_name))
            }
            for mod, places in free.values():
                for place in places:
                    about = _about(mod, place)
                    items.append(Item(partial(put, [(build.name, place.value)]), f"{build.name}: {mod.name}", about))
            # Two mods of one Spark might want the same slot.
            plain += [(build.name, places[0].value) for _, places in free.values() if len(places) == 1][:1]
    if plain[1:]:
        names = ", ".join(name for name, _ in plain)
        items.insert(0, Item(partial(put, plain), f"Install {len(plain)} at once", f"They fit one place only: {names}"))
    if deploy:
        items.append(Item(deploy, "Deploy without them"))
    about = f"{'; '.join(mods.left_behind(lookup, campaign))}. Mods are fixed once the squad is deployed."
    changes.choose(Dialog("Install the mods that were earned?", items, about=about), lambda act: act())


def replace_lost(changes: ScreenChanges, name: str, chosen: dict[str, str] | None = None) -> None:
    """Asks for a mod in place of each one that the Spark's class has lost, and then writes them all."""
    build, lookup, known = changes.file.read().spark(name), changes.file.lookup, chosen or {}
    try:
        spark_class = load_class(lookup, build.class_name)
    except Refusal as refusal:
        raise Refusal(f"{refusal}. Put its class back, or press e to give {build.name} another") from None
    old = next((each for each in mods.lost_mods(build, spark_class) if each not in known), None)
    if old is None:
        changes.make(lambda now, _: loop.replace_mod(lookup, now, name, known))
        return
    items = [
        Item(place.value, mod.name, _about(mod, place))
        for mod in mods.stand_ins(lookup, build, old)
        for place in mods.places(spark_class, mod)
    ]
    about = f"{build.name} has {old}, which {spark_class.name} no longer does."
    dialog = Dialog("What takes its place?", [*items, Item("", "Nothing")], about=about)
    changes.choose(dialog, lambda new: replace_lost(changes, name, {**known, old: new}))


def _about(mod: Mod, place: Option) -> str:
    """What a list says of a mod. A Persistent mod with no choice to make has one place, so that is left out."""
    return f"{place.label} · {mod.text}" if mod.slot == "power" or mod.choices else mod.text
