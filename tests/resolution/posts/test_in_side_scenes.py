import pytest

from characters import disclosure, staging
from resolution.models import Seed
from resolution.posts import log
from rpgtools.campaigns import side_scenes
from rpgtools.campaigns.audiences import only
from rpgtools.campaigns.models import Entry
from tests.factories import BrawnNPCFactory
from tests.markup import Page
from tests.resolution.posts.helpers import all_read_by, edit, edit_form, last, preview, say
from tests.table import words


@pytest.fixture
def library(table):
    return table.side_scene("The library", table.ann)


def test_the_box_names_its_scene_and_whatever_is_sent_stays_there(table, library):
    ann = table.inside(library, table.ann)
    assert "In The library" in words(preview(table, ann))
    assert "Seen by only Ann and the GM" in words(preview(table, ann))
    for message in ("Hush", "/me Hush", "/roll d6 Hush"):
        say(table, ann, message)
    assert table.page(ann).count("Hush") == 3
    assert "Hush" not in table.page(table.ann)
    assert "Hush" not in all_read_by(table, table.ben)
    assert "A private note" not in table.page(table.gm)
    assert Seed.objects.get(hash=last().parts.last().data["dice"]["seed"]).for_gm


def test_a_whisper_does_not_leave_the_scene(table, library):
    before = last()
    answer = say(table, table.inside(library, table.ann), "/w Ben Hush")
    assert "Ben is not in this scene" in words(answer)
    assert last() == before


def test_an_npc_speaks_by_the_name_that_all_who_listen_know(table, library):
    fiona = BrawnNPCFactory(campaign=table.campaign, name="Fiona", hidden=True)
    gm, ann = table.inside(library, table.gm), table.inside(library, table.ann)
    assert "Fiona" not in words(preview(table, gm))
    staging.set_in_scene(gm, fiona, True)
    assert "Fiona" in words(preview(table, gm))
    disclosure.introduce(fiona, only(table.ann))
    say(table, gm, "Sit", speaker=fiona.uid)
    assert last().parts.visible_to(ann).first().data["who"] == "Fiona"
    say(table, table.gm, "A voice", speaker=fiona.uid)
    assert last().parts.visible_to(ann).first().data["who"] == "Someone unseen"
    assert "Players see “Someone unseen”" in table.page(table.gm)


def test_earlier_entries_are_the_scenes_own(table, library):
    ann = table.inside(library, table.ann)
    for number in range(log.LENGTH + 1):
        table.say(ann, f"Hush {number}.")
        table.say(table.ben, "Aloud")
    first = Entry.objects.get(uid=log.before(ann).entries[0].uid)
    earlier = words(table.get(ann, table.url("more_log"), before=first.uid))
    assert ("Hush 0." in earlier, "Aloud" in earlier) == (True, False)
    assert table.get(table.ben, table.url("more_log"), before=first.uid).status_code == 404


def test_a_newcomer_reads_no_superseded_text_and_an_open_edit_hears_of_them(table, library):
    ann, gm = table.inside(library, table.ann), table.inside(library, table.gm)
    post = table.say(ann, "I will kill Ben")
    edit(table, ann, post, "I will help Ben")
    form = edit_form(table, ann, post)
    table.do(gm, lambda act: side_scenes.add_member(act, table.ben, with_past=True))
    assert edit(table, ann, post, "I will kill Ben after all", form).status_code == 409
    read = all_read_by(table, table.inside(library, table.ben), post)
    assert ("I will help" in read, "I will kill" in read) == (True, False)


def test_a_draft_is_held_once_if_someone_has_joined_since_it_was_begun(table, library):
    def company(answer):
        return Page(answer).forms[0].values["company"]

    ann = table.inside(library, table.ann)
    begun = company(preview(table, ann))
    table.do(table.inside(library, table.gm), side_scenes.add_member, table.ben)
    redrawn = preview(table, ann, "Hush", company=begun)
    assert "Ben joined after you began this" in words(redrawn)
    assert company(redrawn) == company(say(table, ann, "/oops", company=begun)) == begun
    assert company(preview(table, ann, "", company=begun)) != begun
    assert say(table, ann, "/gm Psst", company=begun).status_code == 200

    held, ben = say(table, ann, "Hush", company=begun), table.inside(library, table.ben)
    assert "Hush" not in table.page(ben)
    say(table, ann, "Hush", company=company(held))
    assert "Hush" in table.page(ben)


def test_nothing_is_written_in_a_scene_that_is_over(table, library):
    table.do(table.inside(library, table.gm), side_scenes.close)
    before, ann = last(), table.inside(library, table.ann)
    assert "This scene is over" in words(preview(table, ann, "Wait"))
    assert "has closed" in words(say(table, ann, "Wait"))
    assert last() == before
