"""The GM's log: a line for each event that deserves one, given the state before it."""

from nova_tui.core.display import ALREADY_SEEN, LogLine, Tone
from nova_tui.core.events import Event
from nova_tui.core.immutable import evolve
from nova_tui.core.text import titled
from nova_tui.core.unit_keys import labelled, relettering, usual_key
from nova_tui.systems.clocks.lasting import lasting_text
from nova_tui.systems.clocks.model import ClockChanged, ClockTicked
from nova_tui.systems.clocks.view import clock_line
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.conditions import KNOWN, condition_name, until_text
from nova_tui.systems.nova.objectives.view import cue_line, objective_line
from nova_tui.systems.nova.ranges import band_between, is_named
from nova_tui.systems.nova.state import SQUAD_SPOT, Condition, State, Unit, figure_name

_OUTCOMES = {
    "failure": "failure, with a consequence",
    "partial": "success, with a consequence",
    "success": "total success",
}
_RELATIVE = ("Close to {}", "Near {}", "Far from {}", "Beyond, out of {}'s reach")
#: The known conditions that a unit has, rather than is.
_NOUNS = ("bulwark",)
#: A class's own conditions that a unit is, rather than has, where the ending of the word does not show it.
_ADJECTIVES = ("undead",)
_RELOCATIONS: dict[e.Relocation, str] = {
    "moves": "moves to",
    "goes": "goes to",
    "runs": "runs to",
    "follows": "follows to",
    "charges": "charges to",
    "swarms": "swarms to",
    "swaps": "swaps to",
    "streaks": "streaks to",
    "teleports": "teleports to",
    "rises": "rises at",
    "is": "is at",
    "is placed": "is placed at",
    "is thrown": "is thrown to",
    "is pushed": "is pushed to",
    "is pulled": "is pulled to",
}
_STATUSES: dict[str, tuple[str, Tone]] = {
    "dead": ("dies", "kill"),
    "dormant": ("goes dormant", "harm"),
    "fled": ("flees the fight", "plain"),
    "banished": ("vanishes", "plain"),
    "active": ("is back in the fight", "heal"),
}


def narrate(state: State, event: Event) -> LogLine | None:
    handle = getattr(event, "unit", "")
    if isinstance(handle, str) and handle:
        told = _about_unit(state, event, state.label(handle))
        target = getattr(event, "target", "")
        return told and LogLine(*told, (handle, target) if target else (handle,))
    return _about_fight(state, event)


def _about_unit(state: State, event: Event, who: str) -> tuple[str, Tone] | None:
    match event:
        case e.HealthChanged():
            return _health(event, who, reason(state, event))
        case e.FuelChanged(why=e.FUEL_SET):
            return f"{who}'s Fuel is set · {event.before} → {event.after}", "plain"
        case e.FuelChanged(before=before, after=after):
            verb = "spends" if event.spent else "gains" if after > before else "loses"
            why = f"{event.why}: " if event.why else ""
            if before == after:
                return f"{why}{who}'s Fuel stays at {after}", "plain"
            return f"{why}{who} {verb} {abs(after - before)} Fuel · {before} → {after}", "plain"
        case e.Used():
            notes = f" ({', '.join(event.notes)})" if event.notes else ""
            if event.supernova:
                return f"{who} goes Supernova: {event.name}{notes}", "climax"
            return f"{who} uses {event.name}{notes}", "plain"
        case e.Acted():
            target = state.label(event.target)
            deed = f"uses {event.move}" + (f" on {target}" if target else "") if event.move else f"attacks {target}"
            return f"{who} {deed}" + (", as a consequence" if event.consequence else ""), "plain"
        case e.ConditionBegan(condition=Condition(name="possessed", detail=order)) if order:
            return f"{who} must obey: {order}", "plain"
        case e.ConditionBegan(condition=condition):
            name = condition_name(state, condition)
            why = f"{condition.label}: " if condition.label and not name.startswith(condition.label) else ""
            verb = "is" if _describes(condition) else "has"
            return f"{why}{who} {verb} {name} {until_text(state, condition.until)}".strip(), "plain"
        case e.ConditionEnded(quiet=False):
            verb = "is no longer" if _describes(event.condition) else "no longer has"
            return f"{who} {verb} {condition_name(state, event.condition)}", "plain"
        case e.StatusChanged(status="dead") if state.units[event.unit].kind == "object":
            return f"{who} is destroyed", "kill"
        case e.StatusChanged():
            return f"{who} {_STATUSES[event.status][0]}", _STATUSES[event.status][1]
        case e.Relocated():
            return f"{who} {_RELOCATIONS[event.how]} {_where(state, event.unit, event.spot)}", "plain"
        case e.TurnBegan(empty=False):
            return f"{who}'s turn", "turn"
        case e.Raised():
            why = f" ({event.why})" if event.why else ""
            return f"{who} rises as a Thrall with {event.health}/{event.max_health} Health{why}", "heal"
        case e.Noted(kind="reminder"):
            return f"{who}: {event.text}", "reminder"
        case e.Noted():
            return f"{who} {event.text}", "plain"
        case e.Became(block=block):
            figures = f" · {event.health}/{event.max_health}" if event.max_health else ""
            return f"{who} becomes {block.variant or block.name}{figures}", "climax"
        case e.BlockChanged(block=block) if block.variant != state.units[event.unit].block.variant:
            return f"{who} is now {block.variant or f'the plain {block.name}'}", "plain"
        case e.BlockChanged(block=block):
            return f"{who}'s keywords are now {'; '.join(map(str, block.keywords)) or 'none'}", "plain"
    return _mission_change(state, event, who) or _routine_line(event, who)


