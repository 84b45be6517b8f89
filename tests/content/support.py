"""Reads content as the tracker does, whatever its kind."""

from functools import partial
from pathlib import Path

from nova_tui.campaign import model as campaigns
from nova_tui.cli.main import main
from nova_tui.core.content import ContentLookup
from nova_tui.storage.content.files import read_content_file
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep import builds, classes, encounters, enemies, mods

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures" / "content"
FORMATS = ("enemies", "classes", "squads", "encounters", "campaigns")


def fixture(name):
    return (FIXTURES / (name if "." in name else f"{name}.toml")).read_text(encoding="utf-8")


def written(folder, data, name="typed.toml"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def loaded(path):
    """The typed value of each entry of a file that has no fault."""
    file, library = read_content_file(path), Library("nova")
    assert not file.faults
    for _, entry in file.entries:
        library.define(entry)
    return [value(entry, library) for _, entry in file.entries]


def value(entry, library):
    lookup = ContentLookup(library)
    readers = {
        "enemy": enemies.read_enemy,
        "spark": builds.read_build,
        "mod": mods.read_shared_mod,
        "class": partial(classes.read_class, lookup),
        "squad": partial(builds.read_squad, lookup),
        "encounter": partial(encounters.read_encounter, lookup),
        "campaign": partial(campaigns.read_campaign, lookup),
    }
    return entry.read(readers[entry.kind])


def check(capsys, *paths):
    """The faults that `nova-tui check` prints. Its exit status must agree."""
    status = main(["check", *map(str, paths)])
    faults = capsys.readouterr().err.splitlines()
    assert status == bool(faults)
    return faults
