from copy import deepcopy
from dataclasses import replace

import pytest
from django.db import transaction

from characters.arabian import store
from characters.arabian.models import CampaignRules
from characters.arabian.rules.sheet import Condition
from characters.models import Character
from resolution.arabian.spec import WOUND, Choices
from tests.factories import ArabianNPCFactory, ArabianPCFactory
from tests.markup import Page
from tests.resolution.arabian.terms import A_FIGHT
from tests.table import Table


class Banquet(Table):
    """Ann's assassin Samira, Ben's healer Nasrin, and an envoy with pools of 5 and 3."""

    def __init__(self):
        super().__init__("arabian")
        self.samira = ArabianPCFactory(seat=self.ann, name="Samira", example="Samira the Moth")
        self.nasrin = ArabianPCFactory(seat=self.ben, name="Nasrin", example="Nasrin of the Well")
        self.envoy = ArabianNPCFactory(campaign=self.campaign, name="Harun", alias="The envoy")

    def fresh(self, character):
        return Character.objects.get(pk=character.pk)

    def sheet(self, character):
        return store.sheet_of(self.fresh(character))

    def marked(self, character):
        return {condition.value for condition in self.sheet(character).conditions}

    def alter(self, character, **changes):
        with self.changing(character):
            store.save(character, replace(store.sheet_of(character), **changes))

    def mark(self, character, *conditions):
        self.alter(character, conditions=frozenset(map(Condition, conditions)))

    def settings(self, **values):
        CampaignRules.objects.filter(campaign=self.campaign).update(**values)

    def roll(self, function="fight", target="Hard", *, seat=None, do="send", more=None, **side):
        """Samira against a target."""
        terms, sides = {"function": function, "target": target}, {self.samira: side}
        return self.send(seat or self.ann, [self.samira], terms, sides, do=do, **(more or {}))

    def attack(self, attacker, defender, aim=WOUND, **more):
        sides = {attacker: Choices(aim=aim)}
        return self.contest(self.gm, [attacker, defender], A_FIGHT, sides, **more)

    def buttons(self, seat):
        forms = Page(self.get(seat, self.url("table"))).forms
        return {button: form for form in forms for button in form.buttons}

    def press(self, seat, start, **typed):
        """Press the first button on the seat's table whose value starts like this."""
        button, form = next(
            each for each in self.buttons(seat).items() if each[0].startswith(start)
        )
        return self.post(seat, form.action, {**form.values, **typed}, do=button)

    def tools(self, contest, do):
        return self.post(self.gm, self.url("entry_tools", contest.entry.uid), do=do)

    @property
    def last(self):
        return self.campaign.contests.order_by("pk").last()


@pytest.fixture(scope="module")
def laid_banquet(django_db_setup, django_db_blocker):
    """Laid once for each module. Each test's own changes are rolled back inside it."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield Banquet()
        transaction.set_rollback(True)


@pytest.fixture
def banquet(laid_banquet, db):
    return deepcopy(laid_banquet)
