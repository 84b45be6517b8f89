"""Words an ability as a sheet shows it, such as `2 Harm to 1 enemy at Close; heals 1.`, from its lines or its text."""

import re
from collections.abc import Container, Iterable, Mapping

from nova_tui.core.immutable import evolve
from nova_tui.core.text import plural, titled
from nova_tui.systems.nova.blocks import Band
from nova_tui.systems.nova.effects.model import ELSE, Effect, EffectLine, Proviso, Whom, formula_text
from nova_tui.systems.nova.effects.words import ALL, DURATIONS, PROVISOS, EffectKind
from nova_tui.systems.nova.ranges import reach_text

#: The wording of each effect on others, and then on the user if that differs.
_WORDINGS: dict[EffectKind, tuple[str, ...]] = {
    "harm": ("{amount} Harm{per} to {whom}", "takes {amount} Harm{per}"),
    "heal": ("heals {whom} for {amount}{per}", "heals {amount}{per}"),
    "restore": ("heals {whom} for {amount}{per}", "heals {amount}{per}"),
    "lose": ("takes {amount} Health{per} from {whom}", "loses {amount} Health{per}"),
    "fuel": ("{amount} Fuel{per} to {whom}", "gains {amount} Fuel{per}"),
    "drain": ("drains {amount} Fuel{per} from {whom}", "loses {amount} Fuel{per}"),
    "shield": ("a shield of {amount}{per} for {whom}", "gains a shield of {amount}{per}"),
    "tag": ("{name} on {whom}", "gains {name}"),
    "untag": ("ends {name} on {whom}", "ends its own {name}"),
    "kill": ("kills {whom}",),
    "go": ("goes to {whom}",),
    "push": ("pushes {whom} one band away",),
    "pull": ("pulls {whom} one band nearer",),
    "summon": ("summons {amount} {name}{per}",),
    "gain": ("gains {amount} {name}{per}",),
    "spend": ("spends {amount} {name}{per}",),
    "boost": ("+{amount} {name}{per} for {whom}", "gains +{amount} {name}{per}"),
    "weaken": ("-{amount} {name}{per} for {whom}", "has -{amount} {name}{per}"),
    "become": ("becomes {name}",),
    "lock": ("Locks {whom}",),
    "disrupt": ("Disrupt {amount}{per} on {whom}",),
    "berserk": ("Berserk {amount}{per} for {whom}",),
}
_USUAL_DURATIONS: dict[EffectKind, str] = {"tag": "round", "boost": "combat", "weaken": "combat"}
_DURATIONS = DURATIONS | {
    "my-turn": "until its next turn",
    "my-next-turn": "through its next turn",
    "turn": "through the target's next turn",
}
#: `{harm}`, `{health+sturdier}`, or `{targets enemy}` for "1 enemy" and "2 enemies".
_NUMBER = re.compile(r"\{([a-z+-]+)(?: ([^{}]+))?\}")
#: `{fissure?with that mod|without it}`.
_EITHER = re.compile(r"\{([a-z-]+)\?([^{}|]*)\|([^{}]*)\}")


class Numbers:
    """Gives a line's figures as they are written. The subclass in `figures/sheets.py` gives them after mods."""

    def amount(self, effect: Effect, otherwise: bool) -> str:
        return formula_text(effect.otherwise if otherwise else effect.sum)

    def extra(self, effect: Effect) -> int:
        """What mods add to an amount after its `per`."""
        return 0

    def count(self, whom: Whom) -> str:
        return formula_text(whom.count or "1")

    def reach(self, whom: Whom) -> str:
        return "in range" if whom.band is None else reach_text(Band.CLOSE, whom.band)


def worded(lines: Iterable[EffectLine], numbers: Numbers | None = None) -> str:
    """The lines as sentences. They must have their aims filled in, as `aims.py` does."""
    return " ".join(_sentence(line, numbers or Numbers()) for line in lines if line.effects)


def changes_worded(adds: Mapping[str, int], sets: Mapping[str, str], uses: str) -> str:
    """What a mod does to numbers, as sentences."""
    parts = [f"{titled(name)} {amount:+}" for name, amount in adds.items()]
    parts += (f"{titled(name)} is {formula_text(formula)}" for name, formula in sets.items())
    parts += [f"Its Attribute is {uses.title()}"] if uses else []
    return " ".join(f"{part}." for part in parts)


