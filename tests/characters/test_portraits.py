"""Portraits: choosing them, who gets them, and where they travel."""

import base64
import json
import re

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from characters import disclosure, services
from characters.editing import changing
from characters.models import Character
from characters.portraits import FALSE_FACE
from resolution.archive import deleting
from rpgtools import limits
from rpgtools.accounts import people
from rpgtools.campaigns import seating
from rpgtools.campaigns.acts import acting_as
from rpgtools.campaigns.audiences import only
from rpgtools.campaigns.models import Picture
from rpgtools.campaigns.pictures import preparing
from rpgtools.refusal import Refusal
from tests.crawl import HTMX, body, crawl
from tests.factories import BrawnNPCFactory, CampaignFactory, LoneCharacterFactory, gm_of
from tests.pictures import QUARTERS, noise, plain, portray, quartered, quarters, saved, upload
from tests.resolution.archive.archives import exported, imported
from tests.table import client_for, words

pytestmark = pytest.mark.usefixtures("quick_decoder")
ADDRESS = re.compile(r"/pictures/\w+/thumbnail/")


def choose(table, seat, character, data, route="portrait", **more):
    answer = table.post(seat, reverse(route, args=[character.uid]), file=upload(data), **more)
    character.refresh_from_db()
    return answer


def faces_on(client, url):
    """The colour of each portrait on a page, as that browser gets it."""
    return [
        quarters(client.get(each).content)[0] for each in ADDRESS.findall(body(client.get(url)))
    ]


def faces(table, seat):
    return set(faces_on(table.client(seat), table.url("table")))


def getting(table, url):
    return {
        s.name for s in (table.gm, table.ann, table.ben) if table.get(s, url).status_code == 200
    }


def change(table, npc, verb, *arguments):
    with table.changing(npc):
        verb(npc, *arguments)


@pytest.fixture
def envoy(table):
    """An NPC who is red, and whose false name is green."""
    npc = BrawnNPCFactory(campaign=table.campaign, name="Quill", alias="The envoy")
    choose(table, table.gm, npc, plain("red"))
    choose(table, table.gm, npc, plain("green"), "false_portrait")
    return npc


def test_a_portrait_shows_wherever_the_character_does(table):
    table.contest(table.gm, [table.ox])
    gm, before = table.client(table.gm), table.ben.revision
    assert choose(table, table.ann, table.ox, plain("blue")).status_code == 200
    table.ben.refresh_from_db()
    assert table.ben.revision != before
    for url in (table.url("history"), table.url("cast"), table.url("print_party")):
        assert faces_on(gm, url) == ["blue"]
    assert faces_on(gm, reverse("print_sheet", args=[table.ox.uid])) == ["blue"]
    assert "blue" in faces_on(gm, table.ox.get_absolute_url())
    assert faces_on(table.client(table.ben), table.url("table")) == ["blue"] * 2  # card and roll
    assert table.ox.portrait.thumbnail_url in body(table.get(table.ben, table.url("stream")))


def test_its_script_loads_only_where_one_can_be_chosen(table):
    pages = crawl(table.client(table.ann), table.url("table"), table.ox.get_absolute_url())
    found = {("js/portrait" in body(page), 'id="portrait"' in body(page)) for _, page in pages}
    assert (False, False) in found
    assert (True, True) in found
    assert (True, False) not in found


def test_a_bad_file_says_why_and_the_old_portrait_stays(table):
    old = portray(table.ox)
    answer = choose(table, table.ann, table.ox, saved(noise(64), "JPEG")[:900])
    assert answer.status_code == 422
    assert "That picture is cut short or damaged." in words(answer)
    assert table.ox.portrait.thumbnail_url == old


def test_cropping_replacing_and_removing_leave_nothing_behind(table):
    choose(table, table.ann, table.ox, saved(quartered()))
    first = table.ox.portrait
    data, crop = bytes(first.data), reverse("crop_portrait", args=[table.ox.uid, first.uid])
    assert table.post(table.ann, crop, zoom=9, across=0, down=0).status_code == 409
    table.post(table.ann, crop, zoom=200, across=100, down=100)
    cropped = Picture.objects.get()
    assert (quarters(cropped.thumbnail), bytes(cropped.data)) == (["yellow"] * 4, data)
    assert getting(table, first.thumbnail_url) == set()

    url = reverse("portrait", args=[table.ox.uid])
    late = table.post(table.gm, url, do=f"remove:{first.uid}")
    assert (late.status_code, Picture.objects.count()) == (404, 1)
    choose(table, table.ann, table.ox, plain("red"))
    table.post(table.ann, url, do=f"remove:{Picture.objects.get().uid}")
    assert not Picture.objects.exists()


def test_sending_it_again_does_not_undo_what_came_after(table):
    for colour, key in [("red", "one"), ("blue", "two"), ("red", "one")]:
        choose(table, table.ann, table.ox, plain(colour), key=key)
    assert faces(table, table.ann) == {"blue"}


