"""How long a campaign of 50 missions, 200 saves and 2,000 notes takes to open, against a new one."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.probe import Probe
from benchmarks.table import PROGRAM, Row, own_folders, print_rows
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.model import campaign_table
from nova_tui.storage.folders import Folders
from nova_tui.storage.toml.editing import rewritten

MISSIONS, SAVES_EACH, NOTES_EACH = 50, 4, 40
LAUNCHES = 7
_NOTE = "Note {}: the priest says that the key is under the altar, but nobody believes him."
_FIGHT = "add 12 Hound near health=99\nstart\n" + "harm h1 1\nheal h1 1\n" * 95 + "finish !\n"


def measures() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        commands = {size: _program(Path(folder, size)) for size in ("new", "large")}
        _run(commands["new"], "new", "first-light")
        write_large(Path(folder, "large"))
        times: dict[str, list[float]] = {size: [] for size in commands}
        # Taken in turns, so that a busy moment slows both. The first of each only warms the caches.
        for _ in range(LAUNCHES + 1):
            for size, command in commands.items():
                with Probe(command, ready="Resume") as probe:
                    times[size].append(probe.launch_ms + probe.press_until("\r", "Squad"))
        new, large = (median(times[size][1:]) for size in commands)
        yield Row("Launch and open a campaign, new", new, " ms")
        yield Row("Launch and open a campaign, large", large / new, "x", 2, f"{large:.0f} ms")
        with Probe(commands["large"], ready="Resume") as probe:
            probe.press_until("\r", "Squad")
            yield Row("Open its journal", probe.press_until("J", "Write a note"), " ms")
            probe.press_until("N", "Shared")
            probe.press("Written\r")
            yield Row("Save a note in it", probe.press_until("\r", "Write a note"), " ms")


def write_large(folder: Path) -> None:
    """One mission is played, with fights of 200 steps, and the others are copies of it."""
    command, folders = _program(folder), Folders(folder / "saves", folder / "content")
    for words in (("new", "first-light"), ("mission", "Relay", "--seed", "1"), ("deploy", "!")):
        _run(command, *words)
    for number in range(1, SAVES_EACH + 1):
        _run(command, "fight")
        play = [*command, "run", "-", "--save", f"long-1-{number}", "--seed", "1"]
        subprocess.run(play, input=_FIGHT, text=True, check=True, stdout=subprocess.DEVNULL)
    _run(command, "debrief", "success")
    _run(command, "close", "!")
    table = campaign_table(CampaignFile(folders, "long").read())
    played = table["mission"].pop()
    for mission in range(1, MISSIONS + 1):
        saves = [{**fight, "save": f"long-{mission}-{n}"} for n, fight in enumerate(played["fight"], 1)]
        for old, new in zip(played["fight"], saves, strict=True) if mission > 1 else ():
            shutil.copy(folders.save(old["save"]), folders.save(new["save"]))
        moment = {"date": "2025-05-01", "phase": "deployment"}
        notes = [
            {"text": _NOTE.format(mission * NOTES_EACH + n), "secret": n % 3 == 0, **moment, "after-fight": n % 5}
            for n in range(NOTES_EACH)
        ]
        table["mission"].append({**played, "name": f"Relay {mission}", "fight": saves, "journal": notes})
    (folders.content / "campaigns" / "long.toml").write_text(rewritten("", {"campaign": [table]}), encoding="utf-8")


def _program(folder: Path) -> list[str]:
    return [PROGRAM, "--saves", str(folder / "saves"), "--content", str(folder / "content")]


def _run(command: list[str], *words: str) -> None:
    subprocess.run([*command, "campaign", "Long", *words], check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    with own_folders():
        print_rows(measures())
