"""The old name of `room_screen`."""

from nova_tui.web.room_screen import replay_view as replay_stage

__all__ = ["replay_stage"]
