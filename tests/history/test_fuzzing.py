"""Commands that make no sense are refused, in every system. NOVA_TUI_FUZZ tries more of them."""

import os
import re
from random import Random

import pytest

from nova_tui import systems
from nova_tui.combat.audit import check_save
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal, RuleBug
from nova_tui.handouts.reports.exporting import export
from tests.history.support import replayed
from tests.random_play import RandomGM, demo, script_line

ODD = (
    *("0", "-1", "+2", "1.5", "1e9", "99", "9" * 30, "٣", "²", "none", "all", "at", "to", "near", "behind", "!", "-"),
    *(
        '""',
        '" "',
        '","',
        '"a, b"',
        "a,b",
        "a:b",
        "x:-1",
        "İ",
        "ß",
        "e\u0301",
        "火",
        "[/b]",
        "\x1b[2J",
        "\ud800",
        "x.toml",
    ),
)


def mangled(rng, lines, words):
    tokens = re.findall(r'(?:[^\s"]|"(?:[^"\\]|\\.)*")+', rng.choice(lines))
    for _ in range(rng.randint(1, 2)):
        at, word = rng.randint(1, len(tokens)), rng.choice(rng.choice((ODD, words)))
        key = "".join(tokens[at : at + 1]).partition("=")
        word = key[0] + "=" + word if key[1] else word + rng.choice(ODD) if word.endswith("=") else word
        tokens[at : at + rng.randint(0, 1)] = [word] * (rng.random() < 0.85)
    return " ".join(tokens) + " !" * (rng.random() < 0.5)


@pytest.mark.parametrize("system", systems.NAMES)
def test_a_mangled_command_is_played_or_refused_and_the_save_stays_sound(system, tmp_path):
    for seed in range(int(os.environ.get("NOVA_TUI_FUZZ", "1"))):
        rng, refused = Random(seed), 0
        with demo(system, tmp_path / f"{seed}.jsonl", seed) as combat:
            usages = [f"{verb} {usage}" for verb, (usage, _) in combat.verbs().items()]
            lines = [script_line(draft.record) for _, draft in RandomGM(combat, seed).play(30)]
            lines += [*combat.system.demo, "undo 2", "redo 1", "jump 30", "strike -2", 'amend -1 "note x"']
            words = re.findall(r"[a-z][\w-]*=?", " ".join(lines + usages))
            for _ in range(100):
                line, before = mangled(rng, lines, words), (combat.state, combat.records)
                try:
                    combat.lines(combat.preview(syntax.command(line)))
                    combat.play(line, sync=False)
                except Refusal as refusal:
                    assert not isinstance(refusal, RuleBug), f"{line!r}: {refusal}"
                    assert (combat.state, combat.records) == before and str(refusal).isprintable(), line
                    refused += 1
        assert 0 < refused < 100
        assert check_save(combat.path).state == combat.state == replayed(export(combat, "script")).state
