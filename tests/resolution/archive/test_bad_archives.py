"""An archive is untrusted: it is refused whole, by place and cause, or it is sound."""

import copy
import json

import pytest

from characters.models import Character
from resolution.archive import reader
from rpgtools.campaigns.audiences import only
from rpgtools.campaigns.models import Campaign, Part
from rpgtools.refusal import Refusal
from tests.resolution.archive.archives import exported, imported


@pytest.fixture
def archive(table):
    table.contest(table.gm, [table.ox])
    table.say(table.ann, "Psst", only(table.ann))
    table.end_session("One")
    return json.loads(exported(table.campaign))


def refusal(archive):
    campaigns = Campaign.with_hidden.count()
    with pytest.raises(Refusal) as refused:
        imported(archive)
    assert Campaign.with_hidden.count() == campaigns
    return str(refused.value)


DICE = {"sides": 6, "count": 1, "faces": [3]}
BAD_VALUES = [
    ("campaigns.campaign", "system", "chess", "system: “chess” is not one of"),
    ("campaigns.campaign", "name", "", "name: this can't be left empty"),
    ("campaigns.campaign", "name", " \u00a0", "name: this can't be left empty"),
    ("campaigns.campaign", "name", "\u200b", "name: this can't be left empty"),
    ("campaigns.campaign", "name", "Two\nlines", "name: this holds one line"),
    ("campaigns.campaign", "purge_after", None, "purge_after: there is no such key"),
    ("campaigns.seat", "name", "", "name: this can't be left empty"),
    ("campaigns.entry", "author_name", "", "author_name: this can't be left empty"),
    ("campaigns.campaign", "session", 1, "session: it must be the latest one"),
    ("campaigns.campaign", "session", None, "session: it must be the latest one"),
    ("campaigns.campaign", "invitation", "mine", "invitation: there is no such key"),
    ("campaigns.gamesession", "number", 2**31, "number: this must be 2,147,483,647 at most"),
    ("campaigns.seat", "name", "x" * 61, "name: this holds 60 characters at most"),
    ("campaigns.seat", "campaign", 1, "campaign: there is no such key"),
    ("campaigns.seat", "is_gm", "perhaps", "is_gm: true or false is needed"),
    ("campaigns.entry", "author", 99, "author: there is no row with id 99 in campaigns.seat"),
    ("campaigns.entry", "scope", "scene", "scene: with this scope, it must be a side scene"),
    ("campaigns.entry", "target", 1, "target: it must be an earlier entry"),
    ("campaigns.entry", "audience", "all", 'audience: this must be "table", "chosen" or "gm"'),
    ("campaigns.entry", "created", "2026-01-02T03:04:05", "created: a time is needed, with its"),
    ("campaigns.entry", "created", "9999-12-31T23:59:59Z", "created: this must be 9000-"),
    ("campaigns.part", "data", [], "data: an object in { } is needed"),
    ("campaigns.part", "data", {"chance": "high"}, "data › chance"),
    ("campaigns.part", "data", {"dice": DICE | {"faces": [7]}}, "data › dice: these dice have"),
    ("campaigns.part", "data", {"dice": DICE | {"count": 10**9}}, "data › dice › count"),
    ("characters.character", "system", "pickfive", "system: it differs from the campaign’s"),
    ("characters.character", "hidden", True, "its values don’t go together. The rule is “only"),
    ("characters.character", "gm_notes", "x" * 50_001, "gm_notes: this holds 50,000 characters"),
    ("campaigns.part", "data", {"text": "x" * 100_000}, "its entry’s parts hold 100,000"),
    ("resolution.contest", "terms", {"a": "x" * 100_000}, "terms: this holds 100,000 characters"),
    ("resolution.contest", "terms", ["a"], "terms: an object in { } is needed"),
    ("resolution.contest", "entry", None, "entry: a contest has one just when it has been logged"),
    ("resolution.opennote", "entry", 1, "its entry is not a message"),
]


def test_a_bad_value_is_named_with_its_row(archive):
    for name, column, value, cause in BAD_VALUES:
        spoilt = copy.deepcopy(archive)
        spoilt["tables"][name][0][column] = value
        assert f"In {name}, the row with id 1: {cause}" in refusal(spoilt)


def test_missing_and_surplus_rows(archive):
    def changed(name, rows):
        return {**archive, "tables": {**archive["tables"], name: rows}}

    tables = archive["tables"]
    seats, bodies = tables["campaigns.seat"], tables["brawn.body"]
    assert "the sheet of Wren can’t be used" in refusal(changed("brawn.body", bodies[:1]))
    twice = [*bodies, bodies[0] | {"id": 7}]
    assert "brawn.body, the row with id 7: it repeats" in refusal(changed("brawn.body", twice))
    assert "ids must rise" in refusal(changed("campaigns.seat", seats[::-1]))
    players = [seat | {"is_gm": False} for seat in seats]
    assert "no active GM seat" in refusal(changed("campaigns.seat", players))
    crowd = [seats[0] | {"id": number, "uid": str(number)} for number in range(1, 52)]
    assert "id 51: a campaign has 50 seats at most" in refusal(changed("campaigns.seat", crowd))
    assert "it has no part" in refusal(changed("campaigns.part", []))
    assert "one campaign, not 0" in refusal(changed("campaigns.campaign", []))
    assert "has no “campaigns.user”" in refusal(changed("campaigns.user", []))
    del tables["campaigns.scene"]
    assert "“campaigns.scene” is missing" in refusal(archive)


def test_the_wrong_file_is_named(archive, monkeypatch):
    assert "one character’s sheet" in refusal({"name": "Ox", "format": "rpgtools-sheet"})
    assert "it has no format" in refusal({"rows": []})
    assert "one JSON object" in refusal([archive])
    assert "ends too soon" in refusal(json.dumps(archive).encode()[:-200])
    # Before the rest, which a later version may lay out in any way, is read at all.
    assert "Update rpgtools" in refusal(b'{"format": "rpgtools-campaign", "version": 99, ???')
    monkeypatch.setattr(reader, "ROWS", 10)
    assert "10 rows at most" in refusal(archive)


def test_ids_in_the_file_cannot_reach_another_campaign(table, archive):
    for row in archive["tables"]["campaigns.part"]:
        row["subject"] = table.ox.uid
    archive["tables"]["characters.character"][0] |= {"uid": table.ox.uid}
    campaign = imported(archive).campaign
    assert not Part.objects.filter(campaign=campaign, subject=table.ox.uid).exists()
    assert Character.objects.get(uid=table.ox.uid) == table.ox


def test_ordinary_variations_give_the_same_campaign(archive):
    def reversed_keys(value):
        if isinstance(value, dict):
            return {key: reversed_keys(value[key]) for key in reversed(value)}
        return list(map(reversed_keys, value)) if isinstance(value, list) else value

    resaved = json.dumps(reversed_keys(archive), indent=2).replace("\n", "\r\n")
    resaved = resaved.replace('"chosen"', '" Chosen"').replace('"sides": 6', '"sides": "6"')
    for variation in (
        resaved.encode("utf-16"),
        resaved.replace(": 1,", ": 1.0,").encode("utf-8-sig"),
    ):
        assert json.loads(exported(imported(variation).campaign)) == archive
