"""The records that a line is read into. Saves hold them, and `str` gives text that reads back as the same record."""

from typing import Literal

from nova_tui.core.immutable import immutable
from nova_tui.core.text import slug
from nova_tui.systems.nova.bands import Band
from nova_tui.systems.nova.effects import words
from nova_tui.systems.nova.effects.words import ALL, EffectKind, Host, Side

Where = Literal["", "it", "them", "there", "way"]
WHERE_WORDS: dict[Where, str] = {"it": "Close to it", "them": "Close to them", "there": "there", "way": "on the way"}


@immutable
class Whom:
    """An aim.

    The last three kinds are never written. `aims.py` gives them to effects with no aim: the targets of the effect
    before, an enemy's victim, and the ally that its move helps.
    """

    kind: Literal["me", "it", "them", "units", "place", "same", "victim", "helped"] = "units"
    #: How many targets: `all`, or a sum. If empty, the ability's own `targets`.
    count: str = ""
    #: If empty, the side follows from the effect.
    side: Side = ""
    #: The furthest band that the aim reaches. If None, the ability's own range.
    band: Band | None = None
    where: Where = ""
    other: bool = False
    injured: bool = False
    tag: str = ""
    up_to: bool = False

    @property
    def chosen(self) -> bool:
        return self.kind == "place" or (self.kind == "units" and self.count != ALL)

    def __str__(self) -> str:
        if self.kind == "place":
            return _spaced("a", self.band, "place")
        if self.kind != "units":
            return self.kind
        if self.where in ("there", "way") and self == Whom(count=ALL, where=self.where):
            return WHERE_WORDS[self.where]
        count = ALL if self.count == ALL else _spaced("up to" if self.up_to else "", formula_text(self.count))
        return _spaced(count, self.description(plural=self.count != "1"))

    def description(self, plural: bool) -> str:
        """The aim in words, without its count."""
        if self.kind == "them":
            return "targets" if plural else "target"
        noun = words.SIDE_WORDS[self.side][plural] if self.side else ""
        marks = ("other" if self.other else "", "injured" if self.injured else "", self.tag)
        return _spaced(*marks, self.band, noun, WHERE_WORDS.get(self.where))


@immutable
class Proviso:
    """The condition after `if`. The book's conditions, such as Stunned, are `Condition`s."""

    #: One of `words.PROVISOS`, a tag or a counter; or `else`, which holds where the effect before it did not.
    name: str
    #: The least that a counter must be.
    least: int = 0
    negated: bool = False

    def __str__(self) -> str:
        return _spaced("if", "not" if self.negated else "", self.least or "", self.name)


ELSE = Proviso("else")


@immutable
class Effect:
    kind: EffectKind
    amount: int = 0
    #: The book's short way to aim, as in `Harm 2 Near`. What it means depends on the keyword or move.
    band: Band | None = None
    #: The Attribute, tag, counter, enemy or Variant that the effect names; or a reminder's text.
    detail: str = ""
    #: A key of `words.DURATIONS`.
    until: str = ""
    #: Whether the effect is for a whole side out to `band`: the other side if it is hostile, or else the user's.
    area: bool = False
    #: The amount, where that is not a plain number: `sun+1`, `charge`, or `all` for Spend.
    formula: str = ""
    #: The amount is multiplied by the number of units that `per` describes, or by the sum in `times`.
    per: Whom | None = None
    times: str = ""
    to: Whom | None = None
    proviso: Proviso | None = None
    #: The amount where the proviso does not hold.
    otherwise: str = ""
    #: Which of the ability's numbers holds the amount, so that mods and `text` can name it.
    number: str = ""
    #: Whether a script may leave Disrupt's question unanswered, since an earlier release did not ask it.
    optional: bool = False

    @property
    def hostile(self) -> bool:
        return words.is_hostile(self.kind) and not (self.kind == "tag" and self.detail in words.HELPFUL_TAGS)

    @property
    def aimed(self) -> bool:
        return self.kind in words.EFFECTS and words.EFFECTS[self.kind].aimed

    @property
    def sum(self) -> str:
        return self.formula or str(self.amount)

    def __str__(self) -> str:
        if self.kind == "text":
            return self.detail
        band = str(self.band) if self.band is not None else ""
        aim = f"to all {band} {'Sparks' if self.hostile else 'allies'}" if self.area else band
        until = words.DURATIONS.get(self.until, "")
        if self.to:
            bare = self.kind in ("kill", "go", "push", "pull") or str(self.to) in ("there", "on the way")
            aim = str(self.to) if bare else f"to {self.to}"
        elif self.kind == "weaken" and self.until in words.SHORT_DURATIONS:
            aim, until = _spaced(self.until, aim), ""
        per = self.per.description(plural=False) if self.per else formula_text(self.times)
        # `there` after `per Close enemy` would be read as part of that phrase.
        order = (aim, per and f"per {per}") if aim in ("there", "on the way") else (per and f"per {per}", aim)
        head = _spaced(words.effect_name(self.kind), *self._operands(), *order, until)
        if self.proviso == ELSE:
            return f"else {head}"
        return _spaced(head, self.proviso, self.otherwise and f"else {formula_text(self.otherwise)}")

    def _operands(self) -> tuple[str, ...]:
        amount = ALL if self.formula == ALL else formula_text(self.sum)
        takes = words.EFFECTS[self.kind].takes if self.kind in words.EFFECTS else "amount"
        return {
            "nothing": (),
            "amount": (amount,),
            "tag": (self.detail, amount if self.sum != "0" else ""),
            "figure and amount": (self.detail.title(), amount),
            "amount and name": (amount, self.detail if self.kind == "summon" else formula_text(self.detail)),
            "name": (self.detail,),
        }[takes]


@immutable
class EffectLine:
    host: Host
    effects: tuple[Effect, ...]
    #: The N of `At N Health`; 0 means half.
    health: int = 0

    @property
    def trigger_text(self) -> str:
        if self.health:
            return f"At {self.health} Health"
        return "" if self.host == "use" else words.TRIGGERS[self.host].written

    def __str__(self) -> str:
        effects = ", ".join(map(str, self.effects))
        return effects if self.host == "use" else f"{self.trigger_text}: {effects}"


def formula_text(formula: str) -> str:
    """`sun+1` as `Sun+1`. A name keeps its small letters if capitals would make it another name, as with ß."""
    return "+".join(term.title() if slug(term.title()) == term else term for term in formula.split("+"))


def _spaced(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part is not None and part != "")
