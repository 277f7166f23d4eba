"""Posts, with their speakers, edits and retractions, and free rolls."""

import pytest

from resolution.contests import rulings
from resolution.discord.models import Delivery
from resolution.posts import changes, services
from resolution.posts.speakers import Speaker
from rpgtools.campaigns.audiences import TABLE, only
from tests.discord import deliver_all
from tests.factories import BrawnNPCFactory
from tests.resolution.posts.helpers import say


def heard_by(channel):
    return [(each["username"], each["content"]) for each in channel.messages.values()]


def test_each_voice_arrives_under_its_name(table, channels):
    spy = BrawnNPCFactory(campaign=table.campaign, name="Vessarine", alias="The envoy")
    channel = channels[0]
    deliver_all()
    channel.messages.clear()
    table.say(table.ann, "I *never* knock.\n\n> Doors are for guests")
    table.do(table.ann, services.say, "bows", TABLE, Speaker.of(table.ox), emote=True)
    table.do(table.ann, services.say, "Back in five")
    table.say(table.gm, "Night falls.")
    table.do(table.gm, services.say, "Good evening.", TABLE, Speaker.of(spy))
    deliver_all()
    assert heard_by(channel) == [
        ("Ox", "I *never* knock.\n\n> Doors are for guests\n-# Played by Ann"),
        ("Ox", "Ox bows\n-# Played by Ann"),
        ("Ann", "Back in five\n-# Table talk"),
        ("Narrator", "Night falls."),
        ("The envoy", "Good evening."),
    ]
    assert not any("Vessarine" in each.heard for each in channels)


@pytest.mark.parametrize("private", [False, True])
def test_an_edit_and_a_retraction_change_the_message_and_send_no_other(table, channels, private):
    post = table.say(table.ann, "I trust him", only(table.ann) if private else TABLE)
    channel = channels[private]
    deliver_all()
    table.do(table.ann, changes.edit, post, "I doubt him")
    deliver_all()
    assert [text.split("\n")[0] for text in channel.texts] == ["I doubt him"]
    table.do(table.ann, changes.retract, post)
    deliver_all()
    assert channel.methods == ["POST", "PATCH", "DELETE"]
    assert not any(each.requests for each in channels if each is not channel)
    assert not Delivery.objects.exists()


def test_what_is_taken_back_in_time_is_never_sent(table, channels):
    edited, retracted = table.say(table.ann, "Rash words"), table.say(table.ann, "Rash deeds")
    table.do(table.ann, changes.edit, edited, "Kind words")
    table.do(table.ann, changes.retract, retracted)
    deliver_all()
    assert [each.methods for each in channels] == [["POST"], [], []]
    assert "Rash" not in channels[0].heard


def test_a_revealed_or_voided_post_has_only_its_latest_text(table, channels):
    post = table.say(table.ann, "Rash words", only(table.ann))
    table.do(table.ann, changes.edit, post, "Kind words")
    table.do(table.gm, rulings.reveal, post)
    deliver_all()
    assert [each.methods for each in channels] == [["POST"], [], []]
    table.do(table.gm, lambda act: rulings.void(act, act.campaign.entries.get(pk=post.pk)))
    deliver_all()
    assert channels[0].texts[0].startswith("**Void:** ~~Kind words~~")
    table.do(table.ann, lambda act: changes.retract(act, act.campaign.entries.get(pk=post.pk)))
    deliver_all()
    assert "Kind" not in str(channels[0].texts)
    assert "Rash" not in channels[0].heard


def test_a_long_post_shrinks_and_goes_whole(table, channels):
    post = table.say(table.gm, "The road goes on. " * 1_100)
    deliver_all()
    assert "".join(channels[0].texts).count("The road goes on.") == 1_100
    table.do(table.gm, changes.edit, post, "The road ends. " * 200)
    deliver_all()
    assert len(channels[0].texts) == 2
    assert "goes on" not in "".join(channels[0].texts)
    table.do(table.gm, changes.retract, post)
    deliver_all()
    assert channels[0].texts == []


def test_a_free_roll_is_a_card_under_its_rollers_name(table, channels, dice):
    dice([3, 4], [6])
    say(table, table.ann, "/roll 2d6+1 to jump", speaker=table.ox.uid)
    say(table, table.ann, "/gmroll d20", speaker=table.ox.uid)
    deliver_all()
    (card,) = channels[0].messages.values()
    assert card["username"] == "Ox"
    assert card["embeds"][0]["description"] == "**Rolls 2d6+1**\nto jump\n🎲 3, 4\n**Total 8**"
    assert [len(each.requests) for each in channels] == [1, 1, 0]
