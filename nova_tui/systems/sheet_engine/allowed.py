"""What the players may know in any game of the sheet engine. A game lists what it adds in `View.allowed`."""

from nova_tui.core.allow_list import AllowList
from nova_tui.systems.clocks.model import ClockChanged, ClockTicked
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.state import Condition, State, Unit

#: A field that holds a handle or a key is not listed: `players.py` gives it, under the players' own handles.
ALLOWED = AllowList(
    fields={
        State: "title round phase introduced",
        Unit: "name kind status",
        Condition: "name until last amount",
        e.Rolled: "what dice total outcome extras",
    },
    friend_fields="numbers lists tallies",
    events={
        e.Titled: "title",
        e.RoundBegan: "round phase",
        e.PhaseBegan: "phase",
        e.Ordered: "order",
        e.Joined: "unit name kind status numbers alias key",
        e.Revealed: "unit alias key",
        e.Hid: "unit",
        e.Removed: "unit",
        e.Renamed: "unit name",
        e.TurnBegan: "unit",
        e.Acted: "unit text other",
        # The figure that the roll had to beat is left out, since it may be part of a stat block.
        e.Rolled: "unit what dice total outcome why other extras",
        e.Harmed: "unit amount health",
        e.Healed: "unit health why",
        e.StatusChanged: "unit status",
        e.Changed: "unit key value why",
        e.Spent: "unit key value why",
        e.Listed: "unit key items",
        e.Tagged: "unit name until last amount other",
        e.Untagged: "unit name other",
        ClockChanged: "id clock",
        ClockTicked: "id filled",
    },
    json="system title round phase active order units last_roll clocks",
    unit_json="name key kind status conditions health",
)
