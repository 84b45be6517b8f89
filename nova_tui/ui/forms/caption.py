"""Text that may change at every key."""

from textual.content import Content
from textual.widgets import Static


class Caption(Static):
    def show(self, content: Content, shrink: bool = True) -> None:
        """Shows new text, laying the screen out only if its height changes, since that takes most of a key's time.

        Without `shrink` a shorter text keeps the rows, so that the screen holds still while the GM types.
        """
        shown, width = self.content, self.size.width
        if not (isinstance(shown, Content) and shown.is_same(content)):
            self.update(content, layout=False)
        rows = max(1, content.get_height(self.styles.get_rules(), width)) if width else 0
        if not rows or rows > self.size.height or (shrink and rows < self.size.height):
            self.refresh(layout=True)
