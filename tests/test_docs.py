"""The docs name only files and headings that exist."""

import re

import pytest
from django.conf import settings

ROOT = settings.ASSETS
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FOLDERS = [
    *("rpgtools", "characters", "resolution", "templates", "static"),
    *("tests", "benchmarks", "scripts", "requirements", ".ci"),
]
FILES = [*ROOT.glob("*"), *(path for name in FOLDERS for path in (ROOT / name).rglob("*"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def is_source_path(text):
    if not re.fullmatch(r"[\w.][\w./<>-]*", text):
        return False
    in_a_folder = "/" in text and text.split("/")[0] in FOLDERS
    return in_a_folder or text.endswith((".py", ".html", ".js", ".css", ".toml"))


@each_page
def test_every_path_exists(page):
    """A path may leave out its first folders, and `<key>` stands for a system."""
    paths = filter(is_source_path, re.findall(r"`([^`]+)`", prose_of(page)))
    wanted = {"/" + path.replace("<key>", "pickfive").rstrip("/") for path in paths}
    assert {path for path in wanted if not any(str(f).endswith(path) for f in FILES)} == set()


@each_page
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            assert anchor in anchors_of(target), name