def filled_in(text: str, numbers: Mapping[str, int], reach: str, mods: Container[str]) -> str:
    """An ability's text with its final numbers filled in. Braces that name nothing are left as they were typed."""

    def number(match: re.Match[str]) -> str:
        names, noun = match[1].split("+"), match[2]
        if not all(name in numbers for name in names):
            return match[0]
        total = sum(numbers[name] for name in names)
        return plural(total, noun, re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s") if noun else str(total)

    numbered = _NUMBER.sub(number, text.replace("{range}", reach))
    return _EITHER.sub(lambda match: match[2] if match[1] in mods else match[3], numbered)


def _sentence(line: EffectLine, numbers: Numbers) -> str:
    clauses, pronoun, last = [], "the attacker" if line.host == "harmed" else "it", Whom("me")
    for effect in line.effects:
        whom = effect.to or Whom("me")
        if whom.kind == "same":
            whom = (
                last if last.kind == "me" else Whom(count=ALL, where="there") if last.kind == "place" else Whom("them")
            )
        elif effect.to:
            last = whom
        aim = pronoun if whom.kind in ("it", "them") else _aim(effect, whom, numbers)
        if whom.kind == "them" and last.kind == "units" and last.where:
            aim = "them"
        clauses.append((effect, whom, aim))
        if whom.kind == "units" and whom.where not in ("it", "them"):
            pronoun = "it" if whom.count != ALL and numbers.count(whom) == "1" else "them"
    text = "; ".join(_clause(*clause, numbers) for clause in clauses)
    return f"{line.trigger_text}: {text}." if line.host != "use" else f"{text[0].upper()}{text[1:]}."


def _clause(effect: Effect, whom: Whom, aim: str, numbers: Numbers) -> str:
    if effect.kind not in _WORDINGS:
        return str(effect)
    amount = ALL if effect.formula == ALL else numbers.amount(effect, otherwise=False)
    # `Heat Harm to 1 enemy` would not read.
    meaning = "" if amount.isdecimal() or amount == ALL else f"(X is {amount})"
    amount = "X" if meaning else amount
    name = effect.detail if effect.kind in ("summon", "become") else titled(effect.detail)
    if effect.kind == "tag" and effect.sum != "0":
        name += f" {amount}"
    wording = _WORDINGS[effect.kind][-1 if whom.kind == "me" else 0]
    parts = [
        "otherwise" if effect.proviso == ELSE else "",
        wording.format(amount=amount, name=name, whom=aim, per=_per(effect, numbers)),
        meaning,
        _DURATIONS.get(effect.until or _USUAL_DURATIONS.get(effect.kind, ""), ""),
        _proviso(effect.proviso) if effect.proviso and effect.proviso != ELSE else "",
        f"(otherwise {numbers.amount(effect, otherwise=True)})" if effect.otherwise else "",
    ]
    return " ".join(filter(None, parts))


def _per(effect: Effect, numbers: Numbers) -> str:
    if not (effect.per or effect.times):
        return ""
    counted = _described(effect, effect.per, False, numbers) if effect.per else formula_text(effect.times)
    extra = numbers.extra(effect)
    return f" per {counted}" + (f" ({extra:+} in all)" if extra else "")


def _aim(effect: Effect, whom: Whom, numbers: Numbers) -> str:
    if whom.kind == "place":
        return f"{'a place' if effect.kind == 'go' else 'all in a place'} {numbers.reach(whom)}"
    if whom.kind != "units":
        return {"victim": "its target", "helped": "itself or an ally"}.get(whom.kind, "itself")
    count = ALL if whom.count == ALL else numbers.count(whom)
    count = count if count.isdecimal() or count == ALL else f"({count})"
    return f"{'up to ' if whom.up_to else ''}{count} {_described(effect, whom, count != '1', numbers)}"


def _described(effect: Effect, whom: Whom, plural: bool, numbers: Numbers) -> str:
    if whom.kind == "them":
        return whom.description(plural)
    side = whom.side if whom.side or whom.where else "enemies" if effect.hostile else "allies"
    described = evolve(whom, side=side, band=None, tag=titled(whom.tag)).description(plural)
    return described if whom.where and whom.band is None else f"{described} {numbers.reach(whom)}"


def _proviso(proviso: Proviso) -> str:
    if proviso.name == "moved":
        return "if it has not moved" if proviso.negated else "after a move"
    if proviso.least:
        return f"with {'under' if proviso.negated else 'at least'} {proviso.least} {titled(proviso.name)}"
    name = proviso.name if proviso.name in PROVISOS else titled(proviso.name)
    return f"{'unless' if proviso.negated else 'if'} {name}"
