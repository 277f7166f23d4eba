import pytest


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty data folder, for what is called in this process."""
    monkeypatch.setenv("RPGTOOLS_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    (tmp_path / "data").mkdir()
    return tmp_path / "data"
