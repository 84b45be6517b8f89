"""A campaign as its players may know it. Each field that reaches them is named here, so whatever is new is secret."""

from collections.abc import Iterator
from contextlib import suppress

from nova_tui.campaign import loop, mods
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.journal import JournalEntry, read_chapter
from nova_tui.campaign.ledger import next_carry
from nova_tui.campaign.model import CITY_KINDS, Campaign
from nova_tui.core import campaign_view as view
from nova_tui.core.campaign_view import RewardWanted, Wanted
from nova_tui.core.character_sheet import CharacterSheet, Feature
from nova_tui.core.content import Lookup
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import listed, slug
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.builds import Build, assemble, broken_rules
from nova_tui.systems.nova.prep.carry import Carry
from nova_tui.systems.nova.prep.classes import SparkClass, load_class
from nova_tui.systems.nova.prep.outlasting import known_marks
from nova_tui.systems.nova.prep.printing import build_sheet
from nova_tui.systems.nova.views.view import fresh_sheet


class PlayersSnapshot:
    """The phones' `PlayersCampaign`. It keeps no part of the campaign but the squad and the view."""

    def __init__(self, file: CampaignFile) -> None:
        campaign, lookup = file.read(), file.lookup
        mission = campaign.current
        carry = next_carry(file.folders, campaign)
        self._sparks: dict[str, tuple[Build, SparkClass]] = {}
        characters = []
        for build in campaign.sparks:
            # A Spark that does not load is left out, since its fault names the GM's files.
            with suppress(Refusal):
                characters.append(_character(lookup, campaign, build, carry))
                self._sparks[slug(build.name)] = build, load_class(lookup, build.class_name)
        self.view = view.CampaignView(
            campaign.name,
            f"Mission {len(campaign.missions)}, {mission.name}: {mission.status}" if mission else "Downtime",
            tuple(characters),
            tuple(_chapters(file.folders, campaign)),
            Feature(campaign.city.name, campaign.city.about),
            city_sections(campaign),
            agreements(campaign),
        )

    def preview(self, wanted: Wanted) -> view.WantedPreview:
        character = next((each for each in self.view.characters if each.sheet.handle == wanted.handle), None)
        if character is None:
            raise Refusal("that Spark is not in the squad")
        build, spark_class = self._sparks[wanted.handle]
        if isinstance(wanted, RewardWanted):
            after, summary = _rewarded(character, build, spark_class, wanted.reward)
        else:
            after, summary = _refitted(character, build, spark_class, wanted.places)
        old, new = (fresh_sheet(assemble(each, spark_class)) for each in (build, after))
        return view.WantedPreview(summary, new, tuple(_changes(old, new)))


def grant(file: CampaignFile, wanted: Wanted) -> None:
    """Writes what a player has proposed, if the campaign as it is now allows it."""

    def change(now: Campaign) -> Campaign:
        if isinstance(wanted, RewardWanted):
            return loop.unlock(file.lookup, now, wanted.handle, wanted.reward)
        return loop.swap_mods(file.lookup, now, wanted.handle, tuple(filter(None, wanted.places)))

    file.change(change)


def agreements(campaign: Campaign) -> tuple[Feature, ...]:
    agreed = (Feature("Limits", campaign.limits), Feature("Expectations", campaign.expectations))
    return tuple(each for each in agreed if each.text)


def city_sections(campaign: Campaign) -> tuple[view.CitySection, ...]:
    sections = []
    for kind, title in CITY_KINDS.items():
        known = (each for each in campaign.in_city if each.kind == kind and each.is_known)
        entries = (view.CityEntry(each.name, each.about, campaign.callsign(each.spark)) for each in known)
        sections.append(view.CitySection(title, tuple(entries)))
    return tuple(section for section in sections if section.entries)


def _chapters(folders: Folders, campaign: Campaign) -> Iterator[view.JournalChapter]:
    for number in range(len(campaign.missions) + 1):
        chapter = read_chapter(folders, campaign, number, players=True)
        if number or chapter.entries:
            yield view.JournalChapter(chapter.title, tuple(map(_line, chapter.entries)))


def _line(entry: JournalEntry) -> view.JournalLine:
    return view.JournalLine(entry.label, "\n".join((entry.headline, *entry.details)))


def _character(lookup: Lookup, campaign: Campaign, build: Build, carry: Carry) -> view.CampaignCharacter:
    mission, handle, spark_class = campaign.current, slug(build.name), load_class(lookup, build.class_name)
    phase = mission.phase if mission else "done"
    sheet = build_sheet(lookup, build)
    unit = assemble(build, spark_class)
    standing, most = carry.fitted_to([unit]).sparks[0], carry.maxima(unit)
    figures = zip(sheet.meters, (standing.health, standing.fuel), most, strict=False)
    meters = tuple(evolve(meter, value=now, most=top) for meter, now, top in figures)
    sheet = evolve(sheet, meters=meters, badges=(*standing.conditions, *known_marks(carry.kept, handle)))
    return view.CampaignCharacter(
        sheet,
        absent=handle in campaign.absent,
        rewards=mods.rewards(lookup, build) if phase == "debriefing" else (),
        reward=dict(mission.unlocked).get(handle, "") if mission else "",
        mods=mods.owned_mods(build, spark_class) if phase in ("briefing", "done") else (),
    )


def _rewarded(character: view.CampaignCharacter, build: Build, spark_class: SparkClass, name: str) -> tuple[Build, str]:
    reward = next((each for each in character.rewards if each.value == name), None)
    if reward is None:
        raise Refusal("that mod is not on offer" if character.rewards else "new mods are chosen at the Debriefing")
    places = mods.places(spark_class, spark_class.mod(name).mod)
    tried = evolve(build, mods=(*build.mods, places[0].value)) if len(places) == 1 else build
    return tried, f"{build.name} takes {reward.label} as its new mod"


def _refitted(
    character: view.CampaignCharacter, build: Build, spark_class: SparkClass, places: tuple[str, ...]
) -> tuple[Build, str]:
    if not character.mods:
        raise Refusal("mods are installed before a mission, and only those that a Spark owns")
    if len(places) != len(character.mods):
        raise Refusal("your mods have changed meanwhile; choose again")
    changes = []
    for mod, value in zip(character.mods, places, strict=True):
        place = next((each for each in mod.places if each.value == value), None)
        if place is None:
            raise Refusal(f"{mod.name} cannot go there")
        if value != mod.installed:
            changes.append(f"{mod.name} {place.label}")
    if not changes:
        raise Refusal("that changes nothing")
    after = evolve(build, mods=tuple(filter(None, places)), owned=mods.owned(build, spark_class))
    if faults := [fault for fault in broken_rules(after, spark_class) if fault not in broken_rules(build, spark_class)]:
        raise Refusal("; ".join(faults))
    return after, f"{build.name} wants {listed(changes, 'and')}"


def _changes(old: CharacterSheet, new: CharacterSheet) -> Iterator[str]:
    for was, now in zip(old.meters, new.meters, strict=False):
        if was.most != now.most:
            yield f"{now.label} {was.most} → {now.most}"
    for before, after in zip(old.figures, new.figures, strict=False):
        if before.value != after.value:
            yield f"{after.label} {before.value} → {after.value}"
    for first, second in zip(old.abilities, new.abilities, strict=False):
        if (first.text, first.cost) != (second.text, second.cost):
            yield f"{second.name}{f' ({second.cost})' if second.cost else ''}: {second.text}"
