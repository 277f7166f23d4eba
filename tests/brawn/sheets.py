from pydantic import Field

from characters.files.lenient import Lenient, Whole
from characters.systems import NpcForm, SheetSystem, Step, StepForm
from rpgtools.campaigns.games import Game
from rpgtools.web.forms import Stepper
from tests.brawn import rules
from tests.brawn.models import Body


class Keys(Lenient):
    brawn: Whole = Field(0, ge=0, le=99)


class BrawnForm(StepForm):
    brawn = Stepper("Brawn", 0, 99, required=True)

    def build(self):
        self.row = self.character.body

    def counter(self):
        return f"Brawn {self.row.brawn}"


class QuickForm(NpcForm):
    brawn = Stepper("NPC’s Brawn", 1, 5, initial=2)

    def fill(self, npc):
        Body.objects.filter(character=npc).update(brawn=self.cleaned_data["brawn"] or 2)


class BrawnSheets(SheetSystem):
    game = Game("brawn", "Brawn", "One number and one die.", "By nobody.", open_sheets=False)
    npc_form = QuickForm
    joins = ["body"]
    suggested_statuses = ["winded"]

    def begin(self, character):
        Body.objects.create(character=character)

    def steps(self, character):
        return [Step("brawn", "Brawn", "How strong?", BrawnForm, "characters/brawn/step.html")]

    def problems(self, character):
        return rules.problems(character.body.brawn)

    def present(self, character, *, with_secrets):
        return {"brawn": character.body.brawn}

    def to_file(self, character):
        return {"brawn": character.body.brawn}

    def check_file(self, keys, *, npc):
        return rules.problems(Keys.model_validate(keys).brawn)

    def from_file(self, character, keys):
        Body.objects.filter(character=character).update(brawn=Keys.model_validate(keys).brawn)

    def ready_made(self):
        return [{"name": "Ox", "concept": "Strong as one", "brawn": 5}]
