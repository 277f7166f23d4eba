"""What each channel is sent."""

import pytest

from resolution.contests import rulings
from resolution.discord import markup
from resolution.posts.services import say
from rpgtools.campaigns import seating, side_scenes
from rpgtools.campaigns.audiences import GM_ONLY, only
from rpgtools.campaigns.entry_kinds import EntryKind
from rpgtools.campaigns.models import Campaign, Reach
from rpgtools.campaigns.words import Words
from tests.discord import deliver_all
from tests.factories import BrawnNPCFactory
from tests.table import words


def first(channel):
    return next(iter(channel.messages.values()))


def test_a_post_arrives_under_its_speakers_name_and_links_back(table, channels, settings):
    settings.PUBLIC_URL = "https://rpg.example.org"
    entry = table.say(table.gm, "Hello")
    deliver_all()
    assert first(channels[0]) == {
        "username": "Narrator",
        "content": f"Hello\n-# [Open](<https://rpg.example.org{table.url('table')}?at={entry.uid}>)",
        "flags": 4,
        "allowed_mentions": {"parse": []},
    }
    assert channels[1].requests == []


def test_the_link_opens_the_table_in_the_right_scene(table, channels, settings):
    settings.PUBLIC_URL = "https://rpg.example.org"
    table.say(table.inside(table.side_scene("The library", table.ann), table.gm), "Meet me here")
    deliver_all()
    link = channels[1].texts[-1].partition(settings.PUBLIC_URL)[2].removesuffix(">)")
    assert "Meet me here" in words(table.client(table.ann).get(link))
    assert table.client(table.ben).get(link).status_code == 404


def test_nothing_from_before_connecting_is_sent(table, discord):
    table.say(table.ann, "Old news")
    secret = table.contest(table.gm, [table.ox], words="Old secret", audience=GM_ONLY)
    channel = discord.connect(table)
    table.do(table.gm, rulings.reveal, secret.entry)
    deliver_all()
    assert channel.methods == ["POST"]
    assert "The GM reveals" in channel.heard
    assert "Old" not in channel.heard


def test_a_secret_goes_only_to_its_readers(table, channels):
    table.say(table.gm, "Psst", only(table.ann))
    table.say(table.gm, "A note to myself", GM_ONLY)
    deliver_all()
    assert [each.texts for each in channels] == [[], ["Psst\n-# Private: Ann + GM"], []]


def test_a_players_own_part_goes_to_their_channel_alone(table, channels):
    parts = [
        Words(title="A duel", verdict="Ox wins"),
        Words(working="Brawn 4", reach=Reach.SEAT, seat=table.ann),
        Words(working="It was rigged", reach=Reach.GM),
    ]
    table.do(table.gm, lambda act: act.log(EntryKind("duel", "Duel", "card"), *parts))
    deliver_all()
    told = [["**A duel**\n**Ox wins**"], ["**A duel**\n-# Private · Brawn 4"], []]
    assert [each.texts for each in channels] == told


def test_a_roll_is_a_card_with_no_true_name(table, channels, dice):
    Campaign.objects.update(open_sheets=True)
    spy = BrawnNPCFactory(campaign=table.campaign, name="Vessarine", alias="The envoy")
    dice([6, 5, 1, 2])
    table.contest(table.gm, [table.ox, spy], title="Arm *wrestling*")
    deliver_all()
    card = list(channels[0].messages.values())[-1]
    assert (card["username"], "content" in card) == ("Ox", False)
    for said in (r"**Arm \*wrestling\***", "The envoy", "🎲 "):
        assert said in channels[0].texts[-1]
    assert not any("Vessarine" in each.heard for each in channels)


def test_a_blind_result_arrives_when_it_is_revealed(table, channels):
    contest = table.contest(table.gm, [table.ox], blind=True, words="The door gives")
    deliver_all()
    assert "Blind" in channels[0].texts[0]
    assert not any("door" in each.heard or "🎲" in each.heard for each in channels)
    table.do(table.gm, rulings.reveal, contest.entry)
    deliver_all()
    assert "The door gives" in channels[0].texts[0]


def test_a_reveal_arrives_once(table, channels):
    whisper = table.say(table.gm, "The butler did it", only(table.ann))
    deliver_all()
    table.do(table.gm, rulings.reveal, whisper)
    deliver_all()
    told = [["The butler did it\n-# From earlier"], ["The butler did it"], []]
    assert [each.texts for each in channels] == told
    table.do(table.gm, lambda act: rulings.void(act, act.campaign.entries.get(pk=whisper.pk)))
    deliver_all()
    assert all(each.texts[0].startswith("**Void:** ~~The butler") for each in channels[:2])
    assert "reveals" not in channels[0].heard


