"""`nova-tui export`."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.reports import exporting
from nova_tui.storage.folders import Folders


def export(options: Namespace, folders: Folders) -> int:
    past = CombatHistory.read(folders.save(options.save))
    if options.output in (None, "-"):
        sys.stdout.write(exporting.export(past, options.format or "md"))
    else:
        path = Path(os.path.expanduser(options.output))
        by_suffix = {suffix: kind for kind, (_, suffix) in exporting.FORMATS.items()}
        exporting.export_to(path, past, options.format or by_suffix.get(path.suffix.lower(), "md"))
    return 0
