"""Release 1.1, taken from the git history, as a baseline for the bots."""

import io
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_COMMIT = "d6ff50b"


@contextmanager
def checked_out() -> Iterator[Path | None]:
    """A folder with its code and content. None where there is no git history."""
    command = ["git", "archive", "--format=zip", _COMMIT, "nova_tui", "content"]
    try:
        archive = subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout
    except (OSError, subprocess.CalledProcessError):
        yield None
        return
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        yield Path(folder)


def python(tree: Path, *arguments: str, given: str = "") -> str:
    """Runs this Python on the `nova_tui` of a tree, and returns what it prints."""
    environment = os.environ | {"PYTHONPATH": str(tree)}
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, cwd=tree, env=environment, input=given, capture_output=True, text=True, check=True
    ).stdout
