from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from characters.models import Character
from resolution import expiry
from resolution.demo import campaigns
from resolution.dice import seeds
from rpgtools.campaigns.acts import acting_as
from rpgtools.campaigns.models import Action, Campaign, Device, User
from tests.factories import UserFactory
from tests.table import client_for, words


@pytest.fixture
def wait(db, monkeypatch):
    """Move the clock on, and expire what is due."""

    def wait(days):
        now = timezone.now() + timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda: now)
        expiry.expire()

    return wait


@pytest.fixture
def visitor(db):
    """Someone who has opened a demo from the home page, as a player."""
    visitor = Client()
    visitor.table = visitor.post(reverse("demo"), {"game": "brawn", "do": "player"}).url
    return visitor


def test_a_demo_says_that_it_will_go_and_then_goes(visitor, wait):
    assert "deleted after a week without play. Keep this campaign" in words(
        visitor.get(visitor.table)
    )
    wait(days=6)
    assert visitor.get(visitor.table).status_code == 200
    wait(days=2)
    assert not Campaign.with_hidden.exists()
    assert "a demo that nobody kept" in words(visitor.get(visitor.table))


def test_a_demo_stays_while_it_is_played(visitor, wait):
    Action.objects.create(
        campaign=Campaign.objects.get(), key="later", created=timezone.now() + timedelta(days=5)
    )
    wait(days=8)
    assert Campaign.objects.exists()


def test_a_demo_that_is_kept_stays_for_good(visitor, wait):
    for _ in range(2):
        kept = visitor.post(f"{visitor.table}keep/", follow=True)
    assert "is yours to keep" in words(kept)
    assert "Keep this campaign" not in words(kept)
    wait(days=365)
    assert Campaign.objects.exists()


def test_no_other_campaign_goes_not_even_the_hosts_demo(table, wait):
    campaigns.play("brawn")
    wait(days=365)
    assert Campaign.objects.count() == 2


def test_only_a_guest_who_holds_nothing_and_stays_away_goes(table, wait):
    abandoned, visiting = client_for().user, client_for().user
    Device.objects.filter(user=visiting).update(used=timezone.now() + timedelta(days=20))
    with_a_sheet = UserFactory()
    Character.objects.filter(pk=table.ox.pk).update(owner=with_a_sheet, campaign=None, seat=None)
    staying = {
        *(visiting, with_a_sheet, UserFactory(holds=[table.ann])),
        *(UserFactory(username="gail"), UserFactory(created=None)),
    }
    wait(days=30)
    assert abandoned in User.objects.all()
    wait(days=2)
    assert set(User.objects.all()) == staying
    assert Session.objects.get().device.user == visiting


def test_a_key_goes_after_a_month_once_its_seeds_are_retired(table, wait, monkeypatch):
    monkeypatch.setattr(expiry, "KEYS_AT_ONCE", 1)
    Action.objects.all().delete()
    Action.objects.create(key="outside")
    Action.objects.create(key="released", created=None)
    with acting_as(table.gm, "retired"):
        seeds.start(table.campaign)
    with acting_as(table.gm, "in-use"):
        pass
    wait(days=30)
    assert Action.objects.count() == 4
    wait(days=2)
    assert {action.key for action in Action.objects.all()} == {"released", "in-use"}
