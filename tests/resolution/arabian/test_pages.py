"""The odds page, the rules reference and the demo."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.arabian.rules.build import STEPS
from resolution.demo import campaigns
from resolution.dice import derive
from tests.factories import ArabianNPCFactory
from tests.table import read_by, words


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("pool=7&target=3", "52.9% to get 3 or more successes with 7 dice"),
        ("pool=7&against=4", "62.8% to win with 7 dice against 4 dice: 17.1% to tie"),
        ("pool=-5&target=1", "33.3% to get 1 or more success"),
        ("pool=11&target=1", "100% to get 1 or more success"),
        ("pool=1&target=2&exploding=off", "odds 0% to get 2"),
        ("pool=1&target=5", "Under 0.1% to get 5"),
        ("pool=1&target=60", "Under 0.1% to get 60"),
        ("pool=24&against=1", "Over 99.9% to win"),
        ("pool=100&against=1", "Over 99.9% to win"),
        ("pool=100&against=1", "under 0.1% to tie and under 0.1% to lose"),
        ("pool=100&against=1&exploding=off", "1 die: 0% to tie and 0% to lose"),
        ("pool=+7+&target=3.0&against=", "52.9%"),
        ("pool=1", "Successes Exactly At least 0 66.7% 100% 1 27.8% 33.3%"),
        ("", "47.3%"),
    ],
)
def test_odds_need_no_sign_in(client, db, query, answer):
    assert answer in words(client.get(f"/odds/?{query}"))


@pytest.mark.parametrize(
    "query",
    ["pool=many", "pool=1e99", "pool=2.5", "target=3", "pool=7&target=-1", "pool=1&against=four"],
)
def test_bad_odds_input_gets_a_field_error(client, db, query):
    response = client.get(f"/odds/?{query}")
    assert response.status_code == 422
    assert "Give a whole number from" in words(response)


def test_the_reference_shows_the_campaigns_settings(banquet, client):
    default = client.get("/rules/arabian/")
    assert "Injured −4 every Function" in words(default)
    assert "Hard 3" in words(default)
    assert all(f'id="{step}"' in default.content.decode() for step in STEPS)
    banquet.settings(tier=2, exploding=False)
    page = words(banquet.get(banquet.ann, banquet.url("rules")))
    assert "Injured −6 every Function" in page
    assert "Hard 4" in page
    assert "Sixes add no dice" in page


@pytest.mark.parametrize("face", [4, 5])
def test_the_demo_plays_whatever_the_dice_say(db, monkeypatch, face):
    monkeypatch.setattr(derive, "faces_for", lambda seed, sides, count, *_: (face,) * count)
    demo = campaigns.play("arabian")
    assert "Back for the letter" in read_by(demo.gm)
    assert "Vessarine Quill" in read_by(demo.gm, "history", q="Vessarine")
    assert 30 <= demo.campaign.entries.count() <= 55
    player = demo.players[-1]
    assert "Vessarine" not in read_by(player) + read_by(player, "history")


def test_the_gms_table_takes_no_more_queries_for_a_larger_cast(banquet, dice):
    def queries_with(guards):
        for number in range(guards):
            guard = ArabianNPCFactory(campaign=banquet.campaign, name=f"Guard {number}")
            banquet.mark(guard, "sick", "bruised")
            dice([5, 1, 1], [1, 1, 1])
            banquet.attack(banquet.samira, guard)
        banquet.get(banquet.gm, banquet.url("table"))
        with CaptureQueriesContext(connection) as queries:
            assert "Apply Injured" in banquet.page(banquet.gm)
        return len(queries)

    banquet.press(banquet.gm, "round:1")
    assert queries_with(1) == queries_with(3)


def test_the_printed_party_has_every_rank(banquet):
    printed = words(banquet.get(banquet.gm, banquet.url("print_party")))
    assert "Academics 3 · Medicine 1" in printed