def _mission_change(state: State, event: Event, who: str) -> tuple[str, Tone] | None:
    match event:
        case e.SideChanged():
            return f"{who} is now an {event.side}", "plain"
        case e.Escorted(spark=""):
            return f"{who} no longer goes with {state.label(state.escorts[event.unit])}", "plain"
        case e.Escorted():
            return f"{who} goes with {state.label(event.spark)}", "plain"
        case e.ShieldChanged(cause="harm"):
            left = f"{event.after} left" if event.after else "broken"
            return f"{who}'s shield takes {event.before - event.after} · {left}", "plain"
        case e.ShieldChanged(cause="set"):
            return (f"{who} has a shield of {event.after}" if event.after else f"{who} has no shield"), "plain"
        case e.AliasChanged(name=""):
            return f"The players now know {who} by name", "plain"
        case e.AliasChanged():
            seen = ALREADY_SEEN if state.name_is_known(state.units[event.unit]) else ""
            return f"The players know {who} as {event.name}{seen}", "plain"
        case e.Concealed(hidden=True):
            return f"{who} is hidden{_seen(state, state.units[event.unit])}", "plain"
        case e.Concealed():
            return f"{who} is revealed{_new_key(state, event.unit, event.key)}", "plain"
        case e.Rejoined():
            hidden = state.departed[event.unit].unit.hidden
            return f"{who} rejoins the fight{_new_key(state, event.unit, event.key, hidden)}", "heal"
    return None


def _seen(state: State, unit: Unit) -> str:
    if state.name_is_known(unit):
        return ALREADY_SEEN
    return f" · the players have already seen it as {unit.alias}" if state.in_sight(unit) else ""


def _new_key(state: State, handle: str, key: str, hidden: bool = False) -> str:
    """The words that give a unit's new key as it comes into sight; "" if the key stays the same."""
    unit = state.units.get(handle) or state.departed[handle].unit
    key = key or usual_key(state, handle, hidden)
    return "" if key == unit.key else f", and is now {labelled(unit.name, key)}"


def _describes(condition: Condition) -> bool:
    name = condition.name
    return name not in _NOUNS and (name in KNOWN or name in _ADJECTIVES or name.endswith(("ed", "ing", "ic")))


def _routine_line(event: Event, who: str) -> tuple[str, Tone] | None:
    match event:
        case e.UnitRemoved():
            return f"{who} {'leaves' if event.left else 'is gone'}", "plain"
        case e.UnitKept():
            return f"{who} stays {lasting_text(event.until)}", "plain"
        case e.ChangeKept(change=change) if change.amount:
            return f"{who} has {change} {lasting_text(change.until)}", "plain"
        case e.ChangeKept(change=change):
            return f"{who} no longer has a change of {figure_name(change.figure)} {lasting_text(change.until)}", "plain"
        case e.Corrected():
            return f"{who}'s {figure_name(event.figure)} is set to {event.value}", "plain"
        case e.Renamed():
            return f"{who} is now called {event.name}", "plain"
        case e.Rearmed():
            return f"{who} now deals {', '.join(map(str, event.attacks))}", "plain"
    return None


def reason(state: State, event: e.HealthChanged) -> str:
    """The cause that begins the line of a change of Health, such as `Splash: `; or ""."""
    return f"{state.label(event.agent)} {event.why}: ".lstrip() if event.why else ""


def _health(event: e.HealthChanged, who: str, why: str) -> tuple[str, Tone]:
    change = f"{event.before} → {event.after}" if event.before != event.after else f"still {event.after}"
    if event.cause == "set":
        capped = ", its maximum" if event.amount > event.after else ""
        return f"{who}'s Health is set · {change}{capped}", "plain"
    deed = {"harm": "takes {} Harm", "heal": "heals {}", "loss": "loses {} Health"}[event.cause].format(event.amount)
    # Brackets within brackets are hard to read.
    working = f" = {event.sum}" if "(" in event.sum else (f" ({event.sum})" if event.sum else "")
    return f"{why}{who} {deed}{working} · {change}", "heal" if event.cause == "heal" else "harm"


