"""Sheet files: download, upload, copy and `rpgtools check`."""

import io
import json
import subprocess
import sys
from email.message import Message

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from characters import systems
from characters.files import sheet_file
from characters.models import Character
from rpgtools.campaigns import games, seating
from rpgtools.refusal import Refusal
from rpgtools.web import downloads
from tests.characters.test_files_json import VALUES
from tests.factories import BrawnNPCFactory
from tests.resolution.archive.archives import imported, kept
from tests.server import ROOT, environment
from tests.table import Table, words

SYSTEMS = [game.key for game in games.all_games()]
HEAD = {"format": "rpgtools-sheet", "version": 1}
YAK = {**HEAD, "system": "brawn", "name": "Yak", "brawn": 3}


def upload(data, encoding="utf-8"):
    content = data if isinstance(data, bytes) else json.dumps(data).encode(encoding)
    return {"file": SimpleUploadedFile("mine.json", content)}


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_sheet_of_a_played_campaign_survives_a_file(db, system):
    gm, other = imported(kept(system)), Table(system)
    for character in gm.campaign.characters.all():
        saved = other.get(gm, reverse("download_sheet", args=[character.uid])).content
        answer = other.post(other.gm, other.url("upload_sheet"), upload(saved))
        assert "HX-Redirect" in answer, words(answer)
        arrived = other.campaign.characters.latest("pk")
        assert sheet_file.dump_for(arrived, arrived.seat) == json.loads(saved)
        assert arrived.hidden == character.is_npc


def test_a_download_is_for_its_player_and_holds_no_gm_notes(table):
    Character.objects.update(gm_notes="Is the traitor")
    table.campaign.open_sheets = True
    table.campaign.save()
    url = reverse("download_sheet", args=[table.ox.uid])
    for seat in (table.ann, table.gm):
        response = table.get(seat, url)
        assert response.json() == YAK | {"name": "Ox", "brawn": 4}
        assert response["Content-Disposition"] == 'attachment; filename="Ox.json"'
    assert table.get(table.ben, url).status_code == 403


@given(st.text(max_size=60))
def test_any_name_makes_a_safe_header(name):
    header = downloads.json_headers(name)["Content-Disposition"]
    assert header.isascii()
    assert header.isprintable()
    message = Message()
    message["Content-Disposition"] = header
    saved_as = message.get_filename()
    assert saved_as.endswith(".json")
    assert saved_as[0] != "."
    assert not set(saved_as) & set('/\\"')


def test_a_name_in_any_script_names_the_file():
    header = downloads.json_headers("زهرة/ली")["Content-Disposition"]
    assert header.endswith("''%D8%B2%D9%87%D8%B1%D8%A9%20%E0%A4%B2%E0%A5%80.json")


def test_a_players_upload_is_their_own_pc_and_a_draft_if_illegal(table):
    sent = upload(YAK | {"brawn": "9", "npc": True}, "utf-16")
    answer = table.post(table.ann, table.url("upload_sheet") + "?npc", sent)
    yak = Character.objects.get(name="Yak")
    assert (yak.seat, yak.is_npc, yak.stage) == (table.ann, False, "draft")
    page = words(table.get(table.ann, answer["HX-Redirect"]))
    assert "does not fit this campaign’s rules" in page
    assert "Brawn runs from 1 to 5" in page


def test_anyone_can_upload_a_sheet_outside_a_campaign(db):
    response = Client().post(reverse("upload_alone"), upload(YAK), follow=True)
    assert "Yak fits the rules" in words(response)
    assert Character.objects.get().owner


def test_a_bad_upload_says_why_and_adds_nothing(table):
    for sent, cause in [
        ({}, "Choose a file first"),
        (upload(b""), "The file is empty"),
        (upload(b'{"name": "Yak"'), "mine.json was not added. Line 1, column 15: the file ends"),
        (upload(YAK | {"brawn": "lots"}), "brawn: a whole number is needed"),
        (upload(YAK | {"brain": 2}), "brain: there is no such key"),
        (upload(YAK | {"version": 2, "name": []}), "Update rpgtools"),
        (upload(YAK | {"system": None}), "must name its system"),
        (upload(YAK | {"format": "rpgtools-campaign"}), "a whole campaign’s archive"),
        (upload(YAK | {"format": "RPGtools-Campaign"}), "a whole campaign’s archive"),
        (upload(HEAD | {"system": "Pick-Five"}), "is for Pick Five, and this campaign plays Brawn"),
        (upload(b" " * (sheet_file.SIZE + 1)), "larger than 1 MB"),
    ]:
        answer = table.post(table.ann, table.url("upload_sheet"), sent)
        assert answer.status_code == 422
        assert cause in words(answer)
    assert Character.objects.count() == 2


