import io
import re

import pytest
from django.core.management import CommandError, call_command

from resolution.archive import deleting, sizes
from rpgtools.campaigns.models import Campaign, Part
from tests.table import Table


class Typed(io.StringIO):
    def isatty(self):
        return True


def test_the_list_keeps_its_released_columns(table, capsys):
    call_command("campaigns")
    heading, row = capsys.readouterr().out.splitlines()
    played = table.campaign.entries.latest("pk").created
    assert heading == "ID                SYSTEM      SEATS  LAST PLAYED  NAME"
    assert row == f"{table.campaign.uid}  brawn           3  {played:%Y-%m-%d}   The Test"


def test_the_list_gives_sizes_when_asked(table, capsys):
    call_command("campaigns", "--size")
    assert re.search(r" SIZE  NAME\n.* [1-9]\d* kB  The Test\n", capsys.readouterr().out)


def test_a_campaigns_size_grows_with_its_own_text_alone(table):
    other = Table("brawn").campaign
    before = sizes.of_every_campaign()
    part = Part.objects.filter(campaign=table.campaign).first()
    Part.objects.filter(pk=part.pk).update(folded=part.folded + "x" * 5000)
    after = sizes.of_every_campaign()
    assert after[table.campaign.pk] == before[table.campaign.pk] + 5000
    assert after[other.pk] == before[other.pk]


def test_the_host_deletes_one_campaign_however_large(table, monkeypatch):
    other = Table("brawn").campaign
    monkeypatch.setattr(deleting, "FEW_ROWS", 0)
    call_command("delete_campaign", table.campaign.uid.upper(), "--yes")
    assert list(Campaign.with_hidden.all()) == [other]
    with pytest.raises(CommandError, match="No campaign has the id"):
        call_command("delete_campaign", table.campaign.uid, "--yes")


@pytest.mark.parametrize(
    ("stdin", "said"), [(io.StringIO("y\n"), "add --yes"), (Typed("\n"), "Nothing was deleted")]
)
def test_nothing_is_deleted_without_a_yes(table, monkeypatch, stdin, said):
    monkeypatch.setattr("sys.stdin", stdin)
    with pytest.raises(CommandError, match=said):
        call_command("delete_campaign", table.campaign.uid)
    assert Campaign.objects.count() == 1
    monkeypatch.setattr("sys.stdin", Typed("Yes\n"))
    call_command("delete_campaign", table.campaign.uid)
    assert Campaign.objects.count() == 0
