import pytest

from resolution.contests import rulings
from resolution.history import searching
from resolution.models import Seed
from rpgtools.campaigns.audiences import GM_ONLY
from rpgtools.campaigns.models import Part
from tests.resolution.history.helpers import link, shown
from tests.table import words


@pytest.fixture(autouse=True)
def open_sheets(table):
    """So that the whole table sees a player's dice."""
    table.campaign.open_sheets = True
    table.campaign.save(update_fields=["open_sheets"])


def page(table, seat, **query):
    return words(table.get(seat, table.url("dice"), **query))


def in_use(table):
    return list(Seed.objects.filter(campaign=table.campaign, ended=None).order_by("for_gm"))


def everything(table, seat, *contests):
    """Every page on which a seed could show."""
    entries = [table.get(seat, table.url("entry", contest.entry.uid)) for contest in contests]
    seeds = [page(table, seat, seed=seed.hash) for seed in Seed.objects.all()]
    return " ".join([page(table, seat), table.history(seat), *map(words, entries), *seeds])


def test_a_seed_is_hashed_then_used_then_disclosed(table):
    ours, gms = in_use(table)
    assert ours.hash in page(table, table.ann)
    assert "No dice have been rolled" in page(table, table.ann)
    rolls = table.contest(table.ann, [table.ox]), table.contest(table.gm, [table.ox], blind=True)
    assert "Hold 0 Altered 0 Not yet checkable 1" in page(table, table.ben)
    for seed in (ours, gms):
        assert seed.hash in everything(table, table.gm, *rolls)
        assert seed.value not in everything(table, table.gm, *rolls)

    assert table.post(table.ann, table.url("disclose")).status_code == 403
    assert table.get(table.gm, table.url("disclose")).status_code == 405
    for _ in range(2):
        assert table.post(table.gm, table.url("disclose"), key="tap").status_code == 204
    assert Seed.objects.count() == 4
    assert "Hold 1 Altered 0 Not yet checkable 0" in page(table, table.ben)
    assert "Hold 2 Altered 0 Not yet checkable 0" in page(table, table.gm)
    assert ours.value in page(table, table.ben)
    assert gms.value in page(table, table.gm)

    table.do(table.gm, rulings.reveal, rolls[1].entry)
    assert "Only a GM can check 1 more" in page(table, table.ben)
    seen = everything(table, table.ben, *rolls)
    assert not any(secret in seen for secret in (gms.value, gms.hash, in_use(table)[0].value))


def test_an_altered_face_is_caught_and_named(table):
    contest, _ = table.contest(table.ann, [table.ox]), table.contest(table.ben, [table.wren])
    table.end_session("One")
    part = Part.objects.get(entry=contest.entry, rolled=True)
    part.data["dice"]["faces"][0] = part.data["dice"]["faces"][0] % 6 + 1
    part.save()
    response = table.get(table.ben, table.url("dice"))
    assert "1 roll does not match its seed" in words(response)
    assert shown(response) == [contest.entry.uid]
    assert "Altered" in words(table.get(table.ben, table.url("entry", contest.entry.uid)))


def test_a_swapped_seed_is_caught(table):
    ours, _ = in_use(table)
    table.contest(table.ann, [table.ox])
    table.end_session("One")
    Seed.objects.filter(pk=ours.pk).update(value="0" * 64)
    assert "Does not match its hash" in page(table, table.ann)
    assert "Hold 0 Altered 1" in page(table, table.ann)


def test_a_seeds_rolls_are_all_listed_with_their_messages(table, monkeypatch):
    monkeypatch.setattr(searching, "PAGE", 2)
    ours, _ = in_use(table)
    for number in range(3):
        table.send(table.ann, [table.ox], key=f"key{number}")
    table.end_session("One")
    table.send(table.ann, [table.ox], key="later")
    first = table.get(table.ben, table.url("dice"), seed=ours.hash)
    rest = table.client(table.ben).get(table.url("dice") + link(first, "Older"))
    listed = [word for page in (first, rest) for word in words(page).split() if "|" in word]
    assert listed == ["1d6|1|key2", "1d6|1|key1", "1d6|1|key0"]


def test_secret_rolls_change_nothing_for_a_player(table):
    table.contest(table.ann, [table.ox])
    before = page(table, table.ann)
    table.contest(table.gm, [table.ox], audience=GM_ONLY)
    assert "Not yet checkable 2" in page(table, table.gm)
    assert page(table, table.ann) == before


def seed_lines(table, seat):
    return shown(table.get(seat, table.url("history"), kind="seed"))


def test_the_log_speaks_of_a_seed_only_where_there_were_dice(table):
    table.end_session("Talk")
    assert seed_lines(table, table.gm) == []
    table.contest(table.ann, [table.ox])
    table.end_session("Dice")
    table.end_session("Talk again")
    assert len(seed_lines(table, table.ben)) == 1
    said = table.history(table.ben, kind="seed")
    assert "Dice that the whole table saw can now be checked" in said
    assert not [seed for seed in Seed.objects.all() if seed.hash in said]


def test_a_seed_line_does_not_give_a_secret_roll_away(table):
    table.contest(table.gm, [table.ox], audience=GM_ONLY)
    table.end_session("One")
    assert seed_lines(table, table.ann) == []
    assert len(seed_lines(table, table.gm)) == 1


def test_with_sheets_closed_a_player_is_told_that_only_a_gm_can_check_their_dice(table):
    table.campaign.open_sheets = False
    table.campaign.save(update_fields=["open_sheets"])
    _, gms = in_use(table)
    roll = table.contest(table.ann, [table.ox])
    table.end_session("One")
    assert "Only a GM can check the latest dice" in table.history(table.ann)
    assert "While sheets are closed, that can include your own" in page(table, table.ann)
    assert "Only a GM can check it" in words(
        table.get(table.ann, table.url("entry", roll.entry.uid))
    )
    assert gms.value not in everything(table, table.ann, roll)


def test_a_long_log_is_checked_whole_only_on_request(table, monkeypatch):
    monkeypatch.setattr("resolution.history.views.dice.LATEST", 2)
    (old, _), first = in_use(table), table.contest(table.ann, [table.ox])
    table.post(table.gm, table.url("disclose"))
    for _ in range(3):
        table.contest(table.ann, [table.ox])
    part = first.entry.parts.get(rolled=True)
    part.data["dice"]["faces"][0] = part.data["dice"]["faces"][0] % 6 + 1
    part.save()
    latest, whole = page(table, table.ben), page(table, table.ben, all="")
    assert "covers the latest 2 rolls. Check the whole log" in latest
    assert "Altered 0 Not yet checkable 2" in latest
    assert "Altered 1 Not yet checkable 3" in whole
    assert (old.hash in latest, old.hash in whole) == (False, True)
