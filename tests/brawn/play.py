from resolution.contests.choices import SideForm, TermsForm
from resolution.contests.verdict import Preview, SideResult, Verdict
from resolution.systems import PlaySystem
from rpgtools.campaigns.models import Outcome
from rpgtools.web.forms import Stepper
from rpgtools.web.pages import Widget
from tests.brawn import rules


class Effort(SideForm):
    def build(self):
        self.fields["bonus"] = Stepper(f"Bonus for {self.character}", -3, 3, initial=0)


class BrawnPlay(PlaySystem):
    key = "brawn"
    terms_form = TermsForm
    side_form = Effort
    diceless = False

    def preview(self, draft):
        crowd = "Two at most." if len(draft.sides) > 2 else ""
        return Preview(missing=crowd, working=_working(draft.own[0]), button="Roll")

    def describe(self, draft):
        return "A test of Brawn"

    def needs_gm(self, draft):
        return len(draft.sides) > 1

    def judge(self, draft, act):
        throws = [draft.throw(act, s, 6, 1, explode=False, openly=False) for s in draft.sides]
        totals = [_number(s) + t.faces[0] for s, t in zip(draft.sides, throws, strict=True)]
        if len(totals) == 1:
            outcomes = [Outcome.SUCCESS if totals[0] >= rules.TARGET else Outcome.FAILURE]
        elif totals[0] == totals[1]:
            outcomes = [Outcome.TIE] * 2
        else:
            outcomes = [Outcome.WIN if t == max(totals) else Outcome.LOSS for t in totals]
        results = [
            SideResult(side.character, outcome, working=_working(side), throw=throw)
            for side, outcome, throw in zip(draft.sides, outcomes, throws, strict=True)
        ]
        return Verdict(results, opposed=len(totals) == 2, ground="Brawn", why=f"Totals {totals}.")

    def reference(self, campaign):
        return Widget("resolution/brawn/reference.html", {"target": rules.TARGET})

    def demo(self, script):
        player = script.join("Player")
        ox = script.pc(player, {"name": "Ox", "brawn": 4})
        quill = script.npc({"name": "Vessarine Quill", "brawn": 3}, hidden=True)
        script.contest(player, [ox])
        script.contest(script.gm, [quill, ox], audience="gm")


def _number(side):
    return side.character.body.brawn + side.value("bonus", 0)


def _working(side):
    return f"Brawn {side.character.body.brawn} + bonus {side.value('bonus', 0)} + a die"
