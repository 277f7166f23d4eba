import json
import re
from collections import Counter

import pytest
from django.contrib.admin.utils import NestedObjects
from django.db import connection

from characters import services
from resolution.archive import tables
from resolution.demo.campaigns import play
from resolution.dice import seeds
from resolution.models import Contest, Side
from rpgtools.campaigns.models import HasUid, Part
from tests.brawn.play import Effort
from tests.factories import BrawnNPCFactory
from tests.resolution.archive.archives import SYSTEMS, exported, imported
from tests.table import client_for


def census(campaign):
    """Its rows by table, as Django's own cascade finds them: the archive's walk is not asked."""
    collector = NestedObjects(using="default")
    collector.collect([campaign])
    return {
        model._meta.label_lower: sorted(rows, key=lambda row: row.pk)
        for model, rows in collector.model_objs.items()
    }


def plain_values(row):
    """All but ids, tokens and the JSON that holds them."""
    named = row.archive.uids + row.archive.snapshots + row.archive.left_out
    return {
        field.name: getattr(row, field.name)
        for field in row._meta.concrete_fields
        if not (field.primary_key or field.is_relation or field.name in named)
        and field.default not in (tables.new_uid, tables.new_token)
    }


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_played_campaign_comes_back_whole(db, system):
    stage = play(system)
    first = exported(stage.campaign)
    gm = imported(first)
    connection.check_constraints()

    assert exported(gm.campaign) == first
    before, after = census(stage.campaign), census(gm.campaign)
    for rows in (before, after):
        rows.pop("campaigns.readmark")  # an imported log starts read
    for name in before.keys() - {"campaigns.action", "resolution.seed"}:
        assert list(map(plain_values, after[name])) == list(map(plain_values, before[name])), name
    assert after.keys() == before.keys() - {"campaigns.action"}

    uids = {row.uid for rows in before.values() for row in rows if isinstance(row, HasUid)}
    uids |= {character.alias_uid for character in before["characters.character"]}
    assert not uids & set(re.findall(r"[a-z2-7]{16}", first.decode()))
    for seat, sees_hidden in [(gm, True), (gm.campaign.seats.filter(is_gm=False)[0], False)]:
        page = client_for(seat).get(gm.campaign.get_absolute_url())
        assert page.status_code == 200
        assert ("Vessarine Quill" in page.text) == sees_hidden


def test_no_way_into_the_old_table_leaves_with_it(table):
    table.client(table.ann)
    table.contest(table.gm, [table.ox])
    text = exported(table.campaign).decode()
    in_use = table.campaign.seeds.filter(ended=None)
    secrets = [table.campaign.invitation, table.gm.token, table.ann.token]
    assert not [secret for secret in [*secrets, *(s.value for s in in_use)] if secret in text]
    assert in_use.get(for_gm=True).hash in text

    gm = imported(text.encode())
    assert gm.is_gm
    assert gm.token != table.gm.token
    assert not gm.holdings.exists()
    fresh = gm.campaign.seeds.filter(ended=None)
    assert len(fresh) == 2
    assert not [seed for seed in fresh if seed.hash in text]


def test_a_disclosed_seed_travels(table):
    table.contest(table.gm, [table.ox])
    value = table.campaign.seeds.get(for_gm=True).value
    table.do(table.gm, seeds.disclose)
    assert imported(exported(table.campaign)).campaign.seeds.filter(value=value).exists()


def test_a_seed_that_the_file_says_is_in_use_is_retired(table):
    table.do(table.gm, seeds.disclose)
    archive = json.loads(exported(table.campaign))
    planted = archive["tables"]["resolution.seed"][0]
    planted["ended"] = None
    in_use = imported(archive).campaign.seeds.filter(ended=None)
    assert len(in_use) == 2
    assert planted["value"] not in [seed.value for seed in in_use]


def test_whatever_names_a_character_by_id_names_the_new_one(table):
    masked = BrawnNPCFactory(campaign=table.campaign, name="Luke", alias="Rinaldo")
    table.contest(table.gm, [table.ox, masked])
    table.contest(table.ann, [table.ox, masked], sides={table.ox: Effort(2)})
    table.ask([table.ox, table.wren])

    campaign = imported(exported(table.campaign)).campaign
    ox, luke = (campaign.characters.get(name=name) for name in ("Ox", "Luke"))
    subjects = Part.objects.filter(campaign=campaign, entry__kind="contest")
    assert set(subjects.values_list("subject", flat=True)) == {"", ox.uid, luke.uid, luke.alias_uid}
    logged = Side.objects.filter(contest__campaign=campaign).exclude(logged_uid="")
    assert [side.logged_uid for side in logged] == [ox.uid, luke.alias_uid]
    proposal = campaign.contests.get(progress="waiting").proposal
    assert proposal["value"]["opponent"] == luke.alias_uid
    assert proposal["value"]["actor"] == ox.uid
    requests = Counter(Contest.objects.exclude(request="").values_list("request", flat=True))
    assert list(requests.values()) == [2, 2]


def test_secrets_stay_secret_and_play_goes_on(table):
    BrawnNPCFactory(campaign=table.campaign, name="Dalt", hidden=True)
    table.do(table.gm, services.add_status, table.ox, "Ölüm “𐍈”")
    gm = imported(exported(table.campaign))
    ann, url = gm.campaign.seats.get(name="Ann"), gm.campaign.get_absolute_url()
    table.say(ann, "Still here")
    assert "Dalt" in table.get(gm, url).text
    seen = table.get(ann, url).text
    assert "Dalt" not in seen
    assert "Ölüm “𐍈”" in seen
    assert "Still here" in seen
    assert "Still here" not in table.page(table.gm)
