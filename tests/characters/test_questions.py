"""The GM's questions, and answers that stay with the seat that wrote them."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters import questions, systems
from characters.forms import NotesForm
from characters.models import Answer, Character
from rpgtools import limits
from rpgtools.campaigns.models import Seat
from tests.characters.test_notes import all_pages, at, hand
from tests.factories import LoneCharacterFactory, PCFactory
from tests.resolution.archive.archives import exported, imported
from tests.table import Table, client_for, words

ASKED, SECRET = "Whom do they <b>fear</b>?", "Their own sister"


def ask(table, **texts):
    sent = {f"question-{name[1:]}": text for name, text in texts.items()}
    return table.post(table.gm, table.url("settings") + "?part=questions", sent, do="save")


def answer(table, seat, character, text=SECRET):
    character.refresh_from_db()
    name = next(iter(NotesForm(character, seat).asked))
    return table.post(seat, at("notes", character), {name: text})


@pytest.fixture
def asked(table):
    ask(table, q1=ASKED)
    answer(table, table.ann, table.ox)
    return table


def test_the_gm_changes_drops_and_adds_to_the_systems_questions(db):
    table, usual = Table("pickfive"), systems.get("pickfive").guide.questions
    who = reverse("build", args=[PCFactory(seat=table.ann, draft=True).uid, "who"])
    assert " ".join(usual) in words(table.get(table.ann, who))
    ask(table, q1="", q2="Why?", q5=ASKED, q6="One too many")
    assert f"Questions Why? {usual[2]} {ASKED} Answer any" in words(table.get(table.ann, who))
    assert "200 characters at most" in words(ask(table, q1="?" * 201))


def test_an_answer_keeps_its_question(asked):
    ask(asked, q1="Whom do they love?")
    given = questions.to_answer(asked.ox, asked.ann)
    assert given == {"Whom do they love?": "", ASKED: SECRET}


def test_only_their_writer_and_the_gm_read_them_even_on_an_open_sheet(asked):
    asked.campaign.open_sheets = True
    asked.campaign.save()
    assert SECRET not in all_pages(asked, asked.ben)
    assert f"Ann’s answers {ASKED} {SECRET}" in words(asked.get(asked.gm, at("sheet", asked.ox)))
    before = Seat.objects.get(pk=asked.ben.pk).revision, asked.ox.versions.count()
    answer(asked, asked.ann, asked.ox, "Geese")
    assert (Seat.objects.get(pk=asked.ben.pk).revision, asked.ox.versions.count()) == before


def test_they_stay_with_their_writer_when_the_character_is_handed_on(asked):
    hand(asked, asked.ox, asked.ben)
    assert SECRET not in all_pages(asked, asked.ben)
    answer(asked, asked.ben, asked.ox, "Geese")
    hers = words(asked.get(asked.ann, asked.url("cast")))
    assert f"Your answers for Ox {ASKED} {SECRET}" in hers
    assert "Geese" not in all_pages(asked, asked.ann)


def test_they_travel_in_their_writers_download_and_in_an_archive(asked):
    assert "answers" not in asked.get(asked.gm, at("download_sheet", asked.ox)).json()
    file = asked.get(asked.ann, at("download_sheet", asked.ox)).content
    visitor = client_for()
    visitor.post(reverse("upload_alone"), {"file": SimpleUploadedFile("ox.json", file)})
    assert SECRET in words(visitor.get(at("sheet", Character.objects.get(campaign=None))))

    campaign = imported(exported(asked.campaign)).campaign
    ox = campaign.characters.get(name="Ox")
    assert questions.answers(ox, ox.seat) == {ASKED: SECRET}
    assert questions.by_position("brawn", campaign)[1] == ASKED


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ([{"question": "Why?", "answer": "A"}] * 2, "one question is there twice"),
        ([{"question": "Why?", "answer": "x" * 2_001}], "2,000"),
        ([{"question": " ", "answer": "A"}], "question"),
    ],
)
def test_a_file_with_bad_answers_says_why(table, answers, cause):
    file = {"format": "rpgtools-sheet", "system": "brawn", "brawn": 3, "answers": answers}
    upload = {"file": SimpleUploadedFile("a.json", json.dumps(file).encode())}
    assert cause in words(table.client(table.ann).post(table.url("upload_sheet"), upload))
    assert not Answer.objects.exists()


def test_nobody_is_asked_more_than_a_file_can_carry(db):
    full = [{"question": f"Q{n}?", "answer": "Yes"} for n in range(limits.ANSWERS - 1)]
    character = LoneCharacterFactory(system="pickfive", answers=full)
    assert len(questions.to_answer(character, None)) == limits.ANSWERS


def test_a_question_wraps_in_its_box_and_stays_one_line(table):
    ask(table, q1="Whom do\r\nthey fear?")
    assert "\nWhom do they fear?</textarea>" in table.get(table.gm, table.url("settings")).text
