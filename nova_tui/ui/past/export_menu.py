"""The choice of what to export a combat as, wherever that is offered."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.ui.past.prompts import MenuOption, MenuPrompt

_EXPORTS = (("h", "html", "HTML"), ("m", "md", "Markdown"), ("t", "toml", "state as TOML"), ("s", "script", "script"))
_RECAPS = (("p", "html", "players' recap, HTML"), ("r", "md", "players' recap, Markdown"))


def export_menu(what: str, past: CombatHistory, tell: Callable[[str], None]) -> MenuPrompt:
    def export(kind: str, players: bool) -> None:
        from nova_tui.handouts.reports.exporting import export_beside

        tell(f"Wrote {export_beside(past, kind, Path.cwd(), players)}")

    options = [MenuOption(key, label, partial(export, kind, False)) for key, kind, label in _EXPORTS]
    options += (MenuOption(key, label, partial(export, kind, True)) for key, kind, label in _RECAPS)
    return MenuPrompt(f"Export {what} into the current folder as", options, rows=3)
