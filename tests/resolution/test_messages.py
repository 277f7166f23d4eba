import pytest

from rpgtools.campaigns import seating
from rpgtools.campaigns.models import Entry
from tests.factories import SeatFactory
from tests.markup import Page
from tests.table import words


def say(table, seat, message, audience="table", **more):
    return table.post(seat, table.url("say"), do="say", message=message, audience=audience, **more)


def test_text_stays_text_and_does_not_pass_for_a_roll(table):
    say(table, table.ann, '<script>x</script> <span class="verdict">Success</span> {{ 7 }}')
    page = table.get(table.ben, table.url("table"))
    assert '<script>x</script> <span class="verdict">Success</span> {{ 7 }}' in words(page)
    assert "<script>x" not in page.content.decode()
    assert "entry speech" in page.content.decode()


def test_a_whisper_reaches_its_readers_and_the_gm(table):
    cy = SeatFactory(campaign=table.campaign, name="Cy")
    say(table, table.ann, "Psst", audience="chosen", readers=[table.ben.uid])
    seats = (table.ann, table.ben, table.gm, cy)
    assert ["Psst" in table.page(seat) for seat in seats] == [True, True, True, False]


def test_a_whisper_to_nobody_or_a_stranger_is_not_sent_and_is_kept(table):
    for readers in ([], ["someone-else"]):
        answer = say(table, table.ann, "Psst", audience="chosen", readers=readers)
        assert answer.status_code == 422
        assert Page(answer).forms[0].values["message"] == ["Psst"]
    assert not Entry.objects.filter(kind="message").exists()


def test_an_overlong_message_is_refused_with_its_limit(table):
    assert "2000 characters at most" in words(say(table, table.ann, "a" * 2001))


def test_a_private_note_waits_for_the_gms_reply(table):
    say(table, table.ann, "I pocket the ring", audience="gm")
    assert "A private note from Ann" in table.page(table.gm)
    form = Page(table.get(table.gm, table.url("table"))).form_with("reply")
    table.post(table.gm, form.action, do="reply", reply="Nobody notices")
    assert "A private note" not in table.page(table.gm)
    assert "Nobody notices" in table.page(table.ann)
    assert "ring" not in table.history(table.ben).split()
    assert "notices" not in table.page(table.ben)


@pytest.mark.parametrize("audience", [[], "", "everybody"])
def test_a_message_without_an_audience_goes_to_nobody(table, audience):
    assert "Seen by nobody yet" in words(say(table, table.ann, "Psst", audience=audience))
    assert not Entry.objects.filter(kind="message").exists()


def test_a_whisper_whose_reader_has_been_removed_waits_for_another_choice(table):
    whisper = {"message": "Psst", "audience": "chosen", "readers": table.ben.uid}
    table.do(table.gm, seating.remove, table.ben)
    redrawn = Page(table.post(table.ann, table.url("say"), whisper)).forms[0]
    answer = table.post(table.ann, redrawn.action, redrawn.pressing("say"))
    assert "no longer a player here" in words(answer)
    assert not Entry.objects.filter(kind="message").exists()


def test_a_message_goes_to_no_other_audience_than_the_one_shown(table):
    form = Page(table.post(table.ann, table.url("say"), audience="gm")).forms[0]
    answer = table.post(
        table.ann, form.action, form.pressing("say", message="Hi", audience="table")
    )
    assert "“Seen by” is now the whole table, not the GM only." in words(answer)
    assert not Entry.objects.filter(kind="message").exists()
