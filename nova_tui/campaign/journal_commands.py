"""The commands that write the journal, the city and what the table has agreed."""

from functools import partial

from nova_tui.campaign import city, notes
from nova_tui.campaign.calls import Call, CampaignVerb
from nova_tui.campaign.model import CITY_KINDS, Campaign, city_table, read_city_entry
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve


def _note(call: Call, campaign: Campaign) -> Campaign:
    return notes.write(campaign, call.word(0), secret=bool(call.flag(1, "secret")))


def _in_city(kind: str, call: Call, campaign: Campaign) -> Campaign:
    if call.flag(1, "remove"):
        return city.remove(campaign, kind, call.word(0))
    old = city.find_in_city(campaign, kind, call.word(0))
    named = {"name": call.word(0)} if call.word(0) and (old is None or kind == "city") else {}
    table = {**(city_table(old) if old else {}), **named, **dict(call.command.options)}
    return city.put(campaign, Fields(table).read(partial(read_city_entry, kind)), old)


def _table(call: Call, campaign: Campaign) -> Campaign:
    limits = call.paragraphs("limits", campaign.limits)
    return evolve(campaign, limits=limits, expectations=call.paragraphs("expectations", campaign.expectations))


JOURNAL_VERBS = {
    "note": CampaignVerb("TEXT [secret]", (), "Writes in the journal. The players read all but the secret.", _note),
    "table": CampaignVerb("", ("limits", "expectations"), "Records what the table has agreed.", _table),
    "city": CampaignVerb("[NAME]", ("about", "secret"), "Names and describes the city.", partial(_in_city, "city")),
    **{
        kind: CampaignVerb(
            "NAME [remove]",
            ("about", "secret", "spark", "name"),
            f"Adds a {kind} to the city, or changes, renames or removes one.",
            partial(_in_city, kind),
        )
        for kind in CITY_KINDS
    },
}
