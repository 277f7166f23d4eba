"""“Show to…”."""

import pytest
from django.conf import settings

from resolution.demo import campaigns
from rpgtools import limits
from rpgtools.campaigns import side_scenes
from rpgtools.campaigns.models import Entry
from tests.discord import deliver_all
from tests.resolution.notebook.helpers import read, save, show, write
from tests.resolution.posts.helpers import all_read_by, last
from tests.table import client_for, read_by, words


@pytest.fixture
def letter(table):
    return write(table, table.gm, "The letter", "*Burn* [[Lair|this]].", gm_text="A forgery")


def test_it_reaches_its_readers_everywhere_without_the_gm_only_section(table, discord, letter):
    channels = [discord.connect(table, seat) for seat in (None, table.ann, table.ben)]
    show(table, table.gm, letter, table.ann)
    save(table, table.gm, letter, text="Changed later")
    deliver_all()
    (message,) = channels[1].messages.values()
    assert message["content"] == "**Handout: The letter**\n*Burn* this.\n-# Private: Ann + GM"
    assert [len(channel.messages) for channel in channels] == [0, 1, 0]
    seen = all_read_by(table, table.ann, last())
    assert "<em>Burn</em> this." in seen
    assert "**Handout: The letter** *(Private: Ann + GM)*\n\n> *Burn* this." in seen
    assert not any(secret in seen for secret in ("forgery", "Lair", "Changed later"))
    assert "Changed later" in words(read(table, table.ann, letter))
    assert "The letter" not in all_read_by(table, table.ben)
    assert read(table, table.ben, letter).status_code == 404


def test_showing_it_again_adds_readers_who_learn_nothing_of_each_other(table, letter):
    show(table, table.gm, letter, table.ann)
    before = read(table, table.ann, letter).content
    show(table, table.gm, letter, table.ben)
    assert read(table, table.ann, letter).content == before
    assert "Private: Ann and Ben + GM" in words(read(table, table.gm, letter))


def test_in_a_side_scene_it_goes_to_the_members_alone(table, letter):
    gm = table.inside(scene := table.side_scene("The cellar", table.ann), table.gm)
    assert show(table, gm, letter, table.ben).status_code == 422
    show(table, gm, letter)
    assert "Open the page" in table.page(table.inside(scene, table.ann))
    assert "The letter" not in table.page(table.ann)
    assert read(table, table.ben, letter).status_code == 404

    table.do(gm, side_scenes.add_member, table.ben, with_past=True)
    late = table.page(table.inside(scene, table.ben))
    assert ("Burn" in late, "Open the page" in late) == (True, False)


def test_voiding_the_wrong_handout_takes_its_text_back(table, discord, letter):
    channel = discord.connect(table)
    show(table, table.gm, letter)
    deliver_all()
    table.post(table.gm, table.url("entry_tools", (entry := last()).uid), do="void")
    deliver_all()
    assert "Burn" not in all_read_by(table, table.ann, entry) + str(channel.messages)
    assert "Burn" in table.page(table.gm)


@pytest.mark.parametrize("sent", [{}, {"audience": "chosen"}, {"audience": "gm"}])
def test_no_audience_never_means_the_table(table, letter, sent):
    answer = table.post(table.gm, table.url("show_page", letter.uid), sent, do="show")
    assert answer.status_code == 422
    assert not Entry.objects.filter(kind="handout").exists()
    assert read(table, table.ann, letter).status_code == 404


def test_the_log_takes_the_start_of_a_long_page_and_never_half_a_link(table):
    start = "x" * (limits.HANDOUT - 15)
    show(table, table.gm, write(table, table.gm, "Saga", f"{start} [[Secret name|words]] end"))
    said = last().parts.latest("pk").data
    assert (said["text"], said["working"]) == (f"{start} …", "The notebook has the rest.")


@pytest.mark.parametrize("system", settings.SYSTEMS)
def test_each_demo_has_a_premise_a_handout_a_diary_and_a_secret(db, system):
    demo = campaigns.play(system)
    players = read_by(demo.players[0], "notebook")
    assert "The Ninth Lantern" in read_by(demo.gm, "notebook")
    assert "The Ninth Lantern" not in players
    assert all(each in players for each in ("The premise", "#handouts", "’s diary"))
    logged = client_for(demo.players[1]).get(
        f"{demo.campaign.get_absolute_url()}history/?kind=handout"
    )
    assert "Open the page" in words(logged)
