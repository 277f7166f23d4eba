"""Archives through pages and commands, and deleting a campaign."""

import io
import json
import re
import zlib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.urls import reverse

from resolution.archive import deleting
from resolution.archive.tables import owned
from resolution.dice import seeds
from rpgtools.campaigns.acts import acting_as
from rpgtools.campaigns.models import Campaign
from tests.factories import BrawnNPCFactory
from tests.resolution.archive.archives import SYSTEMS, exported, imported, kept
from tests.table import client_for, words


def run(*arguments):
    """The exit status, and what was printed."""
    out = io.StringIO()
    try:
        call_command(*map(str, arguments), stdout=out)
    except SystemExit as stop:
        return stop.code, out.getvalue()
    return 0, out.getvalue()


def test_only_the_gm_exports(table):
    response = table.get(table.gm, table.url("export_campaign"))
    assert b"".join(response.streaming_content) == exported(table.campaign)
    assert re.fullmatch(
        r'attachment; filename="The Test [\d-]+\.json"', response["Content-Disposition"]
    )
    assert table.get(table.ann, table.url("export_campaign")).status_code == 403


def test_a_browser_gets_one_gzip_member(table):
    url = table.url("export_campaign")
    response = table.client(table.gm).get(url, headers={"Accept-Encoding": "gzip"})
    first_member = zlib.decompressobj(31).decompress(b"".join(response.streaming_content))
    assert first_member == exported(table.campaign)


def test_importing_takes_the_hosts_passphrase(table, settings):
    settings.CREATE_PASSPHRASE = "open sesame"
    sent = {"file": SimpleUploadedFile("a.json", exported(table.campaign))}
    assert Client().post(reverse("import_campaign"), sent).status_code == 403
    assert Campaign.objects.count() == 1


def test_whoever_imports_is_the_gm_and_a_double_tap_imports_once(table):
    archive, client = exported(table.campaign), Client()
    for _ in range(2):
        sent = {"file": SimpleUploadedFile("a.json", archive), "key": "k" * 24}
        page = words(client.post(reverse("import_campaign"), sent, follow=True))
    assert "The Test is imported" in page
    assert "Gail GM You" in page
    assert "Ann Seat link" in page
    assert Campaign.objects.count() == 2


def test_a_refused_import_stands_by_the_field(table):
    sent = {"file": SimpleUploadedFile("a.json", exported(table.campaign)[:-3])}
    response = Client().post(reverse("import_campaign"), sent)
    assert response.status_code == 422
    assert "ends too soon" in words(response)


def test_the_commands_move_a_campaign(table, tmp_path):
    path = tmp_path / "out.json"
    assert run("export_campaign", table.campaign.uid, path)[0] == 0
    assert list(tmp_path.iterdir()) == [path]
    status, said = run("import_campaign", path)
    copy = Campaign.objects.latest("pk")
    assert status == 0
    assert copy != table.campaign
    assert copy.uid in said
    assert copy.seats.get(is_gm=True).link_path in said
    for mistake, cause in [
        (("export_campaign", "nope", path), "No campaign has the id “nope”"),
        (("export_campaign", copy.uid, tmp_path / "no" / "out.json"), "No such file"),
        (("export_campaign", copy.uid, tmp_path), "Is a directory"),
        (("import_campaign", tmp_path / "absent"), "No such file"),
        (("verify", __file__), "can't be read"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run(*mistake)


@pytest.mark.parametrize("content", [b"PK\3\4 a backup", b'{"format": "rpgtools-sheet"}', b"Notes"])
def test_export_leaves_any_other_file_alone(table, tmp_path, content):
    path = tmp_path / "precious"
    path.write_bytes(content)
    with pytest.raises(CommandError, match="exists and is not a campaign archive"):
        run("export_campaign", table.campaign.uid, path)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"format":"rpgtools-campaign","version":99,"tab',
        '{"tables": {"a": [{"id": 1}]}, "format": "rpgtools-campaign"}'.encode("utf-16"),
    ],
    ids=["empty", "newer and cut short", "saved again"],
)
def test_export_replaces_an_earlier_archive_or_an_empty_file(table, tmp_path, content):
    path = tmp_path / "out.json"
    path.write_bytes(content)
    run("export_campaign", table.campaign.uid, path)
    assert path.read_bytes() == exported(table.campaign)


def test_verify_catches_an_altered_face_or_seed(table, tmp_path):
    luke = BrawnNPCFactory(campaign=table.campaign, name="Luke", alias="Rinaldo")
    table.contest(table.gm, [table.ox, luke])
    table.do(table.gm, seeds.disclose)
    table.contest(table.gm, [table.ox])
    archive, path = json.loads(exported(table.campaign)), tmp_path / "a.json"

    def verify():
        path.write_text(json.dumps(archive))
        return run("verify", path)

    status, said = verify()
    assert status == 0
    assert "Rolls that hold: 2" in said
    assert "undisclosed: 1" in said

    part = next(part for part in archive["tables"]["campaigns.part"] if "dice" in part["data"])
    (face,) = faces = part["data"]["dice"]["faces"]
    faces[0] = face % 6 + 1
    status, said = verify()
    assert status == 1
    assert f"Entry {part['entry']}, part {part['id']}: these are not" in said

    faces[0] = str(face)
    assert verify()[0] == 0
    archive["tables"]["resolution.seed"][0]["value"] = "0" * 64
    status, said = verify()
    assert status == 1
    assert "Seed 1 does not match its hash" in said


def test_deleting_asks_for_the_name_and_offers_the_archive(table):
    url = table.url("delete_campaign")
    assert table.url("export_campaign") in table.get(table.gm, url).text
    assert table.post(table.ann, url, name="The Test").status_code == 403
    assert "Nothing was deleted" in words(table.post(table.gm, url, name="The Rest"))
    assert Campaign.objects.exists()
    assert table.post(table.gm, url, name="the test")["HX-Redirect"] == "/"
    assert table.get(table.ann, table.url("table")).status_code == 404


@pytest.mark.parametrize("system", SYSTEMS)
def test_deleting_takes_all_of_one_campaign_and_none_of_another(db, system):
    archive = kept(system)
    gm, twin = imported(archive), imported(archive).campaign
    client_for(gm)
    with acting_as(gm) as act:
        deleting.delete_campaign(act)
    deleting.purge_all()
    connection.check_constraints()
    for table in owned(system):
        assert table.model.objects.count() == table.rows(twin.pk).count(), table.name
    assert json.loads(exported(twin)) == json.loads(archive)
