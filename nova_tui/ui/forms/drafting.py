"""Keeps what is typed into one form on disk, until the form is saved or its changes are discarded."""

from nova_tui.core.content import Table
from nova_tui.core.errors import Refusal
from nova_tui.storage.drafts import Drafts, FormDraft


class DraftKeeper:
    def __init__(self, drafts: Drafts, form: str) -> None:
        self._drafts, self._form = drafts, form
        self._draft: FormDraft | None = None
        self._finished = False
        #: Why the last change could not be kept, if it could not.
        self.fault = ""

    def resume(self) -> Table:
        """What was typed into this form when it was last cut short, if it was."""
        self._draft = self._drafts.latest(self._form)
        return self._draft.values if self._draft else {}

    def keep(self, title: str, values: Table) -> None:
        if not values:
            self._discard()
        elif not self._finished and not (self._draft and self._draft.values == values):
            draft = FormDraft(self._draft.path if self._draft else self._drafts.new_path(), self._form, title, values)
            try:
                self._drafts.keep(draft)
                self._draft, self.fault = draft, ""
            except Refusal as refusal:
                self.fault = str(refusal)

    def finish(self) -> None:
        self._finished = True
        self._discard()

    def _discard(self) -> None:
        if self._draft:
            self._drafts.discard(self._draft)
        self._draft = None
