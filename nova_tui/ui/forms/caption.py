"""Text that may change at every key."""

from textual.content import Content
from textual.widgets import Static


class Caption(Static):
    def show(self, content: Content, shrink: bool = True) -> None:
        """Laying the screen out takes most of a key's time, so it is done only if the text's height changes.

        Without `shrink` it keeps its rows for a shorter text, so that the screen holds still while the GM types.
        """
        shown, width = self.content, self.size.width
        if not (isinstance(shown, Content) and shown.is_same(content)):
            self.update(content, layout=False)
        rows = max(1, content.get_height(self.styles.get_rules(), width)) if width else 0
        if not rows or rows > self.size.height or (shrink and rows < self.size.height):
            self.refresh(layout=True)
