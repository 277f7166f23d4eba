"""After a void or a ruling, conditions are what the remaining events give."""

import re

import pytest
from django.urls import reverse

from characters.arabian.rules.sheet import Condition
from resolution.arabian.models import Box, ConditionEvent
from resolution.arabian.spec import WOUND, Choices
from resolution.contests import rulings
from resolution.dice import derive
from rpgtools.campaigns.audiences import GM_ONLY
from tests.characters.arabian.campaign import Game
from tests.characters.arabian.test_lists_pages import edit
from tests.crawl import body
from tests.factories import ArabianNPCFactory
from tests.markup import Page
from tests.resolution.arabian.terms import A_FIGHT
from tests.resolution.archive.archives import exported, imported
from tests.table import client_for, words

BRUISED, INJURED = {"bruised"}, {"bruised", "injured"}


@pytest.fixture
def successes(monkeypatch):
    """Each next throw has this many, whatever the penalties have left of its pool."""
    script = []

    def faces(seed, sides, count, *_):
        fives = script.pop(0)
        return (5,) * fives + (1,) * (count - fives)

    monkeypatch.setattr(derive, "faces_for", faces)
    return lambda *counts: script.extend(counts)


@pytest.fixture
def hit(banquet, successes):
    """The envoy hits Samira, and the GM confirms it."""

    def hit(by=1, aim=WOUND):
        successes(by, 0)
        blow = banquet.attack(banquet.envoy, banquet.samira, aim)
        assert banquet.press(banquet.gm, "confirm").status_code == 204
        return blow

    return hit


@pytest.fixture
def recover(banquet, successes):
    def recover(with_successes=3):
        successes(with_successes)
        banquet.press(banquet.ann, "roll")
        return banquet.last

    banquet.settings(penalties_on_recovery=False)
    return recover


def dialog(banquet, entry):
    return banquet.get(banquet.gm, banquet.url("entry_tools", entry.uid))


def press(banquet, page, button):
    form = Page(page).form_with(button)
    return banquet.post(banquet.gm, form.action, form.pressing(button))


def by_hand(banquet, do):
    banquet.post(banquet.gm, reverse("arabian:conditions", args=[banquet.samira.uid]), do=do)


def test_two_hits_by_one_and_the_first_voided_and_redone(banquet, hit):
    first, _ = hit(), hit()
    assert banquet.marked(banquet.samira) == INJURED
    page = dialog(banquet, first.entry)
    assert "If you void it: Samira goes from Bruised and Injured to Bruised." in words(page)
    press(banquet, page, "redo")
    assert banquet.marked(banquet.samira) == BRUISED
    assert "Samira is not Injured after all" in banquet.page(banquet.ben)
    hit()
    assert banquet.marked(banquet.samira) == INJURED


@pytest.mark.parametrize("rested", [True, False])
def test_confused_twice_is_still_confused_without_the_first(banquet, hit, rested):
    first = hit(aim=Condition.CONFUSED)
    if rested:
        banquet.press(banquet.gm, "rest")
    hit(aim=Condition.CONFUSED)
    assert "If you void it" not in words(dialog(banquet, first.entry))
    banquet.tools(first, "void")
    assert banquet.marked(banquet.samira) == {"confused"}


def test_voiding_a_hit_and_then_its_recovery_leaves_nothing(banquet, hit, recover):
    blow, recovery = hit(by=3), recover()
    assert banquet.marked(banquet.samira) == BRUISED
    for contest in (blow, recovery):
        banquet.tools(contest, "void")
        assert banquet.marked(banquet.samira) == set()


def test_a_rest_that_lifted_nothing_counts_once_the_worse_wound_is_void(banquet, hit):
    _, second = hit(), hit()
    banquet.press(banquet.gm, "rest")
    banquet.tools(second, "void")
    assert banquet.marked(banquet.samira) == set()


def test_what_the_gm_chose_by_hand_stays_as_chosen(banquet, hit):
    first = hit()
    by_hand(banquet, "clear:bruised")
    by_hand(banquet, "mark:bruised")
    by_hand(banquet, "mark:dying")
    banquet.tools(first, "void")
    assert banquet.marked(banquet.samira) == {"bruised", "dying"}


def test_a_ruling_is_shown_first_and_voiding_it_puts_the_hit_back_in_its_place(banquet, hit):
    first, second = hit(), hit(by=3)
    assert "Samira wins:" not in words(dialog(banquet, first.entry))  # Injured either way
    page = dialog(banquet, second.entry)
    assert "Samira wins: Samira goes from Bruised and Injured to Bruised." in words(page)
    press(banquet, page, f"rule:{banquet.samira.uid}")
    banquet.press(banquet.gm, "rest")
    assert banquet.marked(banquet.samira) == set()
    page = dialog(banquet, second.entry.followers.get(kind="ruling"))
    assert "Samira goes from unhurt to Bruised and Injured." in words(page)
    press(banquet, page, "void")
    assert banquet.marked(banquet.samira) == INJURED


def test_a_failed_recovery_that_is_ruled_a_success_counts_when_it_was_rolled(banquet, hit, recover):
    hit()
    failed = recover(with_successes=0)
    hit()
    banquet.tools(failed, "rule:success")
    assert banquet.marked(banquet.samira) == BRUISED


def test_a_void_does_nothing_if_its_effect_is_no_longer_the_one_shown(banquet, hit):
    page = dialog(banquet, hit().entry)
    hit()
    assert "Nothing was done: “" in words(press(banquet, page, "void"))
    assert banquet.marked(banquet.samira) == INJURED


