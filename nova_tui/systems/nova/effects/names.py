"""The counters and tags that lines name. The parser takes any word for one, so a misspelt word is caught here."""

from collections.abc import Iterable, Iterator

from nova_tui.core.errors import Malformed
from nova_tui.core.immutable import immutable
from nova_tui.core.text import nearest, quoted, unknown
from nova_tui.systems.nova.blocks import ATTRIBUTES
from nova_tui.systems.nova.conditions import KNOWN
from nova_tui.systems.nova.effects.model import ELSE, Effect
from nova_tui.systems.nova.effects.parser import AIM_WORDS
from nova_tui.systems.nova.effects.words import ALL, PROVISOS


@immutable
class Names:
    """What the lines of one class or one enemy may name."""

    counters: frozenset[str] = frozenset()
    tags: frozenset[str] = frozenset()
    #: A Spark's lines may also use its Attributes and its Fuel.
    spark: bool = False

    @property
    def terms(self) -> tuple[str, ...]:
        return (*((*ATTRIBUTES, "fuel") if self.spark else ()), *sorted(self.counters))

    @property
    def conditions(self) -> tuple[str, ...]:
        return (*KNOWN, *sorted(self.tags))

    def adding(self, effects: Iterable[Effect]) -> "Names":
        """These names, plus the counters that the effects gain and the tags that they give."""
        effects = list(effects)
        counters = {effect.detail for effect in effects if effect.kind == "gain"}
        tags = {effect.detail for effect in effects if effect.kind == "tag"}
        return Names(self.counters | counters, self.tags | tags, self.spark)

    def knows_all_of(self, effect: Effect) -> bool:
        return not (self._strange_terms(effect) or self.strange_tags(effect))

    def check(self, effect: Effect) -> None:
        """Refuses an unknown counter, and a tag that is nearly a word. Any other tag may be one that the GM gives."""
        for term in self._strange_terms(effect):
            if effect.kind == "spend" and term == effect.detail and not nearest(term, self.counters):
                raise Malformed(f"{quoted(str(effect))}: no line gains {quoted(term)}; add one such as 'Gain 1 {term}'")
            if term in (*ATTRIBUTES, "fuel"):
                raise Malformed(f"{quoted(str(effect))}: only a Spark has {term.title()}")
            raise Malformed(f"{quoted(str(effect))}: {unknown('number', term, self.terms)}")
        for tag in self.strange_tags(effect):
            if meant := likely_meant(tag, (*AIM_WORDS, *PROVISOS, *self.conditions, *self.counters)):
                raise Malformed(f"{quoted(str(effect))}: unknown word {quoted(tag)}; did you mean {meant}?")

    def strange_tags(self, effect: Effect) -> list[str]:
        tags = [whom.tag for whom in (effect.to, effect.per) if whom and whom.tag]
        if effect.proviso and effect.proviso != ELSE and not effect.proviso.least:
            tags += {effect.proviso.name} - {*PROVISOS, *self.terms}
        return [tag for tag in tags if tag not in self.conditions]

    def _strange_terms(self, effect: Effect) -> list[str]:
        return [
            term for term in _terms(effect) if term and term != ALL and not term.isdecimal() and term not in self.terms
        ]


def likely_meant(word: str, known: Iterable[str]) -> str:
    """The known word that `word` nearly spells, or whose letters it has in another order; or ""."""
    names = [name for name in known if abs(len(name) - len(word)) < 3]
    scrambled = [name for name in names if sorted(name) == sorted(word)]
    return next(iter(scrambled or nearest(word, names, 0.75)), "")


def _terms(effect: Effect) -> Iterator[str]:
    for formula in (effect.formula, effect.otherwise, effect.times, effect.to.count if effect.to else ""):
        yield from formula.split("+")
    if effect.kind == "spend":
        yield effect.detail
    if effect.proviso and effect.proviso.least:
        yield effect.proviso.name
