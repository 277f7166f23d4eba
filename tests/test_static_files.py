import re

from django.conf import settings

SCRIPTS = sorted((settings.ASSETS / "static").rglob("*.js"))


def test_no_script_nests_template_literals_whose_spaces_the_minifier_would_remove():
    assert SCRIPTS
    assert [file.name for file in SCRIPTS if re.search(r"\$\{[^}]*`", file.read_text())] == []