def _where(state: State, handle: str, spot: str) -> str:
    if is_named(spot) and spot != SQUAD_SPOT:
        return spot
    # For the players' log, `units` is keyed by the GM's handles while each unit holds the players' own.
    others = (unit for other, unit in state.units.items() if other != handle)
    if company := next((unit for unit in others if unit.spot == spot and unit.standing and not unit.hidden), None):
        return f"{company.label}'s spot"
    if spot == SQUAD_SPOT:
        return "the spot where the squad began"
    viewer = state.viewpoint()
    if viewer is None or viewer.handle == handle:
        return f"a {band_between(state, state.units[handle].spot, spot)} spot"
    return "a spot " + _RELATIVE[band_between(state, viewer.spot, spot)].format(viewer.name)


def _objective_line(state: State, event: e.ObjectiveChanged) -> LogLine | None:
    line, before = objective_line(state, event), state.objectives.get(event.id)
    hides = before and event.objective and event.objective.hidden and not before.hidden
    return evolve(line, text=line.text + ALREADY_SEEN) if line and hides and state.begun else line


def _about_fight(state: State, event: Event) -> LogLine | None:
    match event:
        case e.UnitAdded(unit=unit):
            viewer, unit = state.viewpoint(), state.keyed(unit)
            if unit.kind == "spark" or viewer is None:
                about = f", {unit.sheet.class_name}," if unit.kind == "spark" else ""
                return LogLine(f"{unit.label}{about} joins", units=(unit.handle,))
            where = _RELATIVE[band_between(state, viewer.spot, unit.spot)].format(viewer.name)
            about = f", an {unit.kind}," if unit.kind in ("ally", "object") else ""
            alias = f" · {unit.alias} to the players" if unit.alias else ""
            text = f"{unit.label}{about} {'hides' if unit.hidden else 'appears'} {where}{alias}"
            return LogLine(text, units=(unit.handle,))
        case e.Introduced():
            names = {handle: unit.name for handle, unit in state.units.items()}
            text = relettering(names, state.keys, event.keys)
            return LogLine(text, "reminder") if text else None
        case e.SpotNamed():
            viewer = state.viewpoint()
            steps = abs(event.step - state.spots[viewer.spot if viewer else SQUAD_SPOT])
            where = _RELATIVE[max(1, min(3, steps))].format(viewer.name if viewer else "the squad")
            return LogLine(f"The place called {event.spot} is {where}")
        case e.PhaseBegan(phase="sparks"):
            return LogLine(f"Round {event.round}", "round")
        case e.PhaseBegan(phase="scene"):
            return LogLine("The scene begins", "turn")
        case e.PhaseBegan(phase="gm"):
            return LogLine("GM turn", "turn")
        case e.PhaseBegan():
            return LogLine(f"The {'scene' if state.phase == 'scene' else 'fight'} is over", "turn")
        case e.Rolled(roll=roll):
            dice = f"best die {roll.dice[0]}" if roll.best else " ".join(map(str, roll.dice))
            bonus = f" {roll.bonus:+}" if roll.bonus else ""
            text = (
                f"{state.label(roll.spark)} rolls {roll.attribute.title()}{bonus}: {dice} · {_OUTCOMES[roll.outcome]}"
            )
            return LogLine(text, "roll", (roll.spark,))
        case e.DropsChanged() if event.why:
            return LogLine(event.why, "roll")
        case e.Offered(offer=offer):
            return LogLine(f"{state.label(offer.spark)} may {offer.text}", "reminder")
        case e.Noted():
            prefix = {"change": "The fight changes: ", "note": "Note: ", "shared": "Shared note: "}.get(event.kind, "")
            return LogLine(prefix + event.text, "reminder" if event.kind == "reminder" else "note")
        case e.Titled():
            return LogLine(f"This combat is {event.title}")
        case e.MissionSet(mission=mission):
            spent = f", {mission.spent} spent before" if mission.spent else ""
            return LogLine(f"Mission {mission.name}: a pool of {mission.pool} Health{spent}")
        case e.RuleSet():
            return LogLine(f"House rule: {titled(event.name)} is {event.value}")
        case ClockChanged() | ClockTicked():
            return clock_line(state.clocks, event, state.begun)
        case e.ObjectiveChanged():
            return _objective_line(state, event)
        case e.CueChanged():
            return cue_line(state, event)
        case e.WavePlanned(wave=wave) if not wave.cue:
            return LogLine(f"{event.wave.name} waits in reserve")
        case e.WaveReleased():
            return LogLine(f"{state.waves[event.index].name} is released")
    return None
