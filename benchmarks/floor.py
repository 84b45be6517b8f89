"""The least that a Textual app can do: one widget, which counts key presses."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class Floor(App[None]):
    presses = 0

    def compose(self) -> ComposeResult:
        yield Static("Round 0")

    def on_key(self) -> None:
        self.presses += 1
        self.query_one(Static).update(f"Round {self.presses}")


if __name__ == "__main__":
    Floor().run()
