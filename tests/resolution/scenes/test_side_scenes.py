"""Opening side scenes, who reads them, and what the GM can do with one."""

import pytest

from rpgtools import limits
from rpgtools.campaigns import seating, side_scenes, visible_scenes
from rpgtools.campaigns.audiences import only
from rpgtools.campaigns.models import Entry
from rpgtools.refusal import Refusal
from tests.crawl import body
from tests.table import words


def manage(table, scene, do, **fields):
    return table.post(table.gm, table.url("side_scene", scene.uid), do=do, **fields)


def say(table, seat, text, audience="table", **more):
    return table.post(seat, table.url("say"), do="say", message=text, audience=audience, **more)


def reads(table, seat, text):
    return text in table.history(seat)


def test_the_gm_opens_one_and_is_taken_to_it(table):
    url = table.url("open_side_scene")
    assert "Give the scene a title" in words(table.post(table.gm, url, do="open"))
    answer = table.post(table.gm, url, do="open", title="The library", players=table.ann.uid)
    (scene,) = visible_scenes.known_to(table.ann)
    assert answer["HX-Redirect"] == f"{table.url('table')}?side={scene.uid}#story"
    assert "Only you and the GM are in this secret scene." in table.page(
        table.inside(scene, table.ann)
    )
    assert "The library" in table.page(table.ann)
    assert "library" not in table.page(table.ben) + table.history(table.ben)


def test_a_player_opens_one_with_the_gm_alone(table, monkeypatch):
    monkeypatch.setattr(limits, "SIDE_SCENES_OF_PLAYER", 1)
    url = table.url("open_side_scene")
    table.post(table.ben, url, do="open", title="A word", players=table.ann.uid)
    assert [scene.members for scene in visible_scenes.known_to(table.gm)] == [(table.ben,)]
    assert "Ask the GM to close one" in words(table.post(table.ben, url, do="open", title="More"))


def test_each_tab_has_its_own_log_and_stream(table, cellar):
    ann = table.inside(cellar, table.ann)
    say(table, ann, "Below stairs")
    say(table, table.ann, "Above stairs")
    for seat, here, there in [(ann, "Below", "Above"), (table.ann, "Above", "Below")]:
        news = body(table.get(seat, table.url("poll")))
        assert here in table.page(seat)
        assert here in news
        assert there not in table.page(seat) + news
        assert "event: elsewhere" in news
    assert "elsewhere" not in body(table.get(table.ben, table.url("poll")))


def test_someone_elses_scene_is_like_none(table, cellar):
    for name in ("table", "poll", "history"):
        theirs, none, empty = (
            table.get(table.ben, table.url(name), side=uid) for uid in (cellar.uid, "a" * 16, "")
        )
        assert theirs.status_code == none.status_code == empty.status_code == 404
        assert words(theirs) == words(none)
    assert table.history(table.ben, scene=cellar.uid) == table.history(table.ben, scene="a" * 16)
    for seat, status in [(table.ann, 200), (table.ben, 404)]:
        viewed = table.get(table.gm, table.url("table"), side=cellar.uid, **{"as": seat.uid})
        assert viewed.status_code == status


def test_an_audience_can_only_be_made_narrower(table, cellar):
    gm = table.inside(cellar, table.gm)
    assert say(table, gm, "Psst", "chosen", readers=table.ben.uid).status_code == 422
    table.say(gm, "Psst", only(table.ann, table.ben))
    assert reads(table, table.ann, "Psst")
    assert not reads(table, table.ben, "Psst")


@pytest.mark.parametrize("ending", ["close", "remove", "share"])
def test_what_is_sent_too_late_is_refused_and_goes_nowhere(table, cellar, ending):
    ann = table.inside(cellar, table.ann)
    manage(table, cellar, f"{ending}:{table.ann.uid}")
    before = Entry.objects.count()
    for answer in (say(table, ann, "Too late"), table.send(ann, [table.ox])):
        assert answer.status_code == 409
        assert "“The cellar”, so nothing was done" in words(answer)
    assert (Entry.objects.count(), table.campaign.contests.count()) == (before, 0)


def test_a_newcomer_reads_from_then_on_until_the_past_is_shared(table, cellar):
    ann = table.inside(cellar, table.ann)
    say(table, ann, "Early words")
    say(table, ann, "A whisper", "gm")
    assert "Share what went before" in words(manage(table, cellar, "add", players=table.ben.uid))
    last = table.say(ann, "Later words")
    assert reads(table, table.ben, "Later words")
    assert not reads(table, table.ben, "Early words")

    assert "Share what went" not in words(manage(table, cellar, f"past:{table.ben.uid}"))
    news = body(table.get(table.inside(cellar, table.ben), table.url("poll"), after=last.uid))
    assert news.index("event: reset") < news.index("Early words")
    assert not reads(table, table.ben, "A whisper")


