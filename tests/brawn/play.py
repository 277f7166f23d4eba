from dataclasses import dataclass

from resolution.contests.dice import throw_for
from resolution.contests.system_forms import SideForm, TermsForm
from resolution.contests.verdict import Preview, SideResult, Verdict
from resolution.systems import PlaySystem
from rpgtools.campaigns.audiences import GM_ONLY
from rpgtools.campaigns.models import Outcome
from rpgtools.web.forms import Stepper
from rpgtools.web.pages import Widget
from tests.brawn import rules


@dataclass(frozen=True)
class NoTerms:
    pass


@dataclass(frozen=True)
class Effort:
    bonus: int = 0


class NoTermsForm(TermsForm):
    def terms(self):
        return NoTerms()

    @classmethod
    def field_values(cls, terms, campaign):
        return {}


class EffortForm(SideForm):
    def build(self):
        self.fields["bonus"] = Stepper(f"Bonus for {self.character}", -3, 3, initial=0)

    def choices(self):
        return Effort(self.value("bonus", 0))

    @classmethod
    def field_values(cls, choices):
        return {"bonus": choices.bonus}


class BrawnPlay(PlaySystem):
    key = "brawn"
    terms_type, choices_type = NoTerms, Effort
    terms_form, side_form = NoTermsForm, EffortForm

    def preview(self, spec, step):
        crowd = "Two at most." if len(spec.sides) > 2 else ""
        return Preview(missing=crowd, working=self.working(spec, spec.own[0]), button="Roll")

    def working(self, spec, side):
        return f"Brawn {side.character.body.brawn} + bonus {side.choices.bonus} + a die"

    def describe(self, spec):
        return "A test of Brawn"

    def needs_gm(self, spec):
        return len(spec.sides) > 1

    def judge(self, act, spec):
        throws = [throw_for(act, spec, each, sides=6, count=1) for each in spec.characters]
        totals = [
            side.character.body.brawn + side.choices.bonus + throw.faces[0]
            for side, throw in zip(spec.sides, throws, strict=True)
        ]
        if len(totals) == 1:
            outcomes = [Outcome.SUCCESS if totals[0] >= rules.TARGET else Outcome.FAILURE]
        elif totals[0] == totals[1]:
            outcomes = [Outcome.TIE] * 2
        else:
            outcomes = [Outcome.WIN if t == max(totals) else Outcome.LOSS for t in totals]
        results = [
            SideResult(side.character, outcome, working=self.working(spec, side), throw=throw)
            for side, outcome, throw in zip(spec.sides, outcomes, throws, strict=True)
        ]
        return Verdict(results, opposed=len(totals) == 2, ground="Brawn", why=f"Totals {totals}.")

    def reference(self, campaign):
        return Widget("resolution/brawn/reference.html", {"target": rules.TARGET})


def demo(script):
    player = script.join("Player")
    ox = script.pc(player, {"name": "Ox", "brawn": 4})
    quill = script.npc({"name": "Vessarine Quill", "brawn": 3}, hidden=True)
    script.contest(player, [ox])
    script.contest(script.gm, [quill, ox], audience=GM_ONLY)
