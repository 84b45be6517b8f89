"""What was typed into a form and not yet saved, kept on disk so that a closed terminal does not lose it."""

import json
import time
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from attrs import frozen

from nova_tui.core.content import Table
from nova_tui.storage.folders import Folders
from nova_tui.storage.writing import write_atomically

KEPT_DAYS = 30


@frozen
class FormDraft:
    path: Path
    #: An id that tells the draft's form from every other form.
    form: str
    #: What the GM would call the draft.
    title: str
    values: Table


class Drafts:
    """One file for each draft, in a hidden folder among the saves, since a content folder is often shared or in git."""

    def __init__(self, folders: Folders) -> None:
        self._folder = folders.saves / ".drafts"
        self._content = str(folders.content.absolute())

    def all(self) -> list[FormDraft]:
        """The drafts made with this content folder, the latest first.

        Old drafts are deleted, and damaged ones skipped.
        """
        found: list[tuple[float, FormDraft]] = []
        for path in self._folder.glob("*.json"):
            with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
                changed = path.stat().st_mtime
                if time.time() - changed > KEPT_DAYS * 24 * 60 * 60:
                    path.unlink()
                    continue
                data = json.loads(path.read_bytes())
                if data["content"] == self._content:
                    found.append(
                        (changed, FormDraft(path, str(data["form"]), str(data["title"]), dict(data["values"])))
                    )
        return [draft for _, draft in sorted(found, key=lambda pair: pair[0], reverse=True)]

    def latest(self, form: str) -> FormDraft | None:
        return next((draft for draft in self.all() if draft.form == form), None)

    def new_path(self) -> Path:
        return self._folder / f"{uuid4().hex}.json"

    def keep(self, draft: FormDraft) -> None:
        """Writes a draft. Raises Refusal."""
        data = {"content": self._content, "form": draft.form, "title": draft.title, "values": dict(draft.values)}
        # TOML has dates, which JSON lacks. A form shows one as text anyway.
        write_atomically(draft.path, json.dumps(data, default=str))

    def discard(self, draft: FormDraft) -> None:
        with suppress(OSError):
            draft.path.unlink()
