"""What can be made of an entry for someone else, and the two dialogs that lead to its file."""

import os
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from attrs import frozen

from nova_tui.core.content import Entry
from nova_tui.core.text import slug
from nova_tui.exchange.packing import with_needs, write_pack
from nova_tui.handouts.printouts import ENCOUNTER
from nova_tui.ui.forms import text
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.forms.file_dialog import FileDialog
from nova_tui.ui.forms.screen import PrepScreen


@frozen
class HandOut:
    label: str
    about: str
    #: The name that is offered for the file.
    stem: str
    suffix: str
    #: Writes the file, and may return remarks on what the file lacks. It may raise Refusal.
    write: Callable[[Path], Sequence[str] | None]


def pack_of(
    screen: PrepScreen[Any], label: str, name: str, entries: Sequence[Entry], as_csv: bool = False, lacks: str = ""
) -> HandOut:
    def write(path: Path) -> Sequence[str]:
        if path.suffix.lower() == ".zip":
            return archive_of(screen, label, name, entries).write(path) or ()
        remarks = [lacks] if lacks else []
        write_pack(path, with_needs(entries, screen.library, screen.kinds), screen.library, screen.kinds, remarks)
        return remarks

    if as_csv:
        return HandOut(label, "A CSV file that imports back the same", slug(name), ".csv", write)
    about = "One text file, with none of its saves" if lacks else "For another GM, with all that it needs"
    return HandOut(label, about, slug(name), ".toml", write)


def archive_of(screen: PrepScreen[Any], label: str, name: str, entries: Sequence[Entry] = ()) -> HandOut:
    """The hand-out that packs these entries in an archive; or with no entries, all that the GM has."""

    def write(path: Path) -> Sequence[str]:
        from nova_tui.archives.packing import pack_everything, pack_whole

        folders, library = screen.tracker.folders, screen.library
        library.refresh()
        # A campaign's entry for a pack has no fights, so it is read again as it is stored.
        stored = [screen.lookup.entry(e.kind, slug(e.name)) if e.kind == "campaign" else e for e in entries]
        packing = pack_whole(folders, library, stored) if entries else pack_everything(folders)
        packing.write(path)
        return packing.remarks

    about = "With its saves and homebrew, as .zip" if entries else "All your content and saves, as .zip"
    return HandOut(label, about, slug(name), ".zip", write)


def everything_of(screen: PrepScreen[Any]) -> HandOut:
    return archive_of(screen, "Pack everything", f"nova-tui {date.today()}")


def sheet_of(screen: PrepScreen[Any], label: str, entry: Entry) -> HandOut:
    def write(path: Path) -> None:
        from nova_tui.handouts.pages import write_sheet

        write_sheet(path, screen.library, entry)

    about = "Your run sheet" if entry.kind == ENCOUNTER else "A page each" if entry.kind == "squad" else "One page"
    return HandOut(label, f"{about}, to print from a browser", slug(entry.name), ".html", write)


def offer(screen: PrepScreen[Any], hand_outs: Sequence[HandOut]) -> None:
    items = [Item(hand_out, hand_out.label, hand_out.about) for hand_out in hand_outs]
    screen.open(Dialog("Hand out", items), partial(_ask_for_file, screen))


def _ask_for_file(screen: PrepScreen[Any], hand_out: HandOut) -> None:
    def write(path: Path) -> None:
        path = path if path.suffix else Path(f"{path}{hand_out.suffix}")
        remarks = map(text.warning, hand_out.write(path) or ())
        screen.tell(text.lines([text.good(f"✓ Written to {os.path.abspath(path)}"), *remarks]))

    dialog = FileDialog(hand_out.label, [hand_out.suffix], suggested=hand_out.stem + hand_out.suffix)
    screen.open(dialog, lambda path: screen.attempt(partial(write, path)))