def test_replay_starts_from_what_an_uploaded_sheet_held(banquet, hit):
    banquet.mark(banquet.samira, "bruised", "sick")
    first, _ = hit(), hit()
    banquet.tools(first, "void")
    assert banquet.marked(banquet.samira) == INJURED | {"sick"}


@pytest.mark.parametrize(("later_hits", "left"), [(0, {"sick"}), (1, {"sick", "bruised"})])
def test_a_hit_from_before_an_upgrade_puts_back_only_its_boxes(banquet, hit, later_hits, left):
    by_hand(banquet, "mark:sick")
    old = hit()
    ConditionEvent.objects.all().delete()
    Box.objects.create(stake=old.arabian_stakes.get(), condition="bruised")
    for _ in range(later_hits):
        hit()
    banquet.tools(old, "void")
    assert banquet.marked(banquet.samira) == left
    banquet.tools(hit(), "void")
    assert banquet.marked(banquet.samira) == left


def test_the_events_travel_in_an_archive(banquet, hit):
    hit(), hit()
    gm = imported(exported(banquet.campaign))
    first = gm.campaign.contests.earliest("pk").entry
    client_for(gm).post(reverse("entry_tools", args=[gm.campaign.uid, first.uid]), {"do": "void"})
    assert banquet.marked(gm.campaign.characters.get(name="Samira")) == BRUISED


def news(banquet, **query):
    """What Ben's recap says of conditions."""
    story = body(banquet.get(banquet.ben, banquet.url("recap_markdown"), **query))
    return re.findall(r"Samira (is [\w ]+)", story)


def test_a_recap_drops_the_harm_of_an_attack_voided_in_a_later_game_session(banquet, hit):
    blow = hit(by=3)
    assert news(banquet) == ["is Injured"]
    banquet.end_session("One")
    banquet.tools(blow, "void")
    assert news(banquet, session=blow.entry.session.uid) == []
    assert news(banquet) == []


def test_a_recap_tells_each_remaining_hit_as_the_replay_has_it(banquet, hit):
    first, _ = hit(by=3), hit()
    assert news(banquet) == ["is Injured", "is Dying"]
    banquet.tools(first, f"rule:{banquet.samira.uid}")
    assert news(banquet) == ["is Bruised"]
    banquet.do(banquet.gm, rulings.void, first.entry.followers.get(kind="ruling"))
    assert news(banquet) == ["is Injured", "is Dying"]


def test_a_recap_drops_harm_that_was_shed_before_its_attack_was_voided(banquet, hit, recover):
    blow, _ = hit(), recover()
    assert news(banquet) == ["is Bruised", "is no longer Bruised"]
    banquet.tools(blow, "void")
    assert news(banquet) == []


def test_an_allys_treatment_is_news_and_no_correction(banquet, hit, successes):
    hit()
    successes(3)
    banquet.press(banquet.ben, "roll")
    assert news(banquet) == ["is Bruised", "is no longer Bruised"]
    assert "after all" not in banquet.page(banquet.ann)


def test_revealing_an_attack_keeps_the_harm_to_someone_hidden_secret(banquet, successes):
    lurker = ArabianNPCFactory(campaign=banquet.campaign, name="Lurker", hidden=True)
    successes(1, 0)
    blow = banquet.attack(banquet.samira, lurker, audience=GM_ONLY)
    banquet.press(banquet.gm, "confirm")
    banquet.tools(blow, "reveal")
    assert "Lurker is Bruised" in banquet.history(banquet.gm)
    assert "Samira wins" in banquet.history(banquet.ben)
    assert "Bruised" not in banquet.history(banquet.ben)


def test_public_harm_does_not_lead_to_its_secret_attack(banquet, successes):
    successes(1, 0)
    blow = banquet.attack(banquet.envoy, banquet.samira, audience=GM_ONLY, title="A dart")
    banquet.press(banquet.gm, "confirm")
    page = words(banquet.get(banquet.ben, banquet.url("entry", blow.entry.followers.get().uid)))
    assert "What led to it" not in page
    assert news(banquet) == ["is Bruised"]


def test_waiting_repeated_and_redone_rolls_follow_a_rename(db):
    game = Game()
    foe = ArabianNPCFactory(campaign=game.campaign)
    choices = {game.samira: Choices(specializations=("Knives", "Poisons"))}
    attempt = game.contest(game.ann, [game.samira, foe], A_FIGHT, choices)
    edit(game, "specializations", "Knives", name="Daggers")
    edit(game, "specializations", "Parry", name="Knives")
    edit(game, "vocations", "Assassin", skills="Forgery, Venoms, Disguise, Infiltration, Ambush")
    url = game.url("contest", attempt.uid)
    game.post(game.gm, url, Page(game.get(game.gm, url)).forms[0].pressing("send"))
    assert "Fight 3 + Daggers 1 + Venoms 1 = 5 dice" in game.history(game.ann)

    edit(game, "specializations", "Daggers", name="Blades")
    attempt.refresh_from_db()
    redo = game.post(game.gm, game.url("entry_tools", attempt.entry.uid), do="redo")
    chosen = Page(redo).forms[0].values[f"{game.samira.uid}-specializations"]
    assert chosen == ["Blades", "Venoms"]
    game.post(game.ann, game.url("contest"), do="again", audience="table")
    game.settle(game.campaign.contests.latest("pk"))
    assert "Fight 3 + Blades 1 + Venoms 1 = 5 dice" in game.history(game.ann)
