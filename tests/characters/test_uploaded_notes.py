import json

from django.core.files.uploadedfile import SimpleUploadedFile

from characters.files import sheet_file
from tests.table import words


def test_a_gm_who_uploads_a_players_sheet_is_told_where_its_notes_went(table):
    file = json.dumps(sheet_file.dump(table.ox) | {"notes": "I owe Wren"}).encode()
    upload = {"file": SimpleUploadedFile("ox.json", file)}
    page = table.client(table.gm).post(table.url("upload_sheet"), upload, follow=True)
    assert "notes are kept for the GMs" in words(page)
