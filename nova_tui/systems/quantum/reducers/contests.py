"""How a challenge is settled: bids, the throw, ties and retests."""

from collections.abc import Iterator

from attrs import field, frozen

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Dice, Pick, Subject
from nova_tui.core.text import plural, titled
from nova_tui.systems.quantum.reducers.fight import Quantum
from nova_tui.systems.quantum.sheet import BRUISED, MEGA_WORTH, MEGAS, WOUNDED, megas
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.reducers.asking import choices
from nova_tui.systems.sheet_engine.state import Unit
from nova_tui.systems.sheet_engine.wording import sum_text, total_of

THROWS = ("win", "lose", "tie")
_TRAIT, _LAST_RESORT = "trait", "last-resort"


@frozen
class Contestant:
    """One party to a challenge. A static challenge's difficulty is a side with no unit."""

    unit: str
    terms: tuple[tuple[int, str], ...]
    loses_ties: bool = False
    may_overbid: bool = True
    may_use_willpower: bool = False
    retests: list[str] = field(factory=list)

    @property
    def traits(self) -> int:
        return total_of(self.terms)


def difficulty(*terms: tuple[int, str]) -> Contestant:
    return Contestant("", terms)


def hurting(unit: Unit) -> bool:
    return unit.status in (BRUISED, WOUNDED) and not unit.condition("ignoring-wounds")


def wound_penalty(unit: Unit) -> int:
    """What a hurt unit loses from its total, and adds to its bid."""
    return 1 if hurting(unit) else 0


def loses_ties(unit: Unit) -> bool:
    return hurting(unit) and unit.status == WOUNDED


def penalties(unit: Unit) -> tuple[tuple[int, str], ...]:
    return (-wound_penalty(unit), unit.status.title()), (-1 if unit.condition("moved") else 0, "moved")


def side(
    fight: Quantum, handle: str, category: str, against: Unit | None = None, defending: bool = False
) -> Contestant:
    """A unit as one party to a challenge, with its total. This uses up any traits that it has juiced."""
    unit = fight[handle]
    baseline = category == "social" and against is not None and not against["quantum"]
    terms = (
        (unit[category], category),
        (megas(unit, category) * (1 if against else MEGA_WORTH), "Mega"),
        (unit.amount("juiced-traits"), "juiced"),
        (-unit["taint"] if baseline else 0, "Taint"),
        *penalties(unit),
    )
    fight.untag(handle, "juiced-traits")
    return Contestant(handle, terms, loses_ties(unit), may_use_willpower=defending and category != "physical")


def challenge(fight: Quantum, actor: str, target: str, category: str, what: str) -> bool:
    """Plays a contested challenge, and returns whether the actor won. The loser forfeits what it bid."""
    bids = {actor: _bid(fight, fight[actor], category, "bid")}
    bids[target] = _bid(fight, fight[target], category, "defender-bid")
    stakes = {
        me: _stake(fight[me], category, bids[me], bids[other]) for me, other in ((actor, target), (target, actor))
    }
    if short := _shortfall(fight[actor], category, stakes[actor]):
        fight.warn(f"{fight[actor].label} {short}; Willpower refreshes them")
    if short := _shortfall(fight[target], category, stakes[target]):
        fight.emit(e.Reminded(target, f"{short}, so may have to give in"))
    mine, theirs = side(fight, actor, category, fight[target]), side(fight, target, category, fight[actor], True)
    won = settle(fight, mine, theirs, what)
    loser = target if won else actor
    for key, amount in stakes[loser].items():
        fight.change(loser, key, max(fight[loser][key] - amount, 0), "lost bid")
    return won


def _bid(fight: Quantum, unit: Unit, category: str, key: str) -> str:
    """Asks what a unit bids. On screen it must bid; in a script it may bid nothing."""

    def choice(value: str, label: str, left: int) -> Choice:
        return Choice(value, label, f"{left} left", warning="" if left else f"{unit.label} has no {label} left to bid")

    owned = (choice(mega, titled(mega), unit[mega]) for mega in MEGAS[category] if unit.most(mega))
    listed = (choice(_TRAIT, f"{category.title()} trait", unit[category]), *owned)
    question = Pick(
        key, f"What does {unit.label} bid?", listed, optional=not fight.ask.live, subject=Subject(unit.handle)
    )
    return _at_most_one(fight, question)


def _stake(unit: Unit, category: str, bid: str, other_bid: str) -> dict[str, int]:
    if not bid:
        return {}
    normal = 0 if bid != _TRAIT else MEGA_WORTH if other_bid not in ("", _TRAIT) else 1
    return {category: normal + wound_penalty(unit)} | ({} if bid == _TRAIT else {bid: 1})


