"""Finds the tables on a worksheet, and matches their columns to a content kind's fields."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

from nova_tui.core.content_kinds import ContentKind, FieldSpec, key_names
from nova_tui.core.limits import NAME_LENGTH
from nova_tui.core.questions import NONE
from nova_tui.core.text import is_number, quoted, slug, unknown
from nova_tui.exchange.attacks import OTHER_RANGES
from nova_tui.exchange.cells import after_label, is_total, is_unticked
from nova_tui.exchange.formats.grid import UNLABELLED, Grid, GridRow, Labels, column_letter
from nova_tui.exchange.formats.names import OTHER_HEADERS, are_names, suggests_names, words_of

NAME, HEALTH = "name", "health"
#: Headers in German, French, Spanish, Italian, Portuguese and Dutch, and the commonest in five more languages.
_TRANSLATIONS = {
    NAME: "nom nombre nome naam gegner ennemi enemigo nemico inimigo monstre monstruo kreatur créature criatura"
    " nazwa имя название 名前 名称 名字 名稱 이름",
    HEALTH: "lebenspunkte trefferpunkte leben gesundheit lp tp pv points-de-vie vie santé salud vida pg"
    " puntos-de-golpe puntos-de-vida pontos-de-vida punti-ferita salute saúde levenspunten"
    " zdrowie здоровье хиты 体力 生命 生命值 체력",
    "harm": "schaden dégâts degats dommages daño danno danni dano schade obrażenia урон ダメージ 伤害 傷害 피해",
    "range": "reichweite portée alcance gittata portata bereik",
    "faction": "fraktion facción fazione facção factie",
    "keywords": "schlüsselwörter mots-clés palabras-clave parole-chiave palavras-chave",
    "elite": "élite",
    "notes": "notizen beschreibung remarques notas descripción descrizione descrição",
}
#: Words that tell one attack's columns from another's, as in `Melee Damage`, with the range that each stands for.
_ATTACK_RANGES = {"melee": "close", "ranged": "near", "close": "close", "near": "near", "far": "far"}
_ATTACK_WORD = re.compile(rf"(?i)(?<![a-z])(?:{'|'.join(_ATTACK_RANGES)}|primary|secondary)(?![a-z])")
#: Words that leave a header's meaning as it is, as in `hp_average` and `Adversary Name`.
_FIGURE_WORDS = frozenset({"average", "avg", "max", "maximum", "base", "total", "value", "starting", "attack"})
_NAME_WORDS = frozenset({"adversary", "foe", "mob", "unit", "character", "entity", "boss", "display", "full"})
#: How far down a worksheet to look for a header that names no known field.
_FIRST_ROWS = 30


class ImportColumn(NamedTuple):
    place: int
    header: str
    #: The field that the column fills. "" sends the column to the notes, and `none` leaves it out.
    key: str

    @property
    def letter(self) -> str:
        return column_letter(self.place)

    @property
    def title(self) -> str:
        return self.header or f"Column {self.letter}"

    @property
    def attack(self) -> str:
        """Which attack the column is of: the 2 of `Damage 2` and `Range 2`, or the `melee` of `Melee Damage`."""
        return "".join((*re.findall("[0-9]+", self.header), *_ATTACK_WORD.findall(self.header.lower())))

    @property
    def implied_range(self) -> str:
        return _ATTACK_RANGES.get(self.attack, "")


class SourceTable(NamedTuple):
    grid: Grid
    columns: list[ImportColumn]
    rows: list[GridRow]
    #: The titles and remarks above and below the table.
    passed_over: list[GridRow]

    def column(self, key: str) -> ImportColumn | None:
        return next((column for column in self.columns if column.key == key), None)

    def place(self, row: GridRow, column: ImportColumn | None = None) -> str:
        parts = [f"sheet {quoted(self.grid.name)}"] if self.grid.name else []
        parts.append(f"{self.grid.unit} {row.number}")
        if column and self.grid.unit == "row":
            parts.append(f"column {column.letter} ({column.header})" if column.header else f"column {column.letter}")
        elif column:
            parts.append(column.title)
        return ", ".join(parts)


def parent_header(nested: FieldSpec) -> str:
    """The header of the column in which a nested table's row names the entry that it belongs to."""
    return f"{nested.noun or nested.label} of"


