import pytest
from django.conf import settings
from django.urls import reverse

from characters import cache, systems
from characters.arabian.campaign_rules import lists_of
from characters.models import Character
from characters.pickfive import rules, store
from rpgtools.campaigns.models import Campaign
from tests.crawl import undone
from tests.factories import NPCFactory, PickFivePCFactory
from tests.markup import Page
from tests.table import Table

FLEET = rules.Sheet((rules.holding("Fleet"),))


@pytest.fixture
def corwin(db):
    return PickFivePCFactory()


def again(character):
    """As the next request would load them."""
    return Character.objects.get(pk=character.pk)


def test_a_sheet_is_read_once(corwin, django_assert_num_queries):
    sheet, copy = store.sheet_of(again(corwin)), again(corwin)
    with django_assert_num_queries(0):
        assert store.sheet_of(copy) == sheet


def test_another_workers_change_is_seen(corwin, monkeypatch):
    store.sheet_of(again(corwin))
    with monkeypatch.context() as other_worker:
        other_worker.setattr(cache, "_kept", type(cache._kept)())
        store.save(again(corwin), FLEET)
    assert store.sheet_of(again(corwin)) == FLEET


def test_a_rollback_or_a_restore_brings_the_old_sheet_back(corwin):
    before = store.sheet_of(again(corwin))
    with undone():
        store.save(corwin, FLEET)
        assert store.sheet_of(corwin) == FLEET
    assert store.sheet_of(again(corwin)) == before


@pytest.mark.parametrize("reader", [again, lambda character: character])
def test_what_is_read_halfway_through_a_failed_write_is_not_used(corwin, reader):
    before = store.sheet_of(corwin)
    cache.clear()
    with undone(), cache.rewriting(corwin):
        corwin.picks.all().delete()
        store.sheet_of(reader(corwin))
    assert store.sheet_of(again(corwin)) == before


def test_saving_an_outdated_copy_does_not_bring_its_sheet_back(corwin):
    outdated = again(corwin)
    store.sheet_of(outdated)
    store.save(corwin, FLEET)
    outdated.save()
    assert store.sheet_of(again(corwin)) == FLEET


def test_the_sheet_unused_for_longest_makes_room(db, monkeypatch, django_assert_num_queries):
    first, second, third = (again(each) for each in PickFivePCFactory.create_batch(3))
    monkeypatch.setattr(cache, "MOST_KEPT", 2)
    cache.clear()
    for character in (first, second, first, third):
        store.sheet_of(character)
    assert len(cache._kept) == 2
    with django_assert_num_queries(0):
        store.sheets_of([first, third])


def edits(page):
    """Each form's first button of each kind, and its texts and first choices changed."""
    for form in Page(page).forms:
        changed = {name: "3" for name in form.values if form.values[name][0].isdecimal()}
        changed |= {name: f"New {name}"[:20] for name in form.texts}
        changed |= {name: values[:1] for name, values in form.options.items()}
        yield form.action, form.values | changed
        for button in {each.split(":")[0]: each for each in form.buttons}.values():
            if not button.startswith(("go", "finish", "stop")):
                yield form.action, form.values | {"do": button}


@pytest.mark.parametrize("key", settings.SYSTEMS)
def test_no_step_of_the_builder_leaves_an_old_sheet_in_the_cache(db, key):
    game, system = Table(key), systems.get(key)
    npc = NPCFactory(campaign=game.campaign)
    sheets = [system.to_file(npc)]
    for step in system.steps(npc):
        for action, sent in edits(game.get(game.gm, reverse("build", args=[npc.uid, step.key]))):
            game.post(game.gm, action, sent)
            sheets.append(system.to_file(again(npc)))
            cache.clear()
            assert system.to_file(again(npc)) == sheets[-1], (step.key, sent)
    assert sheets[0] != sheets[-1]


def test_a_new_price_is_seen(db):
    game = Table("arabian")
    lists_of(Campaign.objects.get())
    costs = Page(game.get(game.gm, game.url("arabian:lists"))).forms[-1]
    game.post(game.gm, costs.action, costs.values | {"equipment_point": 9})
    assert lists_of(Campaign.objects.get()).costs.equipment_point == 9
