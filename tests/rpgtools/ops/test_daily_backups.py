from datetime import timedelta
from types import SimpleNamespace

import filelock
import pytest
from django.utils import timezone

from rpgtools.campaigns.models import Campaign, User
from rpgtools.ops import backups
from rpgtools.ops.backups import daily


@pytest.fixture
def after(table, folder, settings, monkeypatch):
    """`after(hours=24)` moves the clock on, runs the chore, and names what is in backups/."""
    settings.DAILY_BACKUPS = 2
    monkeypatch.setattr(daily, "_failed", None)
    # Neither engine can take a snapshot of a test's open transaction.
    for engine in (backups.sqlite, backups.postgresql):
        monkeypatch.setattr(engine, "snapshot", lambda file: file.write_text("the database"))

    def after(**time):
        now = timezone.now() + timedelta(**time)
        monkeypatch.setattr(timezone, "now", lambda: now)
        daily.back_up_if_due()
        return sorted(file.name for file in folder.glob("backups/*"))

    return after


def test_one_is_made_a_day_and_only_the_oldest_of_those_goes(after, folder):
    others = ["20000101-000000-000000-before-upgrade.zip", "my-daily.zip"]
    (first,) = after(hours=0)
    assert after(hours=23) == [first]
    _, second = after(hours=1)
    for name in others:
        (folder / "backups" / name).touch()
    upgrade, older, _, mine = after(hours=24)
    assert [upgrade, mine] == others
    assert older == second


def test_the_host_can_switch_them_off(after, settings):
    made = after(hours=0)
    settings.DAILY_BACKUPS = 0
    assert after(days=5) == made


def test_an_empty_site_pushes_none_out(after):
    made = after(hours=0)
    Campaign.objects.all().delete()
    User.objects.all().delete()
    assert after(days=5) == made


def test_a_clock_that_was_wrong_does_not_stop_them(after):
    after(days=400)
    assert len(after(days=-400)) == 2


def test_one_worker_makes_it(after, folder):
    with filelock.FileLock(folder / "backup.lock"):
        assert after(hours=0) == []
    assert len(after(hours=0)) == 1


def test_a_nearly_full_disk_is_left_for_play_and_tried_again_later(after, monkeypatch, caplog):
    disk = SimpleNamespace(free=1000)
    monkeypatch.setattr("shutil.disk_usage", lambda path: disk)
    assert after(hours=0) == []
    assert "MB free in" in caplog.text
    disk.free = 10**12
    assert after(minutes=5) == []
    assert len(after(hours=1)) == 1
