import pytest

from tests.exchange.support import Importer


@pytest.fixture
def bring(tmp_path, capsys):
    return Importer(tmp_path, capsys)
