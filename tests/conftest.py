import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test reads or writes the real user's saves, content or settings."""
    monkeypatch.setenv("NOVA_TUI_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("NOVA_TUI_CONTENT", str(tmp_path / "content"))
    monkeypatch.setenv("NOVA_TUI_SETTINGS", str(tmp_path / "settings.toml"))
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture(autouse=True)
def no_ratings(monkeypatch):
    """Bots playing behind a screen would slow its test, and change what it shows. Their own tests turn them on."""
    monkeypatch.setenv("NOVA_TUI_RATINGS", "off")