def test_whoever_leaves_keeps_what_they_read_and_learns_no_more(table, cellar):
    say(table, table.inside(cellar, table.gm), "Early words")
    manage(table, cellar, f"remove:{table.ann.uid}")

    def seen():
        table.ann.refresh_from_db()
        tab = table.inside(cellar, table.ann)
        listed = words(table.get(table.ann, table.url("side_scenes")))
        return table.page(tab), table.history(table.ann), listed, table.ann.revision

    before = seen()
    assert "Early words" in before[0]
    assert "You are no longer in this scene" in before[0]
    manage(table, cellar, "add", players=table.ben.uid, past="on")
    manage(table, cellar, "rename", title="The plot against Ann")
    say(table, table.inside(cellar, table.ben), "Later words")
    manage(table, cellar, "close")
    assert seen() == before


def test_a_closed_scene_can_be_reopened_and_outlasts_game_sessions(table, cellar):
    ann = table.inside(cellar, table.ann)
    manage(table, cellar, "close")
    assert "The cellar" not in table.page(table.ann)
    assert "1 more" in table.page(table.ann)
    manage(table, cellar, "reopen")
    table.do(table.inside(cellar, table.gm), seating.replace_invitation)
    table.end_session("One")
    entry = table.say(ann, "Still here")
    assert (entry.session.number, entry.side_scene_id) == (2, cellar.pk)


def test_the_tables_next_scene_is_everyones_from_any_tab(table, cellar):
    table.post(table.inside(cellar, table.gm), table.url("scene"), do="scene", scene="The hall")
    assert "The hall" in table.page(table.ben)


def test_sharing_opens_all_but_what_was_narrower(table, cellar):
    ann = table.inside(cellar, table.ann)
    say(table, ann, "I sell them out")
    say(table, ann, "A whisper", "gm")
    manage(table, cellar, "share")
    assert "The GM shares the side scene “The cellar”." in table.page(table.ben)
    link = table.url("scene_of_entry", Entry.objects.latest("pk").uid)
    assert cellar.uid in table.get(table.ben, link)["Location"]
    pages = [table.page(table.inside(cellar, table.ben)), table.history(table.ben)]
    pages += [body(table.get(table.ben, table.url(name))) for name in ("recap", "history_csv")]
    for page in pages:
        assert "I sell them out" in page
        assert "A whisper" not in page
    assert "Open a new side scene instead" in words(manage(table, cellar, "reopen"))
    assert "shared already" in words(manage(table, cellar, "share"))


def test_history_filters_by_scene_and_by_what_is_private(table, cellar):
    table.scene("The hall")
    for seat, text in [(table.ann, "First"), (table.inside(cellar, table.ann), "Aside")]:
        say(table, seat, f"{text} words")
    say(table, table.ann, "Whispered words", "gm")
    hall = table.campaign.scenes.get(name="The hall")

    def found(**query):
        page = table.history(table.ann, **query)
        return [text for text in ("First", "Aside", "Whispered") if f"{text} words" in page]

    assert found(scene=cellar.uid) == ["Aside"]
    assert found(scene=hall.uid) == ["First", "Whispered"]
    assert found(seen="private") == ["Aside", "Whispered"]
    assert found(seen="table") == ["First"]


def test_a_recap_tells_each_side_scene_in_one_piece(table):
    table.scene("The hall")
    cellar = table.side_scene("The cellar", table.ann)
    for number, seat in enumerate([table.gm, table.inside(cellar, table.gm)] * 2):
        table.say(seat, f"Line{number}")
    recap = words(table.get(table.ann, table.url("recap")))
    assert sorted(range(4), key=lambda n: recap.index(f"Line{n}")) == [0, 2, 1, 3]
    assert recap.count("Side scene: The cellar") == 1
    assert "cellar" not in words(table.get(table.ann, table.url("recap"), public="on"))
    table.end_session("One")
    table.do(table.inside(cellar, table.gm), side_scenes.close)
    table.say(table.ann, "Line4")
    recap = words(table.get(table.ann, table.url("recap")))
    assert ("Line4" in recap, "cellar" in recap) == (True, False)


def test_a_removed_seat_and_a_gm_are_no_members(table, cellar):
    gm = table.inside(cellar, table.gm)
    table.do(gm, side_scenes.add_member, table.ben)
    table.do(table.gm, seating.remove, table.ann)
    table.do(table.gm, seating.set_role, table.cat, gm=True)
    with pytest.raises(Refusal, match="reads every scene"):
        table.do(gm, side_scenes.add_member, table.cat)
    entry = table.say(table.inside(cellar, table.cat), "As a GM")
    assert [reader.seat for reader in entry.readers.all()] == [table.ben]
    table.do(table.gm, seating.set_role, table.cat, gm=False)
    assert "cellar" not in table.page(table.cat) + table.history(table.cat)


@pytest.mark.parametrize("ending", ["stay", "remove"])
def test_a_reply_to_a_private_note_reaches_its_writer(table, cellar, ending):
    note = table.say(table.inside(cellar, table.ann), "Psst", only(table.ann))
    if ending == "remove":
        manage(table, cellar, f"remove:{table.ann.uid}")
    table.post(table.gm, table.url("note", note.uid), do="reply", reply="Granted")
    assert reads(table, table.ann, "Granted")
    assert ("Granted" in table.page(table.ann)) == (ending == "remove")
