"""The form for a roll, Harm, healing or Fuel between fights. It shows what the rules will make of it."""

from collections.abc import Iterable

from attrs import frozen
from textual.content import Content
from textual.widget import Widget

from nova_tui.campaign import between
from nova_tui.combat.combat import Combat
from nova_tui.core import limits
from nova_tui.core.content import Table
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.syntax import Command
from nova_tui.core.text import plural
from nova_tui.systems.nova import sheets
from nova_tui.systems.nova.blocks import ATTRIBUTES
from nova_tui.systems.nova.prep.carry import Carry, standings
from nova_tui.systems.nova.state import State
from nova_tui.ui.forms import text
from nova_tui.ui.forms.choices import ChoiceField, OptionField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.fields import NumberField, TextField
from nova_tui.ui.forms.form import Form
from nova_tui.ui.nova.campaign import cards


@frozen
class BetweenVerb:
    key: str
    label: str
    hint: str


#: Each has the key that it has in a fight.
VERBS = {
    "roll": BetweenVerb("r", "Roll", "An Attribute, with any Weaken that lasts the mission."),
    "harm": BetweenVerb("h", "Harm", "A trap, a fall, or the consequence of a roll."),
    "heal": BetweenVerb("+", "Heal", "Health given back. It wakes a dormant Spark."),
    "fuel": BetweenVerb("f", "Fuel", "A minus spends it, and a plain number gives it."),
}
#: The choice of the whole squad. It cannot clash with a handle, which never has a star.
_EVERYONE = "*"


class BetweenForm(Form[Command]):
    """`combat` holds the squad as it stands. With a `spark`, the cursor starts on the field after it."""

    def __init__(self, verb: str, combat: Combat[State], spark: str = "") -> None:
        if not combat.state.sparks:
            raise Refusal("the squad has no Sparks")
        self._verb, self._combat, self._spark_given = verb, combat, bool(spark)
        self.verb = "Roll" if verb == "roll" else "Apply"
        start = {"attribute": ATTRIBUTES[0]} if verb == "roll" else {"amount": -1 if verb == "fuel" else 1}
        super().__init__(
            f"Between fights: {VERBS[verb].label}", {"spark": spark or combat.state.sparks[0].handle, **start}
        )

    def fields(self) -> Iterable[Widget]:
        sparks = [Item(spark.handle, spark.name) for spark in self._combat.state.sparks]
        if self._verb == "roll":
            yield ChoiceField("spark", "Spark", sparks)
            attributes = [Item(name, name.title()) for name in ATTRIBUTES]
            yield OptionField("attribute", "Attribute", attributes, VERBS["roll"].hint)
            yield TextField("dice", "Dice", "Type the player's dice, or just the best; or leave it to the tracker.")
        else:
            yield ChoiceField("spark", "Spark", [*sparks, Item(_EVERYONE, "The whole squad")])
            low = -limits.LARGEST if self._verb == "fuel" else 1
            yield NumberField("amount", "Amount", VERBS[self._verb].hint, low=low)

    def loaded(self) -> None:
        if self._spark_given:
            self.go_to(self.named["attribute" if self._verb == "roll" else "amount"].input)

    def read(self, table: Table) -> Command:
        fields = Fields(table)
        spark = fields.text("spark", self.start["spark"])
        if self._verb == "roll":
            dice = ",".join(fields.texts("dice", ",; "))
            command = Command(
                "roll", (spark, fields.text("attribute", ATTRIBUTES[0])), (("dice", dice),) if dice else ()
            )
            self._combat.preview(command)
            return command
        living = [unit.handle for unit in self._combat.state.sparks if unit.status != "dead"]
        amount = fields.number("amount", self.start["amount"], -limits.LARGEST if self._verb == "fuel" else 1)
        return Command(self._verb, (*(living if spark == _EVERYONE else [spark]), str(amount)))

    def card(self, value: Command) -> Content:
        state = self._combat.state
        if self._verb == "roll" and not value.options:
            spark, attribute = state.units[value.words[0]], value.words[1]
            dice = plural(sheets.attribute(state, spark, attribute), "die", "dice")
            log = [f"{spark.name} rolls {attribute.title()} with {dice}, and keeps the highest."]
        else:
            log, state = between.preview(self._combat, value)
        squad = cards.squad_rows(state.sparks, Carry(0, standings(state)))
        return text.lines([*map(text.strong, log), "", text.muted("The squad will stand at"), *squad])

    def objections(self) -> dict[str, str]:
        return {} if self._verb == "roll" or "amount" in self.table else {"amount": "this is needed"}

    def draft_id(self) -> str:
        """It keeps no draft, or Harm typed long ago could come back unnoticed."""
        return ""

    def action_back(self) -> None:
        self.close()
