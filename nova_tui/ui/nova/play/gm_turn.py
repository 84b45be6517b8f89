"""The GM turn, step by step as the book has it, as a panel and as a page."""

from collections.abc import Iterator
from itertools import islice

from nova_tui.core.text import plural
from nova_tui.systems.nova.blocks import Band
from nova_tui.systems.nova.figures import shares, sums
from nova_tui.systems.nova.ranges import band
from nova_tui.systems.nova.state import ENEMY_TARGETS, HOUSE_RULES, State, Unit
from nova_tui.systems.nova.views import panels
from nova_tui.ui.canvas.line import Line, Span, allot, cut, joined, line, spread, styled, wrap
from nova_tui.ui.canvas.parts import short_name
from nova_tui.ui.nova.play import cues
from nova_tui.ui.play.keys import Click, Keymap
from nova_tui.ui.play.presenter import Pane

#: The page forecasts this many enemies; the picker has them all.
_FORECASTS = 40


class GmTurn:
    def __init__(self, state: State, keys: Keymap) -> None:
        self._state, self._keys = state, keys
        self._used = state.tally("round", "activations")
        self._enemies = state.enemies
        self._targets = len(state.standing(*ENEMY_TARGETS))

    def pane(self) -> Pane:
        if self._state.phase == "over":
            return Pane(
                line(f"The {'fight' if self._state.round else 'scene'} is over", "accent bold"), self._aftermath
            )
        return Pane(line("GM turn", "accent bold"), self._brief, self._keys.hint("gm-screen", "in full"))

    def page(self) -> list[Pane]:
        return [
            Pane(line("Who can act, and for what", "bold"), self._all_options),
            Pane(line("GM turn", "accent bold"), self._in_full),
        ]

    def _brief(self, width: int, height: int) -> list[Line]:
        head, *rest = self._steps()
        room = max(1, height - 1 - len(rest))
        # A Spark has paid for a Possessed enemy's order, so that is shown even where there is no room for the rest.
        possessions = panels.possessions(self._state)[: max(1, room // 2)]
        others = panels.standing_orders(self._state)[: max(0, room // 4 - len(possessions))]
        orders = [line(f"  » {order}", "badge") for order in (*possessions, *others)]
        able = self._able() if self._used < self._state.budget else iter(())
        shown = list(islice(able, room - len(orders) + 1))
        options = [self._option(enemy, width) for enemy in shown[: room - len(orders)]]
        lines = allot(options, width, room - len(orders), 5)
        if lines and len(shown) > len(options):
            lines[-1] = spread(lines[-1], line("▼ more", "accent", Click("id", "gm-screen")), width)
        return [cut(part, width) for part in (head, *lines, *orders, *rest)]

    def _in_full(self, width: int, height: int) -> list[Line]:
        state, keys = self._state, self._keys
        lines = [] if state.phase in ("gm", "scene") else [keys.hint("gm", "begin the GM turn"), ()]
        lines += [keys.hint("start", "start a fight")] if state.phase == "scene" else self._steps()
        sections = {
            "Objectives": cues.objectives(state),
            "Possessed": [line(order, "badge") for order in panels.possessions(state)],
            "Commands and Auras": [line(order, "badge") for order in panels.standing_orders(state)],
            "Ideas for the change": [
                line(text, "", Click("command", f"change {text}")) for text in panels.changes(state)
            ],
            "Cues": cues.untaken(state),
            "Cues taken": cues.said(state),
            "Waves to come": [
                line(wave.name, "", Click("id", "wave")) for wave in state.waves if wave.cue not in state.cues
            ],
            "House rules": [
                line(f"{name}: {state.rule(name)}", "", Click("command", f"rule {name}")) for name in HOUSE_RULES
            ],
        }
        for title, entries in sections.items():
            lines += [(), line(title, "bold"), *((Span("  "), *entry) for entry in entries)] if entries else ()
        return [part for whole in lines for part in wrap(whole, width, 4)]

    def _all_options(self, width: int, height: int) -> list[Line]:
        state, lines = self._state, []
        for enemy in sorted(self._enemies, key=lambda enemy: bool(panels.why_not_act(state, enemy)))[:_FORECASTS]:
            idle = panels.why_not_act(state, enemy)
            name = (*self._name(enemy), Span(f"  {idle or ' · '.join(map(str, enemy.block.attacks))}", "muted"))
            lines.append(styled(name, "muted" if idle else "", Click("command", f"attack {enemy.handle}")))
            if not idle:
                lines += ((Span("   → ", "faint"), *threat) for threat in self.threats(enemy))
                lines += ((Span("   "), *_move(move)) for move in panels.moves(enemy))
        if len(self._enemies) > _FORECASTS:
            lines.append(self._keys.hint("attack", f"lists {len(self._enemies) - _FORECASTS} more"))
        return [part for whole in lines for part in wrap(whole, width, 5)] or [self._keys.hint("add", "add enemies")]

    def _aftermath(self, width: int, height: int) -> list[Line]:
        keys = self._keys
        drops = [(Span("Drops  ", "bold"), *self._drops()), ()] if panels.drops_text(self._state) else []
        return [*drops, keys.hint("summary", " see the summary"), keys.hint("home", " leave this combat")]

    def _steps(self) -> list[Line]:
        """The steps of the GM turn, with a pointer at the first that is not done."""
        state, keys = self._state, self._keys
        pips = (Span("●" * min(self._used, 12), "accent"), Span("○" * min(state.budget - self._used, 12), "faint"))
        change = keys.hint("change", "something that matters" if not state.waves else "describe")
        wave = keys.hint("wave", state.waves[0].name) if state.waves else ()
        steps = (
            (
                "Activate",
                self._used >= state.budget or not any(self._able()),
                (pips, keys.hint("attack", "attack"), keys.hint("act", "Move")),
            ),
            ("Change", bool(state.tally("round", "changes")), (change, wave)),
            ("Drops", not (state.drops.owed or shares.proposed(state)), (self._drops(),)),
            ("End", False, (keys.hint("next"),)),
        )
        now = next(name for name, done, _ in steps if not done) if state.phase == "gm" else ""
        return [
            (
                Span("▶ " if name == now else "✓ " if done and now else "  ", "accent" if name == now else "heal"),
                Span(f"{name:9}", "accent bold" if name == now else "bold"),
                *joined(parts, "  "),
            )
            for name, done, parts in steps
        ]

    def _drops(self) -> Line:
        drops, keys = self._state.drops, self._keys
        ready = panels.lying_text(self._state)
        if shares.proposed(self._state):
            lying = keys.hint("share", f"share {ready}")
        else:
            lying = line(f"nobody can use {ready}", "muted") if ready else ()
        roll = keys.hint("drops", f"roll {plural(drops.owed, 'die', 'dice')}") if drops.owed else ()
        return joined((roll, lying), "  ") or line("shared" if self._state.drops_taken else "none", "muted")

    def _able(self) -> Iterator[Unit]:
        return (enemy for enemy in self._enemies if not panels.why_not_act(self._state, enemy))

    def _option(self, enemy: Unit, width: int) -> Line:
        threats = joined(self.threats(enemy, brief=True, most=3 if width >= 50 else 1))
        spans = (Span("  "), *self._name(enemy, short=width < 70), Span(" → ", "faint"), *threats)
        return styled(spans, action=Click("command", f"attack {enemy.handle}"))

    def _name(self, enemy: Unit, short: bool = False) -> Line:
        taunter = sums.taunter(self._state, enemy)
        taunted = (Span(" taunted" if short else f" taunted by {taunter.name}", "badge"),) if taunter else ()
        name = short_name(enemy.name) if short else enemy.name
        return (Span(f"{name} ", "bold"), Span(enemy.key.upper(), "key"), *taunted)

    def threats(self, enemy: Unit, brief: bool = False, most: int = 99) -> list[Line]:
        """What an enemy's attack would do to each target. Targets that would fare alike at one range share a line.

        At most `most` of them are named. If `brief`, the largest such group is not named one by one.
        """
        alike: dict[tuple[Band, str], list[Unit]] = {}
        for target, forecast in panels.threats(self._state, enemy):
            alike.setdefault((band(self._state, enemy, target), forecast), []).append(target)
        everyone = brief and enemy.kind == "enemy" and sum(map(len, alike.values())) == self._targets
        groups, found = list(alike.items()), []
        if everyone:
            # The largest group comes last, to be "others".
            groups.sort(key=lambda group: len(group[1]))
        for number, ((reach, forecast), targets) in enumerate(groups, 1):
            names = [line(t.label, "info", Click("command", f"attack {enemy.handle} {t.handle}")) for t in targets]
            if len(names) > most:
                names[most - 1 :] = [(*names[most - 1], Span(f" (+{len(names) - most})", "info"))]
            rest = everyone and number == len(alike) and len(targets) > 1
            who = line("others" if number > 1 else "anyone", "info") if rest else joined(names, ", ", "info")
            found.append((*who, Span(f" {reach}"), Span(f" {forecast}", "harm")))
        return found or [line(self._out_of_reach(enemy), "muted")]

    def _out_of_reach(self, enemy: Unit) -> str:
        foes = self._state.standing(*sums.foes(enemy))
        nearest = min((band(self._state, enemy, foe) for foe in foes), default=None)
        return "nobody in reach" if nearest is None else f"{nearest}, out of reach"


def _move(move: panels.Option) -> Line:
    spans = (Span("◆ ", "faint"), Span(move.name, "badge"), Span(f"  {move.text}", "muted"))
    return styled(spans, action=Click("command", move.command))
