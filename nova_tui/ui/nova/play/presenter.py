"""NOVA on the combat screen: the turn panel, the digits and the offers."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module

from nova_tui.combat.preview import Preview
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.syntax import Command
from nova_tui.core.text import plural, slug
from nova_tui.systems.nova.figures import sheets, sums
from nova_tui.systems.nova.ranges import band
from nova_tui.systems.nova.state import HOUSE_RULES, State, Unit
from nova_tui.systems.nova.system import SYSTEM as NOVA
from nova_tui.systems.nova.views import panels, view
from nova_tui.ui.board.field import Battlefield
from nova_tui.ui.canvas.line import Line, Span, flow, joined, line, spread, styled, wrap
from nova_tui.ui.canvas.parts import hint
from nova_tui.ui.nova.play import cues, pages, scene, tips
from nova_tui.ui.nova.play.field import nova_field
from nova_tui.ui.nova.play.gm_turn import GmTurn
from nova_tui.ui.play.keys import Click, fixed_hint
from nova_tui.ui.play.own_prompt import OwnPrompt
from nova_tui.ui.play.presenter import Examples, Pane, Presenter

_DIGITS = "1234567890"
#: Offers come after the four Powers, so that a Power's digit never changes.
_POWERS = 4
_FOOTERS = {
    "setup": ("add", "start", "undo", "map", "rule", "squad-screen", "enemies-screen"),
    "waiting": ("turn", "gm", "harm", "undo", "map", "add", "squad-screen", "enemies-screen", "history"),
    "sparks": ("end", "move", "harm", "undo", "map", "roll", "turn", "gm", "add", "squad-screen", "enemies-screen"),
    "gm": (
        "attack",
        "suggest",
        "next",
        "undo",
        "map",
        "harm",
        "add",
        "place",
        "gm-screen",
        "enemies-screen",
        "history",
    ),
    "scene": ("roll", "note", "harm", "undo", "tick", "tag", "add", "start", "map", "squad-screen", "history"),
    "over": ("summary", "home", "undo", "history"),
}
_ATTACKING_VERBS = ("attack", "act", "ally")
#: Questions that a command asks only when the GM switches them on.
_FURTHER_QUESTIONS = {
    "add": {"ask=side": "ally or object", "ask=names": "name or alias"},
    "move": {"ask=name": "name it", "way=away": "away", "way=to": "all the way"},
    "tag": {"ask=amount": "with a number"},
}
#: The commands that the digits stand for before the fight.
_SET_UP = {
    "squad": "add a prepared squad",
    "spark": "add one Spark",
    "encounter": "add a prepared encounter",
    "add": "add enemies",
    "rule": "set house rules",
    "start": "start round 1",
    "scene": "or play a scene, with no rounds",
}


class NovaPresenter(Presenter):
    sheet_beside = False
    digits = "Digits are the active Spark's Powers, or the Sparks when none is acting; and then the offers."
    keeps_enemies = True
    aimed_verbs = ("use",)

    @property
    def state(self) -> State:
        return self.combat.of(NOVA).state

    @property
    def over(self) -> bool:
        return self.state.phase == "over"

    @property
    def _acting_spark(self) -> Unit | None:
        return scene.acting_spark(self.state, self.selected)

    def heading(self) -> tuple[str, Sequence[str]]:
        return self.state.title, view.status(self.state)

    def aimed(self, command: Command, selected: str) -> Command:
        anchored = "at" in map(slug, command.words) or any(key in ("from", "at") for key, _ in command.options)
        if selected and command.verb in ("add", "place", "spot") and not anchored:
            return command.with_options([("from", selected)])
        if command in (Command("move"), Command("ally")):
            command = command.with_options([("ask", "place")])
        spark = scene.acting_spark(self.state, selected) if self.state.phase == "scene" else None
        return scene.done_by(command, spark) if spark else command

    def extras(self, command: Command, seen: Preview) -> dict[str, str]:
        answers = seen.draft.command.options if seen.draft else ()
        if command.verb == "ally" and ("deed", "move") in answers:
            return _FURTHER_QUESTIONS["move"]
        spark = self._acting_spark
        if spark and command == Command(command.verb) and command.verb in ("harm", "kill"):
            return {f"by={spark.handle}": f"done by {spark.name}"}
        if command.verb in ("use", *_ATTACKING_VERBS) and not any(key == "bonus" for key, _ in command.options):
            return {"ask=bonus": "bonus Harm"} if ("ask", "bonus") in answers or _may_harm(seen) else {}
        if command.verb == "roll" and not any(key == "bonus" for key, _ in command.options):
            return {"ask=bonus": "more or fewer dice"}
        if self.state.active and command == Command("move"):
            return {
                **_FURTHER_QUESTIONS["move"],
                "ask=mover": "a Thrall" if self.state.standing("thrall") else "another",
            }
        return _FURTHER_QUESTIONS.get(command.verb, {}) if not command.words else {}

    def about_choice(self, command: Command, question: Pick, choice: Choice) -> Line:
        """In an attack's lists: an attacker's range to those that it can hit, or a target's range and forecast."""
        state = self.state
        if command.verb != "attack" or choice.warning or choice.unit not in state.units:
            return ()
        unit, attacker = state.units[choice.unit], state.units.get(dict(command.options).get("enemy", ""))
        if question.key == "target" and attacker:
            forecast = "" if sums.same_side(attacker, unit) else panels.forecast(state, attacker, unit)
            health = f"{unit.health}/{unit.max_health}" if unit.max_health else ""
            parts = ((str(band(state, attacker, unit)), ""), (forecast, "harm"), (health, "muted"))
            return joined(line(text, style) for text, style in parts if text)
        if question.key != "enemy":
            return ()
        threats = GmTurn(state, self.keymap).threats(unit, brief=True, most=2)
        # A click on a name must choose this row, and not begin an attack of its own.
        return tuple(Span(span.text, span.style) for span in joined(threats))

    def numbered(self) -> dict[str, str]:
        own = dict(zip(_DIGITS, self._own_commands(), strict=False))
        return own | {digit: offer.command for digit, offer in self._offers() if digit}

    def selected_by_digit(self) -> dict[str, str]:
        if self.state.phase != "scene" or self._acting_spark:
            return {}
        return {digit: spark.handle for digit, spark in zip(_DIGITS, self.state.sparks, strict=False)}

    def offer_digits(self) -> list[str]:
        return [digit for digit, _ in self._offers() if digit]

    def warm_up(self) -> None:
        import_module("nova_tui.storage.content.library")
        import_module("nova_tui.ui.nova.play.suggested_turn")

    def suggested_turn(self, taken: Callable[[], None]) -> OwnPrompt:
        # Imported only now, so that the launch does not wait for the bot.
        from nova_tui.ui.nova.play.suggested_turn import SuggestedTurn

        return SuggestedTurn(self.combat, taken)

    def notices(self) -> list[Line]:
        state, keys = self.state, self.keymap
        found = [self._offer_line(digit, offer) for digit, offer in self._offers()]
        if options := panels.consequences(state):
            choices = (keys.hint(keys.id_of(option.command), option.name) for option in options)
            found.insert(0, joined((line(" Consequence ", "chip"), *choices), "  "))
        found += cues.notices(state, keys)
        beaten = state.fighting and state.enemy_health
        if beaten and not any(u.kind == "enemy" and u.status in ("active", "banished") for u in state.units.values()):
            wave = keys.hint("wave", f"release {state.waves[0].name}") if state.waves else ()
            ways = (line("» No enemy is left.", "badge"), wave, keys.hint("finish", "finish the fight"))
            found.append(joined(ways, "  "))
        elif state.fighting and state.sparks and not state.awake:
            ways_out = (line("» No Spark is left standing.", "badge"), keys.hint("finish", "finish the fight"))
            found.insert(0, joined(ways_out, "  "))
        return found

    def footer(self) -> list[Line]:
        state = self.state
        keys = list(_FOOTERS["waiting" if state.phase == "sparks" and not state.active else state.phase])
        # An ally has no turn of its own, so it is easily forgotten.
        armed = (ally for ally in state.standing("ally") if ally.block.attacks or ally.block.moves)
        if state.fighting and any(not panels.why_not_act(state, ally) for ally in armed):
            keys.insert(2, "ally")
        return [self.keymap.hint(key) for key in keys]

    def lessons(self) -> list[tuple[str, str]]:
        return tips.lessons(self.state, self.keymap)

    def examples(self) -> Examples:
        return tips.examples(self.keymap)

    def panel(self) -> Pane:
        state = self.state
        if state.phase == "setup":
            return Pane(line("Set up the fight", "accent bold"), self._set_up, self._house_rules())
        if state.phase == "scene":
            return self._scene()
        if state.phase != "sparks":
            return GmTurn(state, self.keymap).pane()
        if not state.active:
            return Pane(line("Whose turn?", "accent bold"), self._waiting, self._house_rules())
        spark = state.units[state.active]
        left = {"action": sheets.actions_left(state, spark, power=True), "move": sheets.moves_left(state, spark)}
        note = joined(
            (
                line(f"{what} {'●' * count}", "heal") if count > 0 else line(f"{what} ✗", "muted")
                for what, count in left.items()
            ),
            "  ",
        )
        return Pane(line(f"{spark.name}'s turn", "accent bold"), partial(self._powers, spark), note, whole=True)

    def sheet(self, handle: str, verb: str = "") -> Pane | None:
        unit = self.state.units.get(handle)
        if unit is None or unit.kind == "spark":
            return None
        may_attack = unit.kind in ("enemy", "ally") and unit.standing and verb in ("", *_ATTACKING_VERBS)
        forecast = GmTurn(self.state, self.keymap).threats(unit, brief=True) if may_attack else []
        return pages.block_pane(self.state, unit, forecast)

    def page(self, name: str) -> list[Pane]:
        if name == "gm-screen":
            return GmTurn(self.state, self.keymap).page()
        if name == "enemies-screen":
            return pages.enemies(self.state, self.keymap)
        return pages.squad(self.state) or [self.steps("No Sparks yet", list(_SET_UP.items())[:2])]

    def _field_of(self, state: State, viewpoint: str) -> Battlefield:
        return nova_field(state, viewpoint)

    def _scene(self) -> Pane:
        if spark := self._acting_spark:
            title = line(f"{spark.name} acts", "accent bold")
            return Pane(title, partial(self._powers, spark), fixed_hint("escape", "anyone"), whole=True)
        return Pane(line("Scene: who acts?", "accent bold"), partial(scene.who_acts, self.state, self.keymap, _DIGITS))

    def _powers_of(self, spark: Unit) -> list[panels.Option]:
        """A Spark's Powers. They are cached, since the panel is laid out at several sizes and their texts are slow."""
        found: list[panels.Option] = self._keep(
            "powers", self.state, spark.handle, partial(panels.powers, self.state, spark)
        )
        return found

    def _own_commands(self) -> list[str]:
        state = self.state
        if state.phase == "setup":
            return list(_SET_UP)
        if spark := self._acting_spark:
            return [power.command for power in self._powers_of(spark)]
        return [f"turn {spark.handle}" for spark in state.sparks if state.phase == "sparks"]

    def _offers(self) -> list[tuple[str, panels.Option]]:
        offers = panels.offers(self.state)
        digits = _DIGITS[max(_POWERS, len(self._own_commands()), len(self.selected_by_digit())) :] if offers else ""
        return [(digits[index : index + 1], offer) for index, offer in enumerate(offers)]

    def _offer_line(self, digit: str, offer: panels.Option) -> Line:
        key = Span(f" {digit or self.keymap.name('use')} ", "chip")
        spans = (key, Span(f" {offer.name} may {offer.text}", "badge bold"), Span(f" {offer.cost}", "muted"))
        return styled(spans, action=Click("command", offer.command))

    def _house_rules(self) -> Line:
        changed = [f"{name} {value}" for name, value in self.state.rules.items() if value != HOUSE_RULES[name][0]]
        return line(", ".join(changed), "muted", Click("id", "rule")) if changed else ()

    def _set_up(self, width: int, height: int) -> list[Line]:
        """The steps of setting up, with a pointer at what the fight still lacks."""
        due = "start" if self.state.enemies else "encounter"
        due = due if self.state.sparks else "squad"
        steps = (
            (*hint(digit, f" {label}"), Span("  ◀ next" if verb == due else "", "accent"))
            for digit, (verb, label) in zip(_DIGITS, _SET_UP.items(), strict=False)
        )
        return [styled(step, action=Click("command", verb)) for step, verb in zip(steps, _SET_UP, strict=True)]

    def _waiting(self, width: int, height: int) -> list[Line]:
        state, lines = self.state, []
        longest = max((len(spark.name) for spark in state.sparks), default=1)
        for digit, spark in zip(_DIGITS.ljust(len(state.sparks)), state.sparks, strict=False):
            standing = view.standing(state, spark)
            name = Span(f" {spark.name:{longest}}", "bold" if standing == "ready" else "muted")
            about = {"done": "✓ has had a turn", "out": spark.status}.get(standing, spark.sheet.class_name)
            by_its_key = line(f"or {self.keymap.name('turn')} {spark.key}", "muted")
            row = spread((Span(digit, "key"), name, Span(f"  {about}", "muted")), by_its_key, min(width, 40))
            lines.append(styled(row, action=Click("command", f"turn {spark.handle}")))
        waiting = len(panels.waiting(state))
        label = f"GM turn ({plural(waiting, 'Spark')} still to go)" if waiting else "Everyone has gone: GM turn"
        return [*lines, *([()] if len(lines) + 2 <= height else []), self.keymap.hint("gm", label)]

    def _powers(self, spark: Unit, width: int, height: int) -> list[Line]:
        """A Spark's panel.

        Each Power's whole text matters more than the line of other keys, which the footer has too.
        """
        powers = list(zip(_DIGITS, self._powers_of(spark), strict=False))
        lines = [part for digit, power in powers for part in _in_full(digit, power, width)]
        if len(lines) > height:
            lines = [part for digit, power in powers for part in wrap(_in_brief(digit, power), width, 2)]
        revive = any(other.status == "dormant" for other in self.state.sparks)
        keys = (*(["revive"] if revive else []), "move", "roll", *(["end"] if self.state.active else []), "action")
        others = flow(map(self.keymap.hint, keys), width)
        spare = height - len(lines)
        return [*lines, *[()] * (spare - 1), others[0]] if spare > 0 else lines


