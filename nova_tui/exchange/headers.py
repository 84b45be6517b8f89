"""Which field a column's header, a stat block's label or an object's key stands for."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from nova_tui.core.content_kinds import ContentKind, FieldSpec, key_names
from nova_tui.core.errors import Refusal
from nova_tui.core.limits import NAME_LENGTH
from nova_tui.core.questions import NONE
from nova_tui.core.text import slug, unknown
from nova_tui.exchange.attacks import ATTACK_WORD, OTHER_RANGES
from nova_tui.exchange.names import words_of

NAME, HEALTH = "name", "health"
#: The header of whatever has no label in a stat block.
UNLABELLED = "Other lines"
#: More headers: in German, French, Spanish, Italian, Portuguese and Dutch, and the commonest in five more languages.
_TRANSLATIONS = {
    NAME: "nom nombre nome naam gegner ennemi enemigo nemico inimigo monstre monstruo kreatur créature criatura"
    " nazwa имя название 名前 名称 名字 名稱 이름",
    HEALTH: "health-points life-points lebenspunkte trefferpunkte leben gesundheit lp tp pv points-de-vie vie"
    " santé salud vida pg puntos-de-golpe puntos-de-vida pontos-de-vida punti-ferita salute saúde"
    " levenspunten zdrowie здоровье хиты 体力 生命 生命值 체력",
    "harm": "schaden dégâts degats dommages daño danno danni dano schade obrażenia урон ダメージ 伤害 傷害 피해",
    "range": "reichweite portée alcance gittata portata bereik",
    "faction": "fraktion facción fazione facção factie",
    "keywords": "schlüsselwörter mots-clés palabras-clave parole-chiave palavras-chave",
    "elite": "élite",
    "notes": "notizen beschreibung remarques notas descripción descrizione descrição",
}
#: Words that leave a header's meaning as it is, as in `hp_average` and `Adversary Name`.
FIGURE_WORDS = frozenset({"average", "avg", "max", "maximum", "base", "total", "value", "starting", "attack"})
NAME_WORDS = frozenset({"adversary", "foe", "mob", "unit", "character", "entity", "boss", "display", "full"})
_RANKS = ("elite", "boss", "minion", "solo")


class Headers:
    def __init__(self, kind: ContentKind[Any], mapping: Mapping[str, str]) -> None:
        """`mapping` is the GM's own matching, from a header or a column's letter to a field."""
        self.specs = {spec.key: spec for spec in kind.fields}
        translated = {spec.key: words for key, words in _TRANSLATIONS.items() if (spec := kind.field(key))}
        usual = {word: key for key, words in translated.items() for word in words.split()}
        usual |= key_names([spec for spec in kind.fields if spec.type != "tables"])
        self.notes = usual["notes"]
        self.names = usual | {slug(parent_header(spec)): spec.key for spec in kind.fields if spec.type == "tables"}
        self.names[slug(UNLABELLED)] = usual.get("keywords", self.notes)
        self._squashed = {_squashed(name): key for name, key in self.names.items()}
        self.mapping = {header_id(header): self._chosen(field) for header, field in mapping.items()}
        #: The words that can begin a figure in a stat block. Those of a number need no colon.
        self.labels = usual | {name: key for name, key in self.mapping.items() if key in self.specs and len(name) > 1}
        self.numbers = {spec.key for spec in kind.fields if spec.type == "number"}
        #: Words that belong to the figure before them, as Close does in `Harm 2, Close`.
        self.choices = OTHER_RANGES | {option for spec in kind.fields for option in spec.options}
        #: The fields that every entry must have. A system that works Health out from other figures does not need it.
        self.needed = (NAME,) if self.specs[HEALTH].rare else (NAME, HEALTH)
        self.field = lru_cache(maxsize=4096)(self._field)

    def score(self, cells: Sequence[str]) -> int:
        """How many fields these cells would head; 0 unless they are a likely header."""
        keys = set(map(self.field, cells)) - {"", NONE}
        return len(keys) if len(keys) > 1 and keys & {NAME, HEALTH} else 0

    def is_tag(self, text: str) -> bool:
        """Whether a text says what sort of enemy it is: by its rank, or by one of the system's keywords."""
        keywords = self.specs.get("keywords")
        with suppress(Refusal):
            return slug(text) in _RANKS or bool(keywords and keywords.read_item and keywords.read_item(text))
        return False

    def _chosen(self, field: str) -> str:
        key = self.names.get(slug(field), slug(field))
        if key not in (*self.specs, NONE):
            raise unknown("field", field, [*self.specs, NONE])
        return "" if key == self.notes else key

    def _field(self, header: str) -> str:
        """The key of a header's field, or "". `Hit_Points`, `Health (max)`, `Damage 2` and `Keyword` are all known."""
        if len(header) > NAME_LENGTH:
            return ""
        if header_id(header) in self.mapping:
            return self.mapping[header_id(header)]
        bare = re.sub(r"\(.*\)|\[.*\]", " ", header)
        unnumbered = re.sub(r"[0-9]+(?:st|nd|rd|th)?", " ", bare)
        # Each way to shorten the header, with the fields that it may then stand for.
        for text, keys in (
            (header, self.specs),
            (bare, self.specs),
            ("".join(word for word in words_of(bare) if word not in FIGURE_WORDS), (HEALTH, "harm", "range")),
            ("".join(word for word in words_of(bare) if word not in NAME_WORDS), (NAME,)),
            # `Enemy 2` is a name in a cell, and `HP 3` a figure in a stat block.
            (unnumbered, self.specs.keys() - {NAME, HEALTH}),
            (ATTACK_WORD.sub(" ", unnumbered), ("harm", "range")),
        ):
            if (key := self.names.get(slug(text)) or self._squashed.get(_squashed(text), "")) in keys:
                return key
        return ""


def parent_header(nested: FieldSpec) -> str:
    """The header of the column in which a nested table's row names the entry that it belongs to."""
    return f"{nested.noun or nested.label} of"


def header_id(header: str) -> str:
    return slug(header) or header.strip() or "\0"


def _squashed(name: str) -> str:
    return slug(name).replace("-", "").removesuffix("s")
