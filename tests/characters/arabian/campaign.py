"""A campaign in which Ann plays the ready-made assassin, used through its pages."""

from django.urls import reverse

from characters.arabian.store import sheet_of
from characters.models import Character
from tests.characters.arabian.sheets import ASSASSIN
from tests.factories import ArabianPCFactory
from tests.markup import Page
from tests.table import Table, words


class Game(Table):
    def __init__(self):
        super().__init__("arabian")
        self.samira = ArabianPCFactory(seat=self.ann, name="Samira", sheet=ASSASSIN)

    def draft(self, sheet=None):
        """A character of Ben's that is still in the builder."""
        return ArabianPCFactory(seat=self.ben, name="Idris", sheet=sheet, blank=True, draft=True)

    def sheet(self, character=None):
        return sheet_of(Character.objects.get(pk=(character or self.samira).pk))

    def at(self, name, character=None, *more):
        return reverse(name, args=[(character or self.samira).uid, *more])

    def says(self, seat, name="sheet", character=None, *more):
        return words(self.get(seat, self.at(name, character, *more)))

    def form(self, seat, url, index=-1):
        forms = Page(self.get(seat, url)).forms
        return [form for form in forms if "base" in form.values or form.action == url][index]

    def fill(self, seat, url, do="", form=None, **values):
        """Open a page, change these fields of its form and send it."""
        form = form or self.form(seat, url, 0)
        return self.post(seat, form.action, form.values | values, do=do)

    def step(self, character, key, do="", **values):
        seat = character.seat or self.gm
        return self.fill(seat, self.at("build", character, key), do, **values)
