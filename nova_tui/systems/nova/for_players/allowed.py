"""All that the players of a NOVA combat may know. A new field, event or JSON key is secret until it is listed here."""

from nova_tui.core.allow_list import AllowList
from nova_tui.systems.clocks.model import ClockChanged, ClockTicked
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.state import Condition, Roll, State, Unit, Until

#: A field that holds a handle, a key or a spot is not listed: `players.py` gives it, under the players' own names.
ALLOWED = AllowList(
    fields={
        State: "title phase round turn active squad rules introduced",
        Unit: "kind status",
        Condition: "name amount ability label detail",
        Until: "ends after_turn round",
        Roll: "spark attribute dice outcome bonus best",
    },
    friend_fields="health max_health fuel max_fuel sun moon shade sheet shield changes",
    events={
        e.Titled: "title",
        e.PhaseBegan: "phase round",
        e.TurnBegan: "unit empty",
        e.UnitAdded: "unit alias",
        e.UnitRemoved: "unit left",
        e.ChangeKept: "unit change",
        e.Concealed: "unit hidden alias key",
        e.SpotNamed: "spot step",
        e.Rejoined: "unit spot key alias",
        e.SideChanged: "unit side",
        e.Escorted: "unit spark",
        e.ShieldChanged: "unit before after cause",
        e.AliasChanged: "unit name handle",
        e.Renamed: "unit name",
        e.Relocated: "unit spot how",
        # The sum is left out, since its terms name the enemy's keywords.
        e.HealthChanged: "unit before after cause amount by why agent",
        e.FuelChanged: "unit before after why spent",
        e.StatusChanged: "unit status",
        e.Raised: "unit owner health max_health block why",
        e.Became: "unit block health max_health",
        e.ConditionBegan: "unit condition",
        e.ConditionEnded: "unit condition quiet",
        e.Used: "unit name supernova notes",
        e.Acted: "unit move target consequence",
        e.Rolled: "roll",
        e.DropsChanged: "drops why told",
        e.Noted: "kind text unit",
        ClockChanged: "id clock",
        ClockTicked: "id filled",
        e.ObjectiveChanged: "id objective",
    },
    json="system title round phase active units drops last_roll rules clocks objectives spots",
    unit_json="name key kind status spot conditions wounds",
    friend_json="health max_health class fuel max_fuel sun moon shade harm elite range shield escort lasting counters",
)
#: The kinds of `Noted` that the players see.
NOTES = ("shared", "change", "action")
#: The tallies of the whole fight, and those kept for each unit.
TALLIES = ("round:activations",)
UNIT_TALLIES = ("round:turns", "round:acted")
