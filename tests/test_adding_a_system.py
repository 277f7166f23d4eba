"""The tiny system gets the shared pages from the steps in docs/adding-a-system.md alone."""

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from resolution.demo.campaigns import play
from tests.resolution.archive.archives import exported, imported
from tests.table import client_for, words

RULES = "Add a die to your Brawn. Alone, 6 succeeds."

pytestmark = pytest.mark.django_db


def test_a_visitor_opens_its_demo_from_the_home_page():
    visitor = Client()
    assert "One number and one die." in words(visitor.get(reverse("home")))
    table = words(visitor.post(reverse("demo"), {"game": "brawn", "do": "player"}, follow=True))
    assert "Brawn 4 + bonus 0 + a die" in table
    assert "Vessarine" not in table


def test_its_pages_work_after_a_trip_through_an_archive():
    gm = imported(exported(play("brawn").campaign))
    campaign, browser = gm.campaign, client_for(gm)

    def page(name, row=campaign):
        return words(browser.get(reverse(name, args=[row.uid])))

    assert "Vessarine Quill against Ox: Brawn" in page("history")
    assert "Brawn: 4" in page("print_sheet", campaign.characters.get(name="Ox"))
    assert "Brawn 4" in page("print_party")
    assert RULES in page("rules")


def test_its_rules_and_its_blank_sheet_are_public(client):
    assert RULES in words(client.get(reverse("default_rules", args=["brawn"])))
    assert "Brawn: ____" in words(client.get(reverse("print_blank", args=["brawn"])))


def test_shared_code_names_no_system():
    keys, root = settings.SYSTEMS, settings.ASSETS
    sources = [
        path.relative_to(root)
        for folder in ("rpgtools", "characters", "resolution")
        for path in (root / folder).rglob("*.py")
    ]
    naming = [
        path.as_posix()
        for path in sources
        if not set(keys) & set(path.parts)
        and any(key in (root / path).read_text(encoding="utf-8") for key in keys)
    ]
    # Like a migration, an archive's upgrade names the tables that it changes.
    assert set(naming) - {"resolution/archive/upgrades.py"} == {"rpgtools/settings.py"}