class Matcher:
    def __init__(self, kind: ContentKind[Any], mapping: Mapping[str, str]) -> None:
        """`mapping` is the GM's own matching, from a header or a column's letter to a field."""
        self._kind = kind
        self.specs = {spec.key: spec for spec in kind.fields}
        plain = [spec for spec in kind.fields if spec.type != "tables"]
        self._names = {
            word: spec.key
            for key, words in _TRANSLATIONS.items()
            if (spec := kind.field(key))
            for word in words.split()
        }
        self._names |= key_names(plain)
        self._names |= {slug(parent_header(spec)): spec.key for spec in kind.fields if spec.type == "tables"}
        self._squashed = {_squash(name): key for name, key in self._names.items()}
        self.notes = self._names["notes"]
        self._names[slug(UNLABELLED)] = "keywords" if "keywords" in self.specs else self.notes
        #: The fields that every entry must have. A system that works Health out from other figures does not need it.
        self.needed = (NAME,) if self.specs[HEALTH].rare else (NAME, HEALTH)
        self.mapping = {_header_id(header): self._field(field) for header, field in mapping.items()}
        self._usual = lru_cache(maxsize=4096)(self._usual_key)

    def score(self, cells: Sequence[str]) -> int:
        """How many fields these cells would head; 0 unless they are a likely header."""
        keys = {self._key(place, cell, by_letter=False) for place, cell in enumerate(cells)} - {"", NONE}
        return len(keys) if len(keys) > 1 and keys & {NAME, HEALTH} else 0

    def labels(self) -> Labels:
        titles = {key: spec.label for key, spec in self.specs.items()}
        columns = {name: titles[key] for name, key in self._names.items() if self.specs[key].type != "tables"}
        columns |= {name: titles[key] for name, key in self.mapping.items() if key in titles and len(name) > 1}
        numbers = frozenset(spec.label for spec in self.specs.values() if spec.type == "number")
        choices = frozenset(option for spec in self.specs.values() for option in spec.options)
        keywords = titles.get("keywords", titles[self.notes])

        def column_of(header: str) -> str:
            return titles.get(self._key(0, header, by_letter=False), "")

        return Labels(columns, column_of, numbers, choices | OTHER_RANGES, titles[NAME], titles[HEALTH], keywords)

    def tables(self, grid: Grid) -> list[SourceTable]:
        """The tables on a worksheet, which may hold several, one below another, each with its own order of columns."""
        if grid.labelled:
            header, *rows = grid.rows
            return [SourceTable(grid, self._columns(header, rows), rows, list(grid.outside))] if rows else []
        # A spreadsheet fills a column of tick boxes to the very bottom, which makes rows that say nothing.
        rows = [row for row in grid.rows if not all(map(is_unticked, filter(None, row.cells)))]
        rows = self._with_headers_joined(rows)
        heads = [index for index, row in enumerate(rows) if self._is_header(row.cells)] or self._likeliest(rows)
        if len(heads) == 1 and self._is_data(rows[heads[0]].cells):
            # Rows that were copied without their header get an empty one, and their columns go by letter.
            heads = [next(index for index, row in enumerate(rows) if sum(map(bool, row.cells)) > 1)]
            rows.insert(heads[0], GridRow(0, []))
        tables: list[SourceTable] = []
        for head, end in zip(heads, [*heads[1:], len(rows)], strict=False):
            body, above = rows[head + 1 : end], [] if tables else rows[:head]
            kept = _without_remarks(body, before_header=end < len(rows))
            if kept:
                tables.append(SourceTable(grid, self._columns(rows[head], kept), kept, above + body[len(kept) :]))
        return tables

    def check_mapping(self, tables: Sequence[SourceTable]) -> None:
        columns = [column for table in tables for column in table.columns]
        known = {name for column in columns for name in (_header_id(column.header), column.letter.lower())}
        labelled = any(table.grid.labelled and table.grid.unit == "line" for table in tables)
        for name in self.mapping:
            if name not in known and not labelled:
                raise unknown("column", name, (slug(column.header) for column in columns if column.header))

    def is_named(self, column: ImportColumn) -> bool:
        """Whether a column's header, or the GM, says that it holds the names."""
        return self._key(column.place, column.header) == NAME or suggests_names(column.header)

    def _field(self, name: str) -> str:
        if slug(name) == NONE:
            return NONE
        key = self._names.get(slug(name)) or slug(name)
        if key not in self.specs:
            raise unknown("field", name, [*self.specs, NONE])
        return "" if key == self.notes else key

    def _with_headers_joined(self, rows: list[GridRow]) -> list[GridRow]:
        """Joins headers that take two rows, as with `Name` above, and `Damage` and `Range` below an `Attack`."""
        joined: list[GridRow] = []
        for row in rows:
            if joined and joined[-1].number + 1 == row.number and self._continues_header(joined[-1].cells, row.cells):
                pairs = enumerate(zip_longest(joined.pop().cells, row.cells, fillvalue=""))
                row = GridRow(row.number, [self._joined_title(place, *pair) for place, pair in pairs])
            joined.append(row)
        return joined

    def _continues_header(self, upper: Sequence[str], lower: Sequence[str]) -> bool:
        if _has_number(lower) or _has_number(upper):
            return False
        pairs = enumerate(zip_longest(upper, lower, fillvalue=""))
        one_name = any(
            below in ("", above) and self._key(place, above, False) == NAME for place, (above, below) in pairs
        )
        return one_name and any(self._key(place, cell, by_letter=False) for place, cell in enumerate(lower))

    def _joined_title(self, place: int, upper: str, lower: str) -> str:
        only_upper_is_known = self._key(place, upper, False) and not self._key(place, lower, False)
        return upper if only_upper_is_known or not lower else lower

    def _is_data(self, cells: Sequence[str]) -> bool:
        mapped = any(_header_id(cell) in self.mapping for cell in cells if len(cell) > 1)
        return _has_number(cells) and not mapped and not self.score(cells) and self._usual(cells[0]) != NAME

    def _is_header(self, cells: Sequence[str]) -> bool:
        if _has_number(cells):
            return False
        return {NAME, HEALTH} <= {self._key(place, cell, by_letter=False) for place, cell in enumerate(cells)}

    def _likeliest(self, rows: list[GridRow]) -> list[int]:
        def merit(index: int) -> tuple[int, int]:
            words = sum(0 < len(cell) < 40 and not cell[0].isdigit() for cell in rows[index].cells)
            words -= sum(map(is_number, rows[index].cells))
            return self.score(rows[index].cells), words

        candidates = [index for index, row in enumerate(rows[:_FIRST_ROWS]) if sum(map(bool, row.cells)) > 1]
        return [max(candidates, key=merit)] if candidates else []

    def _columns(self, header: GridRow, rows: list[GridRow]) -> list[ImportColumn]:
        used = {place for row in (header, *rows) for place, cell in enumerate(row.cells) if cell}
        titles = {place: " ".join(cell.split()) for place, cell in enumerate(header.cells)}
        columns = [
            ImportColumn(place, title := titles.get(place, ""), self._key(place, title)) for place in sorted(used)
        ]
        columns = [column if self._keeps(column, columns) else column._replace(key="") for column in columns]
        unmatched = {
            column: [row.cells[column.place] for row in rows if row.cells[column.place : column.place + 1] > [""]]
            for column in columns
            if not column.key and not self._is_mapped(column)
        }
        found: dict[ImportColumn, str] = {}
        for key in {HEALTH, "harm"} & self.specs.keys() - {column.key for column in columns}:
            # Every cell may carry the label that the header lacks.
            spec = self.specs[key]
            labelled = (
                column
                for column, cells in unmatched.items()
                if all(after_label(spec, cell.partition("\n")[0]) for cell in cells)
            )
            found |= {column: key for column in labelled if unmatched[column] and key not in found.values()}
        if not any(column.key == NAME for column in columns):
            found |= dict.fromkeys(_name_column({c: cells for c, cells in unmatched.items() if c not in found}), NAME)
        return [column._replace(key=found.get(column, column.key)) for column in columns]

    def _keeps(self, column: ImportColumn, columns: list[ImportColumn]) -> bool:
        """Whether a column keeps its field. Of rivals for a single value, the GM's choice or the plainest name wins."""
        spec = self.specs.get(column.key)
        if spec is None or spec.type in ("list", "references") or column.key == self.notes:
            return True
        rivals = [other for other in columns if other.key == column.key]
        if column.key in ("harm", "range") and "attacks" in self.specs:
            rivals = [other for other in rivals if other.attack == column.attack]
        best = max(rivals, key=lambda other: (self._is_mapped(other), self._plainness(other)))
        return best is column

    def _plainness(self, column: ImportColumn) -> tuple[bool, bool]:
        padded = slug(column.header) not in self._names and (_FIGURE_WORDS | _NAME_WORDS) & {*words_of(column.header)}
        return slug(column.header) == column.key, not padded

    def _is_mapped(self, column: ImportColumn) -> bool:
        return _header_id(column.header) in self.mapping or column.letter.lower() in self.mapping

    def _key(self, place: int, header: str, by_letter: bool = True) -> str:
        if len(header) > NAME_LENGTH:
            return ""
        if self.mapping:
            for name in (_header_id(header), column_letter(place).lower() if by_letter else ""):
                if name in self.mapping:
                    return self.mapping[name]
        return self._usual(header)

    def _usual_key(self, header: str) -> str:
        """The field that a header usually means.

        `Hit_Points`, `Health (max)`, `Damage 2` and `Keyword` are all known.
        """
        bare = re.sub(r"\(.*\)|\[.*\]", " ", header)
        unnumbered = re.sub(r"[0-9]+(?:st|nd|rd|th)?", " ", bare)
        for text in (header, bare):
            if key := self._names.get(slug(text)) or self._squashed.get(_squash(text)):
                return key
        for padding, keys in ((_FIGURE_WORDS, (HEALTH, "harm", "range")), (_NAME_WORDS, (NAME,))):
            core = "".join(word for word in words_of(bare) if word not in padding)
            if (key := self._squashed.get(_squash(core), "")) in keys:
                return key
        key = self._squashed.get(_squash(unnumbered), "")
        if not key and (part := self._squashed.get(_squash(_ATTACK_WORD.sub(" ", unnumbered)))) in ("harm", "range"):
            return str(part)
        # `Enemy 2` is a name in a cell, and `HP 3` a figure in a stat block.
        return "" if key in (NAME, HEALTH) else key


