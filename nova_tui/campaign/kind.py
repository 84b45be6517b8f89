"""The campaign as a kind of content, for whatever goes through all kinds: packs, imports and renames."""

from typing import Any

from nova_tui import systems
from nova_tui.campaign.model import Campaign, read_campaign
from nova_tui.core.content import Lookup
from nova_tui.core.content_kinds import ContentKind, FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import quoted, slug
from nova_tui.systems.nova.prep.builds import assemble, class_of
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.system import SYSTEM


def _read_with_classes(lookup: Lookup, fields: Fields) -> Campaign:
    campaign = read_campaign(lookup, fields)
    for build in campaign.sparks:
        try:
            assemble(build, class_of(lookup, build))
        except Refusal as refusal:
            raise Refusal(f"spark {quoted(build.name)}: {refusal}") from None
    # Only the current mission is checked, since a Spark of an earlier one may have left the squad.
    for spark, mod in campaign.current.unlocked if campaign.current else ():
        load_class(lookup, campaign.spark(spark).class_name, [mod]).mod(mod)
    for spark in campaign.absent:
        campaign.spark(spark)
    for planned in campaign.current.planned if campaign.current else ():
        if planned.encounter and not planned.save:
            lookup.entry("encounter", slug(planned.encounter))
    return campaign


_PLANNED = FieldSpec(
    "plan", "tables", "Plan", fields=(FieldSpec("encounter", "reference", "Encounter", refers_to="encounter"),)
)
#: A campaign has forms of its own, so only the fields that name other entries are listed.
CAMPAIGN = ContentKind(
    id="campaign",
    noun="campaign",
    title="Campaigns",
    read=_read_with_classes,
    fields=(
        FieldSpec("squad", "reference", "Squad", refers_to="squad"),
        FieldSpec("mission", "tables", "Missions", fields=(_PLANNED,)),
    ),
)


def kinds_with_campaign(system_id: str) -> dict[str, ContentKind[Any]]:
    """A system's kinds of content, and for NOVA the campaign too."""
    kinds = dict(systems.load(system_id).rules().kinds)
    return kinds | {CAMPAIGN.id: CAMPAIGN} if system_id == SYSTEM.id else kinds
