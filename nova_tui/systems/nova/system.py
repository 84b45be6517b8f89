"""NOVA, as the core sees it."""

from nova_tui.core.player_rules import PlayerRules
from nova_tui.core.system import Hotkey, Rules, System
from nova_tui.systems.nova import field_map
from nova_tui.systems.nova.apply import apply
from nova_tui.systems.nova.events import EVENTS
from nova_tui.systems.nova.for_players import players
from nova_tui.systems.nova.state import State
from nova_tui.systems.nova.views import summary, view
from nova_tui.systems.nova.views.narrate import narrate
from nova_tui.systems.nova.views.reference import REFERENCE


def _rules() -> Rules[State]:
    from nova_tui.systems.nova.verbs import RULES

    return RULES


def _player_rules() -> PlayerRules[State]:
    from nova_tui.systems.nova.for_players.player_rules import NovaPlayerRules

    return NovaPlayerRules()


SYSTEM = System(
    id="nova",
    name="NOVA",
    initial=State(),
    events=EVENTS,
    apply=apply,
    rules=_rules,
    narrate=narrate,
    board=view.board,
    unit_keys=lambda state: state.keys,
    begun=lambda state: state.begun,
    to_json=view.to_json,
    sheet=view.sheet,
    players_narrate=players.narrate,
    players_board=players.board,
    players_json=players.to_json,
    players_sheet=players.sheet,
    field_map=field_map.gm_map,
    players_map=field_map.players_map,
    player_rules=_player_rules,
    columns=summary.COLUMNS,
    credits=summary.credits,
    players_columns=(summary.TAKEN, summary.FUEL, summary.SUPERNOVAS),
    sides=summary.sides,
    hotkeys=(
        Hotkey("turn", "t", "turn", "turn"),
        Hotkey("move", "m", "move", "move"),
        Hotkey("harm", "h", "harm", "harm"),
        Hotkey("attack", "x", "enemy acts", "attack"),
        Hotkey("roll", "r", "roll", "roll"),
        Hotkey("end", "e", "end turn", "end"),
        Hotkey("gm", "g", "GM turn", "gm"),
        Hotkey("next", "n", "next round", "next"),
        Hotkey("drops", "d", "drops", "drops"),
        Hotkey("claim", "c", "claim", "claim"),
        Hotkey("share", "D", "share drops", "share"),
        Hotkey("add", "a", "add", "add"),
        Hotkey("use", "o", "offers", "use"),
        Hotkey("act", "X", "enemy move", "act"),
        Hotkey("change", "C", "change", "change"),
        Hotkey("wave", "w", "wave", "wave"),
        Hotkey("tick", "T", "clocks", "tick"),
        Hotkey("objective", "J", "objectives", "objective"),
        Hotkey("cue", "y", "cues", "cue"),
        Hotkey("start", "s", "start", "start"),
        Hotkey("finish", "F", "finish", "finish"),
        Hotkey("revive", "R", "revive", "revive"),
        Hotkey("action", "A", "other action", "action"),
        Hotkey("heal", "+", "heal", "heal"),
        Hotkey("fuel", "f", "fuel", "fuel"),
        Hotkey("place", "p", "place", "place"),
        Hotkey("tag", "k", "tag", "tag"),
        Hotkey("untag", "K", "untag", "untag"),
        Hotkey("kill", "z", "kill", "kill"),
        Hotkey("flee", "Z", "flee", "flee"),
        Hotkey("set", "=", "set", "set"),
        Hotkey("reveal", "i", "reveal", "reveal"),
        Hotkey("hide", "I", "hide", "hide"),
        Hotkey("note", "N", "note", "note"),
        Hotkey("rule", "O", "house rules", "rule"),
        Hotkey("ally", "B", "ally acts", "ally"),
        Hotkey("escort", "j", "escort", "escort"),
        Hotkey("shield", "b", "shield", "shield"),
    ),
    demo=("title The sunken relay", "squad first-light", "encounter sunken-relay", "start"),
    reference=REFERENCE,
)
