import subprocess
import sys

from tests.server import ROOT, environment

SKIPPING = """
import pytest

@pytest.mark.browser
def test_browser(): pytest.skip("no browser")

@pytest.mark.postgres
@pytest.mark.skip(reason="no server")
def test_postgres(): ...

def test_other(): pytest.skip("fair enough")
"""


def test_in_ci_a_skipped_test_of_the_browser_or_of_postgresql_fails(tmp_path):
    (tmp_path / "test_skipping.py").write_text(SKIPPING)
    alone = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tests.needs"],
        cwd=tmp_path,
        env=environment(tmp_path, CI="true", DATABASE_URL="postgres:///unused", **alone),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "1 failed, 1 skipped" in done.stdout
    assert "1 error" in done.stdout
