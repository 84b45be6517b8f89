import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from nova_tui import systems

ROOT = Path(__file__).parent.parent


def test_a_wheel_plays_the_demo_and_the_example_outside_the_checkout(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(site := tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": str(site), "PYTHONUTF8": "1"}

    def python(*arguments, text=""):
        command = [sys.executable, *arguments]
        done = subprocess.run(command, input=text, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert str(site) in python("-c", "from nova_tui.storage import folders; print(folders.BUILT_IN_CONTENT)")
    assert "Round 1" in python("-m", "nova_tui", "run", "-", text="\n".join(systems.load("nova").demo))
    assert "Fight over" in python("-m", "nova_tui", "show", "example")