def _name_column(unmatched: Mapping[ImportColumn, list[str]]) -> list[ImportColumn]:
    """The column of names, if there is evidence for one: its header, or being the first column of distinct words."""
    distinct = [column for column, cells in unmatched.items() if are_names(cells)]
    first = next((column for column, cells in unmatched.items() if not all(map(is_number, cells))), None)
    found = [column for column in distinct if suggests_names(column.header)]
    if first and first in distinct and not (distinct[1:] and OTHER_HEADERS.fullmatch(slug(first.header))):
        found.append(first)
    # A Title may be an epithet, so it comes last.
    return sorted(found, key=lambda column: slug(column.header) == "title")[:1]


def _has_number(cells: Sequence[str]) -> bool:
    return any(cell[:1].isdigit() and is_number(cell) for cell in cells)


def _header_id(header: str) -> str:
    return slug(header) or header.strip() or "\0"


def _squash(name: str) -> str:
    return slug(name).replace("-", "").removesuffix("s")


def _without_remarks(rows: list[GridRow], before_header: bool) -> list[GridRow]:
    """A table without its last rows if they are a sum, or single cells that stand apart as a remark or a title."""
    while len(rows) > 1 and is_total(next(filter(None, rows[-1].cells))):
        rows = rows[:-1]
    end = len(rows)
    while end and sum(map(bool, rows[end - 1].cells)) == 1:
        end -= 1
    for index in range(max(end, 1), len(rows)):
        if before_header or (rows[index].number > rows[index - 1].number + 1 and rows[index].number):
            return rows[:index]
    return rows
