"""An unofficial combat tracker for NOVA.

The public surface is the `nova-tui` program: its commands, flags, JSON and files. Every Python module is
internal and may change in any release.
"""

__version__ = "1.2.0"
