import re
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders

from rpgtools.web.bundles import BUNDLES

SCRIPTS = sorted((settings.ASSETS / "static").rglob("*.js"))


def test_no_script_nests_template_literals_whose_spaces_the_minifier_would_remove():
    assert SCRIPTS
    assert [file.name for file in SCRIPTS if re.search(r"\$\{[^}]*`", file.read_text())] == []


def test_the_development_server_finds_a_bundle_with_its_parts_in_order():
    bundle = "js/gm-table.js"
    parts = [settings.ASSETS / f"static/js/{name}.js" for name in BUNDLES[bundle].split()]
    found = Path(finders.find(bundle)).read_text()
    assert found == "\n".join(part.read_text() for part in parts)
