import pytest


@pytest.fixture(autouse=True)
def bugs_are_raised(monkeypatch):
    monkeypatch.setenv("NOVA_TUI_DEBUG", "1")