def test_it_is_decoded_outside_the_campaigns_lock(table, monkeypatch):
    depths, decode = [], preparing._decode
    monkeypatch.setattr(
        preparing, "_decode", lambda *a: depths.append(len(connection.atomic_blocks)) or decode(*a)
    )
    choose(table, table.ann, table.ox, plain("red"))
    assert depths == [len(connection.atomic_blocks)]


def test_other_players_get_the_crop_alone_and_outsiders_nothing(table):
    thumbnail = portray(table.ox)
    whole = table.ox.portrait.get_absolute_url()
    assert getting(table, thumbnail) == {"Gail", "Ann", "Ben"}
    assert getting(table, whole) == {"Gail", "Ann"}
    assert table.get(table.gm, whole, **{"as": table.ben.uid}).status_code == 404
    answer = table.client(table.ben).get(thumbnail, headers={"Accept-Encoding": "gzip"})
    assert answer["Cache-Control"].startswith("private")
    assert (answer["Content-Type"], answer["X-Content-Type-Options"]) == ("image/webp", "nosniff")

    table.do(table.gm, seating.remove, table.ben)
    foreign = client_for(gm_of(CampaignFactory(system="brawn")))
    for outsider in (table.client(table.ben), foreign, client_for(), Client()):
        nothing = outsider.get(f"/pictures/{'a' * 16}/thumbnail/")
        for url in (thumbnail, whole):
            answer = outsider.get(url)
            assert (answer.status_code, answer.content) == (404, nothing.content)


def test_a_hidden_npcs_portrait_is_for_those_who_have_met_them(table):
    npc = BrawnNPCFactory(campaign=table.campaign, hidden=True)
    url = portray(npc)
    assert getting(table, url) == {"Gail"}
    with table.changing(npc) as act:
        disclosure.reveal(act, npc, only(table.ann))
    table.contest(table.gm, [npc], audience=only(table.ann))
    assert getting(table, url) == {"Gail", "Ann"}
    assert faces_on(table.client(table.ann), table.url("history")) == ["red"]
    assert faces(table, table.ben) == set()
    change(table, npc, disclosure.hide)
    assert (getting(table, url), faces(table, table.ann)) == ({"Gail"}, set())


def test_nothing_links_a_false_face_to_the_true_one(table, envoy):
    table.contest(table.gm, [envoy])
    table.post(
        table.gm, table.url("say"), do="say", message="Hail", audience="table", speaker=envoy.uid
    )
    # On its card, among the people met, on the roll and on the post.
    assert faces_on(table.client(table.ann), table.url("table")) == ["green"] * 4
    # card, met, roll, post
    assert faces(table, table.gm) == {"red"}
    assert getting(table, envoy.portrait.thumbnail_url) == {"Gail"}
    assert getting(table, envoy.alias_portrait.get_absolute_url()) == {"Gail"}
    pages = crawl(table.client(table.ann), table.url("table"), table.url("stream"))
    assert not any(envoy.portrait.uid in body(page) for _, page in pages)
    headers = table.get(table.ann, envoy.alias_portrait.thumbnail_url).headers
    assert not {"ETag", "Last-Modified", "Content-Disposition"} & set(headers)

    table.ann.refresh_from_db()
    revision = table.ann.revision
    choose(table, table.gm, envoy, plain("blue"))
    table.ann.refresh_from_db()
    assert table.ann.revision == revision
    url = reverse("false_portrait", args=[envoy.uid])
    table.post(table.gm, url, do=f"remove:{envoy.alias_portrait.uid}")
    assert faces(table, table.ann) == set()


def test_the_true_face_is_for_those_who_have_seen_behind_the_false_one(table, envoy):
    table.contest(table.gm, [envoy])
    scene = table.side_scene("The cellar", table.ann)
    with acting_as(table.inside(scene, table.gm)) as act, changing(act, envoy):
        disclosure.unmask(act, envoy)
    assert getting(table, envoy.portrait.thumbnail_url) == {"Gail", "Ann"}
    assert (faces(table, table.ann), faces(table, table.ben)) == ({"red", "green"}, {"green"})


def test_taking_a_false_name_takes_the_true_face_off_old_entries(table):
    npc = BrawnNPCFactory(campaign=table.campaign, name="Quill")
    portray(npc)
    table.contest(table.gm, [npc])
    change(table, npc, disclosure.set_alias, "The envoy")
    choose(table, table.gm, npc, plain("green"), "false_portrait")
    assert faces_on(table.client(table.ann), table.url("history")) == []


def test_a_false_face_ends_with_the_name_that_players_met(table, envoy):
    change(table, envoy, disclosure.set_alias, "The cook")
    assert (faces(table, table.ann), Picture.objects.count()) == (set(), 1)
    choose(table, table.gm, envoy, plain("blue"), "false_portrait")
    with table.changing(envoy) as act:
        disclosure.unmask(act, envoy)
    assert (faces(table, table.ann), Picture.objects.count()) == ({"red"}, 1)
    assert choose(table, table.gm, envoy, plain("blue"), "false_portrait").status_code == 409


