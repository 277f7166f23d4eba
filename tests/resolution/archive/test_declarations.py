"""Each model says whether it is archived, and the archive does as it says."""

import gzip
import json

import pytest
from django.apps import apps

from characters.models import Status
from resolution.archive import deleting, tables, upgrades
from resolution.archive.spool import Spool
from resolution.models import Contest, Side
from rpgtools.campaigns.models import Archived, NotArchived
from rpgtools.refusal import Refusal
from tests.brawn.models import Tattoo
from tests.resolution.archive.archives import SYSTEMS, exported, imported, kept
from tests.resolution.archive.freeze import KEPT

OURS = [
    model
    for model in apps.get_models(include_auto_created=True)
    if model.__module__.startswith(("rpgtools.", "characters.", "resolution.", "tests."))
]
ARCHIVED = {table.name: table for system in SYSTEMS for table in tables.archived(system)}


@pytest.fixture
def gm(db):
    return imported(kept("brawn"))


def test_every_model_says_whether_it_is_archived():
    silent = [m for m in OURS if not isinstance(vars(m).get("archive"), Archived | NotArchived)]
    assert silent == [], "See “Changing the models” in docs/adding-a-feature.md."


def test_every_model_that_says_so_has_a_path_to_its_campaign():
    willing = [model for model in OURS if isinstance(vars(model).get("archive"), Archived)]
    assert {model._meta.label_lower for model in willing} == ARCHIVED.keys()


def test_declarations_name_real_columns():
    for table in ARCHIVED.values():
        said = table.declared
        named = {*said.left_out, *said.uids, *said.snapshots, *said.not_empty}
        assert named <= {field.name for field in table.model._meta.fields}, table.name


def test_archived_rows_point_only_at_archived_rows():
    for table in ARCHIVED.values():
        assert set(table.references.values()) <= ARCHIVED.keys(), table.name


@pytest.mark.parametrize("declaration", [None, NotArchived("It is a secret.")])
def test_any_other_model_is_not_exported_but_is_deleted(table, monkeypatch, declaration):
    table.ox.statuses.create(text="A secret address")
    assert b"A secret address" in exported(table.campaign)

    monkeypatch.delattr(Status, "archive")
    if declaration:
        monkeypatch.setattr(Status, "archive", declaration, raising=False)

    assert b"A secret address" not in exported(table.campaign)
    table.do(table.gm, deleting.delete_campaign)
    assert not Status.objects.exists()


def test_bytes_come_back_as_they_were(gm):
    image = bytes(range(256)) * 40
    Tattoo.objects.create(character=gm.campaign.characters.first(), image=image)
    copy = imported(exported(gm.campaign)).campaign
    assert bytes(Tattoo.objects.get(character__campaign=copy).image) == image


def test_bytes_must_be_base64(gm):
    archive = json.loads(exported(gm.campaign))
    archive["tables"]["brawn.tattoo"] = [{"id": 1, "character": 1, "image": "not Base64!"}]
    with pytest.raises(Refusal, match="image: bytes written in Base64 are needed"):
        imported(archive)


def test_a_snapshot_holds_any_object_and_its_uids_are_renamed(gm):
    def snapshot(campaign):
        ox = campaign.characters.get(name="Ox").uid
        # Only a table that comes later in the archive has this one.
        logged = Side.objects.filter(contest__campaign=campaign).latest("pk").logged_uid
        deep = {"who": [ox, f"ally:{ox}", logged], "bonus": 2, "odds": 0.5, "blind": None}
        return {"sides": [{ox: deep}], f"{ox}-pick": True, "goal": "uncharacteristic"}

    def settled(campaign):
        return Contest.objects.filter(campaign=campaign, progress="settled")

    Side.objects.update(logged_uid="anoldfalsenameid")
    settled(gm.campaign).update(terms=snapshot(gm.campaign))
    copy = imported(exported(gm.campaign)).campaign

    assert settled(copy).first().terms == snapshot(copy)
    assert snapshot(copy) != snapshot(gm.campaign)


def test_only_an_older_archive_may_lack_a_newer_table(db):
    archive = json.loads(kept("brawn"))
    del archive["tables"]["brawn.tattoo"]
    with pytest.raises(Refusal, match=r"“brawn\.tattoo” is missing"):
        imported(archive)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_steps_give_every_old_table_its_new_columns(system):
    """Also the tables that happen to be empty in the kept archive."""
    folder = min(path.parent for path in KEPT.glob(f"*/{system}.json.gz"))
    archive = json.loads(gzip.decompress((folder / f"{system}.json.gz").read_bytes()))
    labels = [line.split()[0] for line in (folder / "columns.txt").read_text().splitlines()]
    old = {}
    for name, rows in archive["tables"].items():
        columns = [label.rpartition(".")[2] for label in labels if label.startswith(f"{name}.")]
        old[name] = Spool(rows or [dict.fromkeys(["id", *columns])])

    upgrades.upgrade(old, archive["version"])

    for name, rows in old.items():
        required = {field.name for field in ARCHIVED[name].columns if not field.null}
        for row in rows:
            assert required <= row.keys(), name


def test_a_step_adds_columns_to_the_tables_that_an_archive_has():
    old = {"campaigns.scene": Spool([{"id": 1}])}
    upgrades.add_columns(old, "campaigns.scene", name="")
    upgrades.add_columns(old, "another_system.sheet", name="")
    assert {name: list(rows) for name, rows in old.items()} == {
        "campaigns.scene": [{"id": 1, "name": ""}]
    }
