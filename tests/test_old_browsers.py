"""What the oldest supported Safari lacks, and no engine that the tests can drive does."""

import re
import zoneinfo

import pytest
from django.conf import settings
from django.test import RequestFactory

from resolution.history.zones import zone_of

STYLES = sorted((settings.ASSETS / "static").rglob("*.css"))


def offenders(pattern):
    assert STYLES
    return [line for file in STYLES for line in file.read_text().splitlines() if pattern(line)]


def test_content_with_words_for_screen_readers_is_also_given_without():
    def lacks_fallback(line):
        shown = re.findall(r'content: ("[^"]*") /', line)
        return any(f"content: {text};" not in line for text in shown)

    assert offenders(lacks_fallback) == []


def test_nothing_is_zoomed_because_ios_would_leave_its_text_as_large():
    assert offenders(re.compile(r"\bzoom:").search) == []


def test_an_underlines_style_is_given_apart_or_safari_would_draw_no_underline():
    assert offenders(re.compile(r"text-decoration:[^;]*(dotted|dashed|double|wavy)").search) == []


@pytest.fixture
def system_without_zones():
    zoneinfo.reset_tzpath([])
    zoneinfo.ZoneInfo.clear_cache()
    yield
    zoneinfo.reset_tzpath()


def test_safaris_old_zone_names_are_known_whatever_the_system_ships(system_without_zones):
    request = RequestFactory().get("/", headers={"Cookie": "rpgtools_zone=Asia/Calcutta"})
    assert str(zone_of(request)) == "Asia/Calcutta"
