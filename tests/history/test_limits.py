"""Past each limit the refusal says what the limit is, and nothing changes."""

import pytest

from nova_tui.core import limits
from nova_tui.core.errors import Refusal, RuleBug
from tests.history.support import call
from tests.support import play

TOO_MUCH = {
    "UNITS": f"add {limits.UNITS} Rat near health=1",
    "DICE": "roll ash sun dice=" + ",".join("1" * (limits.DICE + 1)),
    "DIGITS": f"harm ash {limits.LARGEST + 1}",
    "NAME_LENGTH": f"add {'x' * (limits.NAME_LENGTH + 1)} near health=1",
    "TEXT_LENGTH": f"note {'x' * (limits.TEXT_LENGTH + 1)}",
    "LINE_LENGTH": f"note {'x' * limits.LINE_LENGTH}",
    "LIST_LENGTH": "kill" + " ash" * limits.LIST_LENGTH,
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_a_command_past_a_limit_is_refused(name):
    combat = play("spark Ash pyre")
    with pytest.raises(Refusal, match=f"(limit is|at most) {getattr(limits, name):,}") as refusal:
        combat.play(TOO_MUCH[name] + " !" * (not TOO_MUCH[name].startswith("note")))
    assert not isinstance(refusal.value, RuleBug) and len(str(refusal.value)) < 200
    assert combat.records == 1


def test_a_command_at_the_limits_is_played():
    name = "x" * limits.NAME_LENGTH
    combat = play(f"spark Ash pyre / add {name} near health={limits.LARGEST} / note {'x' * limits.TEXT_LENGTH}")
    assert len(combat) == 3


@pytest.mark.parametrize(
    ("name", "command", "suffix"),
    [("SCRIPT_BYTES", "run", ".nova"), ("SAVE_BYTES", "show", ".jsonl"), ("CONTENT_BYTES", "check", ".toml")],
)
def test_a_file_past_its_limit_is_refused_unread(name, command, suffix, tmp_path, capsys):
    with (path := tmp_path / f"huge{suffix}").open("wb") as file:
        file.truncate(getattr(limits, name) + 1)
    result = call(capsys, command, path)
    assert result.status == 1 and f"limit of {getattr(limits, name) // 10**6} MB" in result.err + result.out


@pytest.mark.parametrize("depth", [limits.NESTING + 2, 40_000])
def test_a_definition_nested_too_deep_is_refused(depth, tmp_path, capsys):
    (path := tmp_path / "deep.nova").write_text(f'define enemy x "{{\\"a\\":{"[" * depth}{"]" * depth}}}"')
    assert "nested more than 16" in call(capsys, "run", path).err


def test_a_cascade_past_its_limit_changes_nothing(monkeypatch):
    combat = play('spark Ash pyre health=9 / add Bomb close health=1 keywords="Expire 1" / start')
    monkeypatch.setattr(limits, "CASCADE", 0)
    with pytest.raises(Refusal, match="cascade"):
        combat.play("kill b1")
    assert combat.records == 3


def test_a_salvo_of_absurdly_many_shards_is_refused():
    combat = play("spark Kit voyager / add Foe near health=999999 / set kit moon=999999")
    with pytest.raises(Refusal, match="limit is 2,000"):
        combat.play("harm kit 2")
