"""Rolls a mission, and lets the GM roll again or pick each part of it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from typing import Any

from textual.content import Content

from nova_tui.core.immutable import evolve
from nova_tui.core.syntax import Command
from nova_tui.core.text import titled
from nova_tui.systems.nova.prep import mission_rolls as rolls
from nova_tui.systems.nova.prep.mission_tables import STRUCTURES, ZONES
from nova_tui.systems.nova.prep.missions import Plan, describe, working_title
from nova_tui.ui.forms import text
from nova_tui.ui.forms.action_list import REMOVE_KEY, ActionListScreen, EntryAction, ListEntry
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.nova.campaign import cards
from nova_tui.ui.nova.campaign.dice_tables import CHOICES, table_rows
from nova_tui.ui.nova.campaign.forms import PoolForm


class MissionRoller(ActionListScreen[Plan]):
    """The roller. With a `verb`, Ctrl+S closes it with the plan. A plan that was given is handed back on Esc too."""

    def __init__(self, plan: Plan | None = None, verb: str = "") -> None:
        super().__init__("Mission")
        self._rng, self._verb, self._given = Random(), verb, plan is not None
        #: The plan that Esc has tried to hand back.
        self._offered = plan
        self.plan = plan or rolls.roll_plan(self._rng)

    def rows(self) -> Iterable[ListEntry]:
        for part, (value, about) in describe(self.plan).items():
            lines = [cards.labelled(cards.PARTS[part], text.strong(value) if value else text.muted("none yet"))]
            lines.append(cards.labelled("", text.muted(about)))
            acts = [
                EntryAction("enter", "pick", partial(self._pick, part)),
                EntryAction("r", "roll", partial(self._roll, part)),
            ]
            if part == "locales" and self.plan.locales:
                acts.append(EntryAction(REMOVE_KEY, "drop last", lambda: self._set(locales=self.plan.locales[:-1])))
            yield ListEntry(part, text.lines(lines), partial(self._card, part), acts)

    def acts(self) -> Sequence[EntryAction]:
        acts = [EntryAction("a", "roll all", lambda: self._become(rolls.roll_plan(self._rng)))]
        acts.append(EntryAction("l", "locale", partial(self._roll, "locales")))
        return acts + ([EntryAction("ctrl+s", self._verb, lambda: self.close(self.plan))] if self._verb else [])

    def action_back(self) -> None:
        """Hands the plan back. If it cannot be written the screen stays, and a second Esc leaves without it."""
        untried = self._given and self.plan != self._offered
        self._offered = self.plan
        self.close(self.plan if untried else None)

    def _card(self, part: str) -> Content:
        plan = self.plan
        rows = [text.title(working_title(plan)), Content(), *table_rows(plan, part), *cards.move_rows(plan)]
        if not self._verb:
            options = (("pool", str(plan.pool)), ("themes", ",".join(plan.themes)))
            command = Command("mission", (working_title(plan),), options)
            rows += (Content(), text.muted("To use it in a fight outside a campaign, type:"), text.plain(f":{command}"))
        return text.lines(rows)

    def _become(self, plan: Plan) -> None:
        self.plan = plan
        self.list_entries()

    def _set(self, **parts: Any) -> None:
        self._become(evolve(self.plan, **parts))

    def _roll(self, part: str) -> None:
        if part == "locales":
            roll_locale(self, self.plan, self._become)
            return
        plan = rolls.reroll(self.plan, part, self._rng)
        self.tell(text.muted("The dice gave the same again." if plan == self.plan else ""))
        self._become(plan)

    def _pick(self, part: str) -> None:
        if part == "zone":
            items = [Item(name, titled(name), zone.about) for name, zone in ZONES.items()]
            dialog = Dialog("Zone", items, self.plan.zone)
            self.open(dialog, lambda zone: self._become(rolls.in_zone(self.plan, zone, self._rng)))
        elif part == "pool":
            self.open(PoolForm(self.plan), lambda table: self._set(pool=int(table["pool"])))
        elif part == "elite":
            self._set(elite=not self.plan.elite)
        elif part == "locales":
            self._pick_locale()
        else:
            current = next(iter(getattr(self.plan, part)), None)
            self.open(Dialog(cards.PARTS[part], CHOICES[part], current), partial(self._pick_second, part))

    def _pick_second(self, part: str, first: Any) -> None:
        """Offers a second value: always for types and factions, and in one zone each for Themes and Structures."""
        self._set(**{part: (first,)})
        zone = ZONES.get(self.plan.zone)
        paired = zone is not None and getattr(zone, part, 1) == 2
        if paired or part in ("types", "factions"):
            kind = getattr(first, "type", first)
            others = [item for item in CHOICES[part] if getattr(item.value, "type", item.value) != kind]
            items = [Item(None, "No second one"), *others]
            dialog = Dialog(f"A second {cards.PARTS[part]}?", items, others[0].value if paired else None)
            self.open(dialog, lambda second: self._set(**{part: (first, second)}))

    def _pick_locale(self) -> None:
        items = [
            Item(locale, locale, f"{titled(structure)}, {total}")
            for structure in self.plan.structures or STRUCTURES
            for total, locale in STRUCTURES[structure].items()
        ]
        self.open(Dialog("Where next?", items), lambda locale: self._set(locales=(*self.plan.locales, locale)))


def roll_locale(screen: ActionListScreen[Any], plan: Plan, keep: Callable[[Plan], None]) -> None:
    """Rolls a locale, first asking in which Structure if the mission has two."""

    def roll(structure: str) -> None:
        locale = rolls.roll_locale(rolls.d6(Random()), structure)
        keep(evolve(plan, locales=(*plan.locales, locale)))
        screen.tell(text.good(f"{titled(structure)}: {locale}"))

    if len(plan.structures) == 1:
        roll(plan.structures[0])
    else:
        items = [Item(name, titled(name)) for name in plan.structures or STRUCTURES]
        screen.open(Dialog("Roll a locale in", items), screen.guarded(roll))