def _shortfall(unit: Unit, category: str, stake: dict[str, int]) -> str:
    due = stake.get(category, 0)
    return f"must bid {plural(due, f'{category} trait')}, and has {unit[category]}" if due > unit[category] else ""


def settle(fight: Quantum, mine: Contestant, theirs: Contestant, what: str, retests: bool = True) -> bool:
    """Throws until the loser has no retest left or wants none, and returns whether `mine` won."""
    won = _throw(fight, mine, theirs, what)
    while retests and (kind := _retest(fight, *((theirs, mine) if won else (mine, theirs)))):
        loser, was = (theirs if won else mine).unit, won
        won = _throw(fight, mine, theirs, what)
        if kind == _LAST_RESORT and won == was:
            _lose_quantum(fight, fight[loser])
    return won


def _lose_quantum(fight: Quantum, unit: Unit) -> None:
    fight.change(unit.handle, "quantum", max(unit["quantum"] - 1, 0), "Last Resort")
    fight.corrected(unit)
    for power, level in unit.items("powers").items():
        if level > 1 + fight[unit.handle]["quantum"]:
            fight.emit(e.Reminded(unit.handle, f"cannot use {titled(power)} at level {level} without that Quantum"))


def _throw(fight: Quantum, mine: Contestant, theirs: Contestant, what: str) -> bool:
    name = fight[mine.unit].label
    if mine.loses_ties != theirs.loses_ties:
        wins_ties, reason = theirs.loses_ties, "the Wounded lose ties"
    else:
        wins_ties, reason = mine.traits > theirs.traits, f"{mine.traits} traits against {theirs.traits}"
    details = {"win": "", "lose": "", "tie": f"{name} {'wins' if wins_ties else 'loses'}: {reason}"}
    question = Pick(
        "throw",
        f"{name}'s throw" + (" in the retest" if mine.retests or theirs.retests else ""),
        choices(details | {"random": "the tracker throws"}),
        subject=Subject(mine.unit),
        for_gm=True,
    )
    throw = fight.run.choose(question)
    if throw == "random":
        throw = THROWS[fight.run.roll(Dice("dice", "1 wins, 2 loses, 3 ties", 1, len(THROWS)))[0] - 1]
    won = throw == "win" or (throw == "tie" and wins_ties)
    (first, label), *rest = mine.terms
    why, against = (sum_text(f"{first} {label}", rest), str(theirs.traits)) if throw == "tie" else ("", "")
    outcome = "success" if won else "failure"
    fight.emit(e.Rolled(mine.unit, f"{what} ({throw})", (), mine.traits, outcome, why, against, theirs.unit))
    return won


def _retest(fight: Quantum, loser: Contestant, winner: Contestant) -> str:
    if not loser.unit:
        return ""
    unit = fight[loser.unit]
    listed = tuple(_retests(unit, loser, winner))
    prompt = f"{unit.label} has lost. Is there a retest?"
    kind = _at_most_one(fight, Pick("retest", prompt, listed, optional=True, subject=Subject(unit.handle), for_gm=True))
    if kind:
        loser.retests.append(kind)
        fight.emit(e.Acted(unit.handle, f"retests: {titled(kind)}"))
    if kind == "willpower":
        fight.spend(unit.handle, "willpower", 1, "retest")
    return kind


def _retests(unit: Unit, loser: Contestant, winner: Contestant) -> Iterator[Choice]:
    overbids = loser.may_overbid and loser.traits > 2 * winner.traits
    kinds = {
        "ability": ("", True, ""),
        "power": ("", True, ""),
        "overbid": ("", overbids, "an overbid needs more than twice the other side's traits"),
        "willpower": (
            "1 Willpower",
            loser.may_use_willpower and unit["willpower"] > 0,
            "only a defender with Willpower left retests with it, in a mental or social challenge",
        ),
        _LAST_RESORT: ("losing costs a permanent Quantum", unit["quantum"] > 0, f"{unit.label} has no Quantum to risk"),
    }
    for kind, (detail, allowed, objection) in kinds.items():
        if kind in loser.retests:
            allowed, objection = False, f"{unit.label} has had the {titled(kind)} retest"
        elif _LAST_RESORT in loser.retests:
            allowed, objection = False, "the Last Resort is the final retest"
        yield Choice(kind, titled(kind), detail, warning="" if allowed else objection)


def _at_most_one(fight: Quantum, question: Pick) -> str:
    values = fight.run.pick(question)
    if len(values) > 1:
        raise Refusal(f"{question.key}= takes one answer at a time")
    return values[0] if values else ""