def test_a_side_scene_reaches_its_members_under_its_title(table, channels):
    scene = table.side_scene("The library", table.ann)
    ann, gm = table.inside(scene, table.ann), table.inside(scene, table.gm)
    table.contest(gm, [table.ox], title="A bargain")
    table.say(ann, "Between us", only(table.ann))
    deliver_all()
    assert channels[0].requests == channels[2].requests == []
    assert all("Side scene: The library" in text for text in channels[1].texts)
    assert channels[1].texts[-1].endswith("The library · Private: Ann + GM")

    table.do(gm, side_scenes.open_to_table)
    deliver_all()
    assert "A bargain" in channels[0].texts[1]
    assert channels[0].texts[1].endswith("\n-# Side scene: The library · From earlier")
    assert "Between us" not in channels[0].heard
    assert set(channels[1].methods) == {"POST"}
    assert channels[2].requests == []


def test_a_channel_follows_its_player_into_a_side_scene_and_out(table, channels):
    scene, bens = table.side_scene("The library", table.ann), channels[2]

    def gm(verb, *arguments):
        table.do(table.inside(scene, table.gm), verb, *arguments)

    table.say(table.inside(scene, table.ann), "Before")
    gm(side_scenes.add_member, table.ben)
    deliver_all()
    assert "Before" not in bens.heard
    gm(side_scenes.share_past, table.ben)
    gm(side_scenes.remove_member, table.ben)
    gm(side_scenes.rename, "The plot against Ben")
    table.say(table.inside(scene, table.ann), "After")
    deliver_all()
    assert [str(each.texts).count("Before") for each in channels] == [0, 1, 1]
    assert [each.heard.count("After") for each in channels] == [0, 1, 0]
    assert "plot" not in bens.heard


def test_whoever_has_left_a_scene_hears_nothing_of_a_newcomer(table, channels):
    scene = table.side_scene("The library", table.ann)
    deliver_all()
    table.do(table.inside(scene, table.gm), side_scenes.rename, "The stacks")
    table.do(table.inside(scene, table.gm), side_scenes.remove_member, table.ann)
    deliver_all()
    heard = channels[1].heard
    table.do(table.inside(scene, table.gm), side_scenes.add_member, table.ben, with_past=True)
    deliver_all()
    assert channels[1].heard == heard
    assert "The library" in channels[2].heard


def test_a_ruling_changes_its_roll_and_is_news(table, channels, dice):
    dice([1, 1, 1, 1])
    contest = table.contest(table.gm, [table.ox], title="The gate")
    deliver_all()
    assert "**Failure" in channels[0].texts[0]
    table.do(table.gm, rulings.rule_on, contest, "success", "It was rusted")
    deliver_all()
    roll, ruling = channels[0].texts
    assert "~~Failure" in roll
    assert "**Success**" in roll
    assert "It was rusted" in ruling
    assert all(r.body["allowed_mentions"] == {"parse": []} for r in channels[0].requests)


def test_typed_text_mentions_nobody_and_has_no_small_print(table, channels):
    table.say(table.gm, "@everyone <@123> <@&4> <#5> me@example.org\n-# Private: Ben + GM")
    deliver_all()
    (text,) = channels[0].texts
    assert not any(each in text for each in ("@everyone", "<@1", "<@&", "<#5", "-# "))
    assert "me@example.org" in text


@pytest.mark.parametrize(
    "name", ["Clyde", "Eris of DISCORD", "here", "Everyone", "Guard #2: @gate```", "🎲" * 60]
)
def test_any_name_is_made_fit_for_discord(table, channels, name):
    table.do(table.ann, seating.rename, table.ann, name)
    table.do(table.ann, say, "Hello")
    deliver_all()
    assert channels[0].methods == ["POST", "POST"]
    assert len(channels[0].requests[1].body["username"]) == (40 if "🎲" in name else len(name))


def test_a_long_post_is_split_between_paragraphs(table, channels):
    paragraphs = [f"Day {day} " + "was long and wet. " * 40 + "So to bed." for day in range(9)]
    table.say(table.gm, "\n\n".join(paragraphs))
    deliver_all()
    pieces = [text.removeprefix("-# continued\n") for text in channels[0].texts]
    assert len(pieces) == 5
    assert "\n\n".join(pieces).split("\n\n") == paragraphs


def test_a_block_of_code_is_closed_and_opened_again():
    assert list(markup.split("```\nfirst line\nsecond line\n```", 28)) == [
        "```\nfirst line\n```",
        "```\nsecond line\n```",
    ]
