"""Packs entries, with all that they need, into one file for another GM."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nova_tui.core import limits
from nova_tui.core.content import Content, ContentFoundBy, Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.text import quoted, slug
from nova_tui.exchange.bestiary_csv import bestiary_csv
from nova_tui.exchange.importing import ENEMY
from nova_tui.exchange.sources import PACK_HEADING, PACK_REMARK
from nova_tui.storage.content.files import DEFAULT_SYSTEM
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.references import Kinds
from nova_tui.storage.content.writing import is_built_in
from nova_tui.storage.decoding import read_bytes
from nova_tui.storage.output import write_output
from nova_tui.storage.toml.editing import rewritten
from nova_tui.storage.writing import write_atomically


def with_needs(wanted: Sequence[Entry], content: Content, kinds: Kinds) -> list[Entry]:
    """These entries, and then those that reading them reads. Every GM has the built-in ones already."""
    found = list(wanted)

    def find(kind: str, name: str) -> Entry | None:
        if name.lower().endswith(".toml"):
            raise Refusal(f"{quoted(name)} is a path, which another GM will not have; give the {kind}'s name instead")
        if entry := content.find(kind, name):
            found.append(entry)
        return entry

    seen: dict[tuple[str, str], Entry] = {}
    # The list grows as it is gone through.
    for entry in found:
        if (entry.kind, slug(entry.name)) not in seen:
            seen[entry.kind, slug(entry.name)] = entry
            kinds[entry.kind].check(entry, ContentFoundBy(content, find))
    named = {(entry.kind, slug(entry.name)) for entry in wanted}
    return [entry for key, entry in seen.items() if key in named or not is_built_in(entry)]


def whole_kind(content: Content, kind: str) -> list[Entry]:
    """The GM's own entries of a kind, or the built-in ones if the GM has none."""
    entries = list(content.entries(kind))
    if not entries:
        raise Refusal(f"there is no {kind} to pack")
    return [entry for entry in entries if not is_built_in(entry)] or entries


def write_pack(
    path: Path, entries: Sequence[Entry], library: Library, kinds: Kinds, remarks: Sequence[str] = ()
) -> None:
    """Writes a pack, or for a `.csv` name a spreadsheet. Whoever imports a pack is shown the `remarks`."""
    if path.suffix.lower() == ".csv":
        if any(entry.kind != ENEMY for entry in entries):
            raise Refusal("a .csv file holds only enemies; give a name that ends in .toml")
        write_output(path, bestiary_csv(kinds[ENEMY], entries))
        return
    if path.suffix.lower() != ".toml":
        raise Refusal(f"{path}: a pack's name ends in .toml; in .csv for a sheet of enemies; or in .zip for an archive")
    if library.own and path.resolve().is_relative_to(library.own.resolve()):
        raise Refusal(f"{path} is in your content folder, where each entry would then be twice; choose another place")
    text = "".join((PACK_HEADING, *(f"{PACK_REMARK}{line}\n" for line in remarks), pack_text(entries, library.system)))
    check_size(text)
    if _is_pack(path):
        write_atomically(path, text)
    else:
        write_output(path, text)


def _is_pack(path: Path) -> bool:
    """Whether a file is an earlier pack, which may be replaced as any export is, though it looks like content."""
    return path.is_file() and read_bytes(path, limits.SAVE_BYTES).startswith(PACK_HEADING.encode())


def check_size(text: str) -> None:
    if len(text.encode()) > limits.CONTENT_BYTES or text.count("\n") + text.count(",") > limits.CONTENT_PIECES:
        raise Refusal("that is more than one content file can hold; pack it in parts, or as .zip")


def pack_text(entries: Sequence[Entry], system: str) -> str:
    document: dict[str, Any] = {} if system == DEFAULT_SYSTEM else {"system": system}
    for entry in entries:
        table = {key: value for key, value in entry.table.items() if slug(key) != "system"}
        document.setdefault(entry.kind, []).append(table)
    return f"\n{rewritten('', document)}"