def _may_harm(seen: Preview) -> bool:
    unfinished = seen.draft is None or seen.question is not None
    return unfinished or any(entry.tone in ("harm", "kill") for entry in seen.lines)


def _in_full(digit: str, power: panels.Option, width: int) -> list[Line]:
    head = spread((*_name(digit, power), *_mods(power)), _cost(power), width)
    text = wrap((Span("  "), Span(power.text, "muted" if power.blocked else "")), width, 2)
    return [styled(part, action=Click("command", power.command)) for part in (head, *text)]


def _in_brief(digit: str, power: panels.Option) -> Line:
    cost = () if power.fuel == 1 and not power.blocked else (*_cost(power), Span(" "))
    spent = (Span(f"{name} ", "muted italic") for name in power.spent)
    spans = (*_name(digit, power), *cost, *spent, Span(power.text, "muted"))
    return styled(spans, action=Click("command", power.command))


def _mods(power: panels.Option) -> Line:
    spent = (line(name, "muted italic") for name in power.spent)
    return joined((*(line(name, "badge") for name in power.mods), *spent), ", ")


def _name(digit: str, power: panels.Option) -> Line:
    return (Span(digit, "key"), Span(f" {power.name} ", "muted" if power.blocked else "bold"))


def _cost(power: panels.Option) -> Line:
    return line(power.blocked, "warning") if power.blocked else line(power.cost, "info")