def test_a_false_name_that_nobody_has_met_can_be_retyped(table):
    npc = BrawnNPCFactory(campaign=table.campaign, hidden=True, alias="The evnoy")
    url = portray(npc, column=FALSE_FACE)
    change(table, npc, disclosure.set_alias, "The envoy")
    assert npc.alias_portrait.thumbnail_url == url


def test_a_full_campaign_takes_a_replacement_but_no_more(table, settings):
    settings.CAMPAIGN_PICTURES_MB = 1
    portray(table.ox)
    Picture.objects.update(size=999_000)
    refused = choose(table, table.ben, table.wren, plain("blue"))
    assert refused.status_code == 403
    assert "this site keeps 1 MB of pictures for a campaign" in words(refused)
    assert choose(table, table.ann, table.ox, plain("blue")).status_code == 200
    Picture.objects.update(size=900_000)
    assert choose(table, table.ben, table.wren, saved(noise(600))).status_code == 403
    assert table.wren.portrait is None


def test_a_character_in_no_campaign_has_a_portrait_for_its_owner_alone(db):
    guest, account = client_for(), client_for()
    one, other = LoneCharacterFactory.create_batch(2, owner=guest.user, system="brawn")

    def send(character):
        url = reverse("portrait", args=[character.uid])
        return guest.post(url, {"file": upload(plain("red"))}, headers=HTMX)

    send(one)
    url = Picture.objects.get().thumbnail_url
    assert [each.get(url).status_code for each in (guest, account, Client())] == [200, 404, 404]
    Picture.objects.update(size=limits.PICTURES_ALONE)
    assert "10 MB of pictures for your characters" in words(send(other))
    people.merge(guest.user, account.user)
    assert account.get(url).status_code == 200
    people.delete(account.user)
    assert not Picture.objects.exists()


def test_each_copy_has_a_picture_of_its_own(table, envoy, settings):
    twin = table.do(table.gm, services.duplicate, envoy)
    there, gm = gm_of(CampaignFactory(system="brawn")), table.client(table.gm)
    seating.hold(there, gm.user)
    copy = reverse("copy_sheet", args=[envoy.uid])
    table.post(table.gm, copy, do=f"copy:{there.uid}")
    lone = LoneCharacterFactory(owner=table.client(table.ann).user, system="brawn")
    portray(lone, "blue")
    table.post(table.ann, table.url("new_character"), do=f"bring:{lone.uid}")

    assert quarters(there.campaign.pictures.get(portrait_of__name="Quill").data)[0] == "red"
    assert [quarters(each.data)[0] for each in (twin.portrait, twin.alias_portrait)] == [
        "red",
        "green",
    ]
    services.delete(None, lone)
    table.do(table.gm, services.delete, twin)
    assert faces(table, table.ben) == {"blue", "green"}
    assert Picture.objects.count() == 5

    settings.CAMPAIGN_PICTURES_MB = 0
    there.campaign.characters.update(name="The first copy")
    led_to = table.post(table.gm, copy, do=f"copy:{there.uid}")["HX-Redirect"]
    assert "portrait, so it was not copied" in words(gm.get(led_to))


def test_an_archive_carries_both_faces_and_the_crop(table, envoy):
    choose(table, table.ann, table.ox, saved(quartered()))
    crop = reverse("crop_portrait", args=[table.ox.uid, table.ox.portrait.uid])
    table.post(table.ann, crop, zoom=200, across=0, down=100)
    archive = exported(table.campaign)
    copy = imported(archive).campaign

    assert (
        json.loads(exported(copy))["tables"]["campaigns.picture"]
        == json.loads(archive)["tables"]["campaigns.picture"]
    )
    ben = client_for(copy.seats.get(name="Ben"))
    assert set(faces_on(ben, copy.get_absolute_url())) == {"blue", "green"}
    assert ben.get(envoy.alias_portrait.thumbnail_url).status_code == 404
    table.do(table.gm, deleting.delete_campaign)
    assert set(Picture.objects.values_list("campaign", flat=True)) == {copy.pk}


def test_an_archives_pictures_are_checked_as_uploads_are(table, settings):
    portray(table.ox)
    archive = json.loads(exported(table.campaign))

    def holding(data):
        archive["tables"]["campaigns.picture"][0]["data"] = base64.b64encode(data).decode()
        return imported(archive).campaign.pictures.get()

    kept = holding(saved(quartered(), "JPEG", comment="Ann Smith"))
    assert (bytes(kept.data[8:12]), quarters(kept.thumbnail)) == (b"WEBP", QUARTERS)
    with pytest.raises(Refusal, match="row with id 1: data: That file is not a JPEG"):
        holding(b"<html><script>")
    settings.CAMPAIGN_PICTURES_MB = 0
    with pytest.raises(Refusal, match="keeps no pictures"):
        holding(plain("red"))
    assert Character.objects.filter(name="Ox").count() == 2
