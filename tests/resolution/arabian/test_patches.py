"""An action that changes only cards or queues sends each open table just those."""

import pytest

from resolution.arabian import rounds, stakes
from resolution.arabian.spec import WOUND, Choices
from rpgtools.live import patches
from tests.factories import ArabianNPCFactory
from tests.open_table import OpenTable
from tests.resolution.arabian.terms import A_FIGHT


def attack(banquet):
    pair, aim = [banquet.samira, banquet.envoy], {banquet.samira: Choices(aim=WOUND)}
    return banquet.contest(banquet.ann, pair, A_FIGHT, aim)


@pytest.fixture
def tables(banquet, dice):
    """In the second round, when Samira's attack has been remembered."""
    banquet.do(banquet.gm, rounds.begin, 1)
    dice([1] * 3, [5] * 5)
    attack(banquet)
    banquet.do(banquet.gm, rounds.begin, 2)
    return [OpenTable(banquet, seat) for seat in (banquet.gm, banquet.ann, banquet.ben)]


def test_an_attack_sends_a_card_to_all_and_a_queue_to_those_whose_it_is(banquet, tables, dice):
    dice([5, 5, 4], [1] * 5)
    attack(banquet)
    hers = banquet.samira.uid
    assert [table.patched() for table in tables] == [{hers, "queue"}, {hers, "queue"}, {hers}]
    assert [table.news() for table in tables] == [""] * 3


def test_harm_sends_a_card_and_what_shows_sheets(banquet, tables, dice):
    dice([5, 5, 4], [1] * 5)
    stake = attack(banquet).arabian_stakes.get()
    for table in tables:
        table.patched()
    banquet.do(banquet.gm, stakes.confirm, stake)
    envoy, panels = banquet.fresh(banquet.envoy), {"queue", "mine", "system-panel"}
    sent = [table.patched() for table in tables]
    assert sent == [{envoy.uid, *panels}, *[{envoy.alias_uid, *panels}] * 2]


def test_a_card_goes_by_the_name_that_each_knows_and_only_to_them(banquet, tables):
    envoy = banquet.fresh(banquet.envoy)
    banquet.do(banquet.gm, rounds.put_out, envoy, out=True)
    assert [table.patched() for table in tables] == [{envoy.uid}, *[{envoy.alias_uid}] * 2]

    lurker = ArabianNPCFactory(campaign=banquet.campaign, hidden=True)
    gm = OpenTable(banquet, banquet.gm)
    banquet.do(banquet.gm, rounds.mark, lurker, acted=True)
    assert (gm.patched(), tables[1].news()) == ({lurker.uid}, "")


def test_a_new_round_sends_the_heading_and_the_cards_of_those_who_had_acted(banquet, tables):
    lurker = ArabianNPCFactory(campaign=banquet.campaign, hidden=True)
    for character in (lurker, banquet.samira):
        banquet.do(banquet.gm, rounds.mark, character, acted=True)
    pages = [OpenTable(banquet, seat) for seat in (banquet.gm, banquet.ben)]
    banquet.do(banquet.gm, rounds.begin, 3)
    for_all = {"now", banquet.samira.uid}
    assert [page.patched() for page in pages] == [{*for_all, lurker.uid}, for_all]
    assert "Round 3" in pages[1].panels


def test_a_page_that_has_missed_a_change_or_cannot_be_patched_fetches_everything(
    banquet, tables, monkeypatch
):
    gm, ann, ben = tables
    sheet = OpenTable(banquet, banquet.ben, patches="")
    viewing = OpenTable(banquet, banquet.gm, **{"as": banquet.ben.uid})
    banquet.do(banquet.gm, rounds.mark, banquet.samira, acted=True)
    assert all(page.news().startswith("event: stale") for page in (sheet, viewing))
    assert gm.patched() == ann.patched() == {banquet.samira.uid}

    banquet.do(banquet.gm, rounds.mark, banquet.nasrin, acted=True)
    assert ben.news().startswith("event: stale")
    assert gm.patched() == {banquet.nasrin.uid}
    monkeypatch.setattr(patches, "_drawer", lambda wanted: 1 / 0)
    assert ann.news().startswith("event: stale")
