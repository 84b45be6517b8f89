"""Keeps what is typed into one form on disk, until the form is saved or its changes are discarded."""

from concurrent.futures import Future, ThreadPoolExecutor

from nova_tui.core.content import Table
from nova_tui.core.errors import Refusal
from nova_tui.storage.drafts import Drafts, FormDraft

#: Waiting for the disk takes longer than all the rest of a key. One thread does it, so writes stay in order.
_WRITER = ThreadPoolExecutor(1, "drafts")


class DraftKeeper:
    def __init__(self, drafts: Drafts, form: str) -> None:
        self._drafts, self._form = drafts, form
        self._draft: FormDraft | None = None
        self._writing: Future[None] | None = None
        self._finished = False
        #: Why the last change could not be kept, if it could not.
        self.fault = ""

    def resume(self) -> Table:
        """What was typed into this form when it was last cut short, if it was."""
        self._draft = self._drafts.latest(self._form)
        return self._draft.values if self._draft else {}

    def keep(self, title: str, values: Table) -> None:
        """Writes the draft.

        It waits for the first write, and any after a fault, so that the form can report a failure.
        """
        if not values:
            self._discard()
        elif not self._finished and (self.fault or not (self._draft and self._draft.values == values)):
            must_wait = self._writing is None or bool(self.fault)
            if self._writing:
                self._writing.cancel()
            path = self._draft.path if self._draft else self._drafts.new_path()
            self._draft = FormDraft(path, self._form, title, values)
            self._writing = _WRITER.submit(self._write, self._draft)
            if must_wait:
                self.wait()

    def wait(self) -> None:
        """Returns once the last change is on disk, or `fault` says why not."""
        if self._writing:
            self._writing.result()

    def finish(self) -> None:
        self._finished = True
        self._discard()

    def _write(self, draft: FormDraft) -> None:
        try:
            self._drafts.keep(draft)
            self.fault = ""
        except Refusal as refusal:
            self.fault = str(refusal)

    def _discard(self) -> None:
        self.wait()
        if self._draft:
            self._drafts.discard(self._draft)
        self._draft = None
