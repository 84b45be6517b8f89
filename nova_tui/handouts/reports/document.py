"""A document of headings, paragraphs, lists and tables, such as a campaign's story. All its text is plain."""

from collections.abc import Sequence
from typing import ClassVar

from attrs import frozen


@frozen
class Heading:
    kind: ClassVar[str] = "heading"
    level: int
    text: str


@frozen
class Phrase:
    """A paragraph, or an item of a list: a `lead` in bold, a `remark` in brackets, and the text. Any may be empty."""

    kind: ClassVar[str] = "phrase"
    #: The text may have line breaks.
    text: str = ""
    lead: str = ""
    remark: str = ""
    #: What stands between the lead, or its remark, and the text.
    separator: str = " "
    #: For an item of a list, the items under it.
    details: Sequence["Phrase"] = ()

    @property
    def lines(self) -> list[str]:
        return [line.strip() for line in self.text.strip().splitlines()]


@frozen
class Bullets:
    kind: ClassVar[str] = "bullets"
    items: Sequence[Phrase]


@frozen
class FigureTable:
    kind: ClassVar[str] = "table"
    columns: Sequence[str]
    #: A name and a figure for each column.
    rows: Sequence[tuple[str, Sequence[int]]]


Block = Heading | Phrase | Bullets | FigureTable
