"""Writing, reading, versions, pictures, deleting, the diary and the premise."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext

from resolution.archive import deleting
from resolution.notebook import services
from resolution.notebook.models import Page as Row
from resolution.notebook.models import PageVersion
from rpgtools import limits
from rpgtools.campaigns.audiences import TABLE
from rpgtools.campaigns.models import Picture, Seat
from rpgtools.refusal import Refusal
from tests import pictures
from tests.markup import Page
from tests.resolution.archive.archives import exported, imported
from tests.resolution.notebook.helpers import editor, links_in, read, save, show, write
from tests.table import client_for, read_by, words

pytestmark = pytest.mark.usefixtures("quick_decoder")


def listed(table, seat, **query):
    return words(table.get(seat, table.url("notebook"), **query))


def manage(table, seat, page, verb):
    return table.post(seat, table.url("manage_page", page.uid), do=verb)


def texts(page):
    return list(page.versions.filter(gm_only=False).order_by("pk").values_list("text", flat=True))


def add_picture(table, seat, page, query="", data=None):
    file = pictures.upload(data or pictures.plain("red"))
    return table.post(seat, table.url("add_page_picture", page.uid) + query, file=file)


@pytest.mark.parametrize(("who", "readers"), [("gm", ["gm"]), ("ann", ["gm", "ann"])])
def test_a_new_page_is_its_writers_and_the_gms(table, who, readers):
    made = table.post(getattr(table, who), table.url("new_page"), title="The Keep", do="new")
    page = Row.objects.get()
    assert made["HX-Redirect"] == table.url("edit_page", page.uid)
    for name in ("gm", "ann", "ben"):
        seat = getattr(table, name)
        assert read(table, seat, page).status_code == (200 if name in readers else 404)
        assert ("The Keep" in listed(table, seat)) == (name in readers)


def test_a_gm_who_becomes_a_player_loses_the_gms_pages(table):
    page = write(table, table.gm, "Plans")
    Seat.objects.filter(pk=table.gm.pk).update(is_gm=False)
    assert read(table, table.gm, page).status_code == 404


def test_the_gm_only_section_is_not_even_for_the_pages_owner(table):
    page = write(table, table.ann, "Theories", "Mine")
    save(table, table.gm, page, gm_text="She is right")
    save(table, table.ann, page, gm_text="Overwritten")
    assert "She is right" in words(read(table, table.gm, page))
    version = page.versions.get(gm_only=True).uid
    for name in ("page", "edit_page", "page_versions"):
        assert b"is right" not in read(table, table.ann, page, name, version=version).content
    url = table.url("page_versions", page.uid)
    assert table.post(table.ann, url, do=f"restore:{version}").status_code == 404


def test_readers_write_only_on_a_shared_page_and_never_manage_it(table):
    page = write(table, table.ann, "Loot", "A ring", to=[table.ben])
    url, readers = table.url("edit_page", page.uid), table.url("page_readers", page.uid)
    assert "not write on it" in words(table.post(table.ben, url, text="Mine"))
    form = Page(table.get(table.ann, readers)).forms[0]
    assert table.post(table.ann, readers, form.pressing("readers", shared="on")).status_code == 204
    save(table, table.ben, page, text="A ring, and a map")
    assert "and a map" in words(read(table, table.ann, page))
    assert manage(table, table.ben, page, "delete").status_code == 409
    assert show(table, table.ben, page).status_code == 409
    assert table.post(table.ben, readers, audience="table", do="readers").status_code == 409


def test_a_stale_choice_of_readers_is_refused(table):
    page = write(table, table.gm, "Map")
    form = Page(read(table, table.gm, page, "page_readers")).forms[0]
    show(table, table.gm, page, table.ann)
    assert "Until now" in words(table.post(table.gm, form.action, form.pressing("readers")))
    assert read(table, table.ann, page).status_code == 200


def test_two_writers_lose_nothing(table):
    page = write(table, table.ann, "Loot", "A ring", to=TABLE, shared=True)
    anns, bens = editor(table, table.ann, page), editor(table, table.ben, page)
    save(table, table.ann, page, anns, text="A ring\nA map")
    clash = save(table, table.ben, page, bens, text="A ring\nA key", tags="party")
    (form,) = Page(clash).forms
    assert clash.status_code == 422
    save(table, table.ben, page, form, **{"text-keep": form.options["text-keep"][0]})
    assert Row.objects.values_list("text", "tags").get() == ("A ring\nA map\nA key", "party")


def test_a_version_takes_in_a_sitting_but_never_a_loss(table):
    page = write(table, table.gm, "Keep")
    for text in ("It st", "It stands on a hill", "It stands on a cliff", "x"):
        save(table, table.gm, page, text=text)
    PageVersion.objects.update(begun=F("begun") - timedelta(minutes=11))
    save(table, table.gm, page, text="xy", title="Ruin")
    assert texts(page) == ["It stands on a cliff", "x", "xy"]

    old = read(table, table.gm, page, "page_versions", version=page.versions.earliest("pk").uid)
    assert "on a cliff" in words(old)
    (form,) = Page(old).forms
    table.post(table.gm, form.action, do=form.buttons[0])
    assert Row.objects.values_list("title", "text").get() == ("Keep", "It stands on a cliff")
    assert texts(page)[-2:] == ["xy", "It stands on a cliff"]


@pytest.mark.parametrize("at_first", [None, TABLE])
def test_new_writers_get_no_version_from_before(table, at_first):
    page = write(table, table.gm, "Keep", "The duke did it", to=at_first)
    save(table, table.gm, page, text="Nobody knows")
    table.do(table.gm, services.set_audience, page, TABLE, shared=True)
    save(table, table.ann, page, text="Ann has a theory")
    for version, said in zip(page.versions.order_by("pk"), texts(page), strict=True):
        seen = words(read(table, table.ben, page, "page_versions", version=version.uid))
        assert (said in seen) == ("duke" not in said)


def test_the_oldest_versions_give_way(table, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_VERSIONS", 3)
    monkeypatch.setattr(limits, "PAGE_HISTORY", 10)
    page = write(table, table.gm, "Keep", "a")
    for text in "bcd":
        table.do(table.gm, services.save, page, text=text)
    assert texts(page) == ["b", "c", "d"]
    table.do(table.gm, services.save, page, text="e" * 9)
    assert texts(page) == ["d", "e" * 9]


def test_limits_are_named_and_the_rest_is_saved(table, monkeypatch):
    page = write(table, table.ann, "Keep", "Short")
    answer = save(table, table.ann, page, text="x" * (limits.PAGE + 1), title=" ", tags="places")
    assert "holds 50000 characters at most" in words(answer)
    assert Row.objects.values_list("title", "text", "tags").get() == ("Keep", "Short", "places")
    with pytest.raises(Refusal, match="text holds 50,000 characters at most; this has 50,001"):
        write(table, table.gm, "Long", "x" * (limits.PAGE + 1))
    monkeypatch.setattr(limits, "PAGES_OF_PLAYER", 1)
    write(table, table.ben, "Others’ pages don’t count")
    assert "1 pages at most" in words(table.post(table.ann, table.url("new_page"), title="More"))


def test_the_list_is_filtered_by_tag_at_a_fixed_cost(table):
    def queries():
        with CaptureQueriesContext(connection) as made:
            listed(table, table.gm)
        return len(made)

    write(table, table.gm, "Keep", "A [[Lair|ruin]]", tags="#Places, north,, places", to=TABLE)
    write(table, table.gm, "Lair", tags="places, secrets", to=[table.ben])
    listed(table, table.gm)
    few = queries()
    for seat in (table.gm, table.ann, table.ben):
        write(table, seat, "Other", to=[table.ben])
    assert queries() == few
    seen = listed(table, table.ann, tag="PLACES")
    assert "All north Places Keep A ruin #Places #north" in seen
    assert not any(word in seen for word in ("Lair", "secrets", "Other"))


def test_a_deleted_page_comes_back_whole_or_goes_for_good(table):
    page, deleted = write(table, table.ann, "Loot", "A ring", to=TABLE), table.url("deleted_pages")
    add_picture(table, table.ann, page)
    picture = Picture.objects.get().get_absolute_url()
    form = editor(table, table.ann, page)
    manage(table, table.ann, page, "delete")
    assert "has been deleted" in words(save(table, table.ann, page, form, text="Too late"))
    assert table.get(table.ben, picture).status_code == 404
    assert "Loot" not in words(table.get(table.ben, deleted)) + listed(table, table.ben)
    assert table.post(table.ben, deleted, do=f"restore:{page.uid}").status_code == 404
    table.post(table.ann, deleted, do=f"restore:{page.uid}")
    assert "A ring" in words(read(table, table.ben, page))
    assert table.get(table.ben, picture).status_code == 200
    assert table.post(table.ann, deleted, do=f"destroy:{page.uid}").status_code == 404
    manage(table, table.gm, page, "delete")
    table.post(table.gm, deleted, do=f"destroy:{page.uid}")
    assert (Row.objects.count(), Picture.objects.count()) == (0, 0)


def test_a_picture_is_served_to_those_who_read_its_section(table):
    page = write(table, table.gm, "Map", to=[table.ann])
    assert add_picture(table, table.ann, page).status_code == 409
    assert "not a JPEG" in words(add_picture(table, table.gm, page, data=b"Text"))
    for query in ("", "?gm"):
        add_picture(table, table.gm, page, query)
    public, secret = page.pictures.order_by("pk")

    def served(client):
        return [
            client.get(each.picture.get_absolute_url()).status_code for each in (public, secret)
        ]

    clients = [*map(table.client, (table.gm, table.ann, table.ben)), client_for()]
    assert [*map(served, clients)] == [[200, 200], [200, 404], [404, 404], [404, 404]]
    save(table, table.gm, page, **{f"caption-{public.uid}": "The north road"})
    assert "The north road" in words(read(table, table.ann, page))
    table.do(table.gm, services.set_audience, page, TABLE, shared=True)
    assert add_picture(table, table.ann, page, "?gm").status_code == 409
    for row in (public, secret):
        save(table, table.ann, page, do=f"remove:{row.uid}")
    assert list(Picture.objects.all()) == [secret.picture]


def test_a_diary_begins_with_its_first_word_and_stays_with_its_seat(table):
    url = table.url("diary")
    assert url in Page(table.get(table.ann, table.url("table"))).fragments
    first, other_tab = (Page(table.get(table.ann, url)).forms[0] for _ in range(2))
    assert not Row.objects.exists()
    table.post(table.ann, url, first.values, diary="Day one")
    assert table.post(table.ann, url, other_tab.values, diary="Day two").status_code == 422
    diary = Row.objects.get()
    assert "Ann’s diary Day one" in listed(table, table.gm)
    assert "Day one" not in listed(table, table.ben) + words(table.get(table.ben, url))

    manage(table, table.ann, diary, "delete")
    table.post(table.ann, url, diary="Afresh")
    table.post(table.ann, table.url("deleted_pages"), do=f"restore:{diary.uid}")
    assert list(Row.objects.order_by("pk").values_list("is_diary", flat=True)) == [False, True]


def test_the_invitation_has_the_premises_public_text_alone(table):
    def invitation():
        return Client().get(table.campaign.invitation_path).content.decode()

    first = write(table, table.gm, "Draft", "Unready")
    page = write(table, table.gm, "Rain", "*Wet* [[Lair|caves]]", gm_text="Hush", tags="hush")
    assert "Rain" not in invitation()
    for each in (first, page):
        manage(table, table.gm, each, "pin")
    assert "<em>Wet</em> caves" in invitation()
    assert not any(word in invitation().lower() for word in ("hush", "lair", "unready"))
    assert listed(table, table.ann).index("Rain") < listed(table, table.ann).index("Draft")
    assert manage(table, table.ann, write(table, table.ann, "Mine"), "pin").status_code == 409
    table.post(table.gm, table.url("page_readers", page.uid), audience="gm", do="readers")
    assert "Rain" not in invitation()


def test_an_archive_carries_all_of_it_and_deleting_the_campaign_leaves_none(table):
    page = write(table, table.gm, "Fort", "Old words", gm_text="Hush", to=[table.ann], tags="a")
    save(table, table.gm, page, title="Keep", text="New")
    add_picture(table, table.gm, page)
    show(table, table.gm, page, table.ann)
    table.say(table.gm, "See [[Fort]]")
    manage(table, table.ben, write(table, table.ben, "Gone"), "delete")
    archive = exported(table.campaign)
    assert all(rows for name, rows in json.loads(archive)["tables"].items() if "notebook." in name)

    gm = imported(archive)
    ann, copy = gm.campaign.seats.get(name="Ann"), gm.campaign.pages.get(title="Keep")
    log = client_for(ann).get(gm.campaign.get_absolute_url())
    assert links_in(log) == {"Fort": copy.uid}
    assert f'/{copy.uid}/" data-opens>Open the page' in log.content.decode()
    assert copy.uid != page.uid
    assert texts(copy) == ["Old words", "New"]
    assert client_for(ann).get(copy.pictures.get().picture.get_absolute_url()).status_code == 200
    assert "Gone" in read_by(gm, "deleted_pages")
    table.do(gm, deleting.delete_campaign)
    assert set(Row.objects.values_list("campaign", flat=True)) == {table.campaign.pk}
