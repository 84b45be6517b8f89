"""Text that may change at every key."""

from textual.content import Content
from textual.widgets import Static


class Caption(Static):
    def show(self, content: Content) -> None:
        """Laying the screen out takes most of a key's time, so it is done only if the text's height changes."""
        shown, width = self.content, self.size.width
        if not (isinstance(shown, Content) and shown.is_same(content)):
            rules = self.styles.get_rules()
            self.update(content, layout=not width or max(1, content.get_height(rules, width)) != self.size.height)
