"""`export --players`. NOVA_TUI_SEEDS plays more."""

import os
from random import Random

import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal, RuleBug
from nova_tui.handouts.reports.exporting import export
from tests.history.support import call, saved
from tests.history.test_secrets import Shadow
from tests.random_play import RandomGM, demo
from tests.support import play

SECRETS = ("note an ambush", "clock Doom 4 hidden per=round", "tick doom", "harm z1 1", "tag z1 patient until=round")
NOVA_SECRETS = (
    'objective Betrayal win="round 2" hidden',
    "objective betrayal lost",
    'cue Omen when="round 1" say=Whispers do="add Zombie far health=3 hidden"',
    "cue omen",
)
#: Played at random, these could pick a secret, or answer differently for its being there.
ABOUT_SECRETS = ("hide", "reveal", "clock", "tick", "objective", "cue", "wave")
FIGHT = (
    "spark Ash pyre health=5 / add Boss close id=boss health=37 alias=Shape / add 2 Rat close health=1 / note a trap"
    " / start / turn ash slash=none / use dash r1 / harm boss 23 by=ash / harm ash 2 / next ! / finish !"
)


def meddle(combat, line):
    try:
        combat.play(syntax.command(line).forced(), sync=False)
    except Refusal as refusal:
        assert not isinstance(refusal, RuleBug), refusal


@pytest.mark.parametrize("seed", range(2 * int(os.environ.get("NOVA_TUI_SEEDS", "1"))))
@pytest.mark.parametrize("system", systems.NAMES)
def test_it_is_the_same_byte_for_byte_with_and_without_secrets(system, seed):
    plain, secret, rng = demo(system), Combat(systems.load(system), seed=1), Random(seed)
    shadow = Shadow(secret, seed, ())
    for number in range(1, len(plain) + 1):
        shadow.follow(plain.history.step(number))
    secret.play(f"add Zealot {'far' if system == 'nova' else ''} health=50 hidden !")
    secrets = SECRETS + NOVA_SECRETS if system == "nova" else SECRETS
    for line in secrets:
        secret.play(syntax.command(line).forced())
    verbs = [verb for verb in RandomGM(plain, seed).verbs if verb not in ABOUT_SECRETS]
    for _, draft in RandomGM(plain, seed, verbs).play(30):
        shadow.follow(draft.record)
        meddle(secret, rng.choice(secrets))
    for kind in ("md", "html"):
        assert export(secret, kind, players=True) == export(plain, kind, players=True)
        assert "Zealot" in export(secret, kind)
    assert "- **12** " in export(plain, "md", players=True)


def test_it_tells_what_the_players_saw_and_no_figure_of_an_enemy():
    recap = export(play(FIGHT), "md", players=True)
    assert "| Name | Harm taken | Fuel spent | Supernovas |\n|---|--:|--:|--:|\n| Ash | 2 | 1 | 0 |" in recap
    assert "- Shape: badly hurt\n- Rat ×2: 1 dead, 1 unhurt" in recap
    assert "| Round | The squad |" in recap and "- **4** " in recap
    assert [secret for secret in ("Boss", "37", "23", "14", "trap") if secret in recap] == []


def test_only_markdown_and_html_are_for_the_players(capsys, tmp_path):
    save = saved(tmp_path / "fight.jsonl", FIGHT).path
    assert call(capsys, "export", save, "--players", "-o", tmp_path / "recap.html").status == 0
    assert "<li>Shape: badly hurt</li>" in (tmp_path / "recap.html").read_text(encoding="utf-8")
    for flags in (("--format", "script"), ("-o", tmp_path / "recap.toml")):
        result = call(capsys, "export", save, "--players", *flags)
        assert (result.status, result.out) == (1, "") and "md or html" in result.err
    assert not (tmp_path / "recap.toml").exists()


@pytest.mark.parametrize("system", systems.NAMES)
def test_an_empty_combat_has_a_recap(system):
    assert "players&#39; recap" in export(Combat(systems.load(system)), "html", players=True)
