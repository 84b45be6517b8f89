"""`make bench` fails on every row that misses its limit."""

import pytest

from benchmarks.table import Row, print_rows


def test_rows_within_their_limits_pass(capsys):
    print_rows([Row("Tap", 50.0, " ms", 50), Row("Floor", 999.0, " ms"), Row("Wins", 70, "%", 70, at_least=True)])
    assert "| Tap | 50 ms | 50 ms |" in capsys.readouterr().out


def test_every_miss_is_marked_and_named_after_all_are_printed(capsys):
    with pytest.raises(SystemExit, match="Tap; Wins"):
        print_rows([Row("Tap", 98.0, " ms", 50, "median 20")], [Row("Wins", 60, "%", 70, at_least=True)])
    assert "| Tap | 98 ms (median 20) | 50 ms **MISSED** |" in capsys.readouterr().out