def test_a_copy_goes_only_to_ones_own_campaigns_of_that_system(table):
    sequel, foreign, unlike = Table("brawn", "Sequel"), Table("brawn", "Theirs"), Table("pickfive")
    for seat in (sequel.ben, unlike.ann):
        seating.hold(seat, table.client(table.ann).user)
    url = reverse("copy_sheet", args=[table.ox.uid])
    offered = words(table.get(table.ann, url))
    assert "Sequel" in offered
    assert "Theirs" not in offered
    assert "The Test" not in offered
    for seat in (foreign.ann, unlike.ann, sequel.gm, table.ann):
        assert table.post(table.ann, url, do=f"copy:{seat.uid}").status_code == 404

    Character.objects.update(gm_notes="Is the traitor")
    answer = table.post(table.ann, url, do=f"copy:{sequel.ben.uid}")
    copy = sequel.campaign.characters.get()
    assert (copy.seat, copy.body.brawn, copy.locked, copy.gm_notes) == (sequel.ben, 4, False, "")
    assert "fits this campaign’s rules" in words(table.get(table.ann, answer["HX-Redirect"]))


def test_an_npc_is_copied_from_gm_to_gm_and_arrives_hidden(table):
    sequel, npc = Table("brawn", "Sequel"), BrawnNPCFactory(campaign=table.campaign, name="Dalt")
    Character.objects.update(gm_notes="Is the traitor")
    url = reverse("copy_sheet", args=[npc.uid])
    for seat, status in [(sequel.ann, 404), (sequel.gm, 200)]:
        seating.hold(seat, table.client(table.gm).user)
        assert table.post(table.gm, url, do=f"copy:{seat.uid}").status_code == status
    copy = sequel.campaign.characters.get()
    assert (copy.hidden, copy.gm_notes) == (True, "Is the traitor")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sheet_with_any_value_anywhere_is_checked_or_refused(system):
    examples = systems.get(system).ready_made() or [{"name": "Nobody"}]

    @settings(max_examples=30)
    @given(st.sampled_from(examples), VALUES, st.data())
    def spoil(example, value, data):
        sheet = holder = json.loads(json.dumps({**HEAD, "system": system, **example}))
        while True:
            keys = list(holder) if isinstance(holder, dict) else range(len(holder))
            key = data.draw(st.sampled_from(keys))
            inner = holder[key]
            if not (inner and isinstance(inner, dict | list) and data.draw(st.booleans())):
                break
            holder = inner
        holder[key] = value
        try:
            problems = sheet_file.check(sheet_file.read(io.BytesIO(json.dumps(sheet).encode())))
        except Refusal as refused:
            assert "Traceback" not in str(refused)
            assert "validation error" not in str(refused)
        else:
            assert all(problem.message for problem in problems)

    spoil()


def test_check_names_each_problem_and_needs_no_data_folder(tmp_path):
    (tmp_path / "good.json").write_text(json.dumps(YAK), "utf-16")
    (tmp_path / "bad.json").write_text(json.dumps(YAK | {"name": "Як\x1b[2J", "brawn": 9}))

    def check(*names):
        command = [sys.executable, "-m", "rpgtools", "check", *(tmp_path / name for name in names)]
        env = environment(tmp_path / "data", PYTHONIOENCODING="ascii")
        return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)

    assert check("good.json").returncode == 0
    done = check("bad.json", "absent.json", "good.json")
    assert (done.returncode, done.stderr) == (1, "")
    bad, problem, absent, good = done.stdout.splitlines()
    assert bad.endswith("???[2J is not a legal Brawn character.")
    assert "1 to 5" in problem
    assert "No such file" in absent
    assert good.endswith("Yak is a legal Brawn character.")
    assert not (tmp_path / "data").exists()
