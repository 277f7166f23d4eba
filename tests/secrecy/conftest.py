import pytest

from rpgtools.campaigns import compiled


@pytest.fixture(autouse=True)
def own_statements(request, monkeypatch):
    """A fault that is planted in a query must reach its SQL, and no later test's."""
    if "planted" in request.node.name:
        monkeypatch.setattr(compiled, "_statements", {})
