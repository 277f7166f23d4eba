"""Whatever is pressed, a table that has heard its news shows what a new fetch would."""

import os

import pytest
from django.urls import reverse

from resolution.arabian import rounds
from rpgtools.campaigns.acts import Act
from tests.factories import NPCFactory, PCFactory
from tests.open_table import OpenForm, OpenTable, squeezed
from tests.secrecy.evening import Evening, difference, evenings, played

STEPS = int(os.environ.get("RPGTOOLS_STEPS", 30))
ENDINGS = ("delete", "retire", "hand", "reopen")


class Watched(Evening):
    def __init__(self, system, seed):
        super().__init__(system, seed)
        self.ben_pc = PCFactory(seat=self.ben, name="Birch", example=seed + 1)
        self.foe = NPCFactory(campaign=self.campaign, name="Foe", example=seed + 2, masked=seed % 2)
        self.lurker = NPCFactory(campaign=self.campaign, name="Lurker", hidden=True)
        self.seats = [self.gm, self.ann, self.ben]
        if system == "arabian":
            self.do(self.gm, rounds.begin, 1)

    def first_untruth(self, steps):
        self.begin("opening")
        lineup = {"lineup": f"+{self.foe.uid} +{self.ann_pc.uid}"}
        choices = [lineup, {"against": self.foe.public_uid}, {"against": self.ann_pc.uid}]
        pages = [
            (OpenTable(self, s), OpenForm(self, s, "contest", **chosen), OpenForm(self, s, "say"))
            for s, chosen in zip(self.seats, choices, strict=True)
        ]
        for number in range(steps):
            self.begin(f"step{number}")
            action = self.random.choice(self.ACTIONS)
            action(self)
            for page, *forms in pages:
                if found := self.untruth(page, *forms):
                    return f"{page.seat}, after step {number} ({action.__name__}):\n{found}"
        return ""

    def untruth(self, page, contest, say):
        pieces = page.catch_up()
        if pieces is None:
            contest.redraw()
            say.redraw()
            return ""
        if contest.is_about(pieces):
            contest.redraw()
        shown = page.panels + contest.html + say.html
        true = page.fetch() + squeezed(contest.fetch().text) + squeezed(say.fetch().text)
        return difference(shown.replace("<", "\n<"), true.replace("<", "\n<"))

    def attack(self):
        seat = self.random.choice([self.ann, self.ben])
        form = OpenForm(self, seat, "contest", against=self.named("Foe").public_uid).form
        self.post(seat, form.action, form.pressing("send"))

    def attempt(self):
        self.play(self.ann, [self.ann_pc])

    def contest(self):
        pair = self.random.sample([self.ann_pc, self.ben_pc, self.foe, self.lurker], 2)
        self.play(self.gm, pair, do=self.random.choice(["send", "send", "ask"]))

    def at_the_table(self):
        self.press_any(self.random.choice([self.gm, *self.seats]), self.url("table"))

    def in_a_dialog(self):
        seat, character = self.random.choice(
            [(self.ann, self.ann_pc), *((self.gm, c) for c in (self.ben_pc, self.foe, self.lurker))]
        )
        self.press_any(seat, self.tools_of(character), but=ENDINGS)

    def on_an_entry(self):
        entry = self.random.choice(self.campaign.entries.order_by("-pk")[:4])
        self.press_any(self.gm, self.url("entry_tools", entry.uid))

    def on_a_sheet(self):
        self.press_any(self.ann, reverse("sheet", args=[self.ann_pc.uid]), but=ENDINGS)

    ACTIONS = [attack, attack, attempt, contest, in_a_dialog, in_a_dialog, on_an_entry, on_a_sheet]
    ACTIONS += [at_the_table] * 4


@pytest.mark.parametrize(("system", "seed"), evenings())
def test_no_open_table_is_left_behind(db, system, seed):
    with played(Watched, system, seed) as evening:
        found = evening.first_untruth(STEPS)
    assert not found, found


def test_a_change_that_is_not_told_is_found(db, monkeypatch):
    monkeypatch.setattr(Act, "redraw", lambda *arguments: None)
    with played(Watched, "arabian", 0) as evening:
        assert evening.first_untruth(STEPS)
