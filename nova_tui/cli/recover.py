"""`nova-tui recover`: copies the good lines of a damaged save to a new save."""

from argparse import Namespace

from nova_tui.combat import copying
from nova_tui.core.text import clean, plural
from nova_tui.storage.folders import Folders


def recover(options: Namespace, folders: Folders) -> int:
    source = folders.save(options.save)
    target = folders.save(options.output) if options.output else folders.new_save(f"{source.stem}-recovered")
    past, lost = copying.recover(source, target)
    left = f"{plural(lost, 'line')} from the damage on could not be used" if lost else "no line was lost"
    print(clean(f"Recovered {plural(len(past), 'step')} into {target}; {left}. {source} has not been changed."))
    return 0
