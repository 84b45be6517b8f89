"""Where `disrupt` was, until its last caller takes it from `durations`."""

from nova_tui.systems.nova.reducers.harm.durations import disrupt

__all__ = ["disrupt"]
