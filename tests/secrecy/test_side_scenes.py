"""An outsider's pages, stream and counts are the same with and without any side scene."""

import pytest
from django.urls import reverse

from characters import onlookers
from resolution.models import Contest
from rpgtools.campaigns import acts, visible_scenes
from rpgtools.campaigns.models import Campaign, Entry, Scene, Scope
from tests.factories import SeatFactory
from tests.markup import Page
from tests.secrecy.evening import difference, evenings, played
from tests.secrecy.test_secret_actions import Interleaved


class WithSideScenes(Interleaved):
    """Ben and Cat come and go in side scenes, and the GM confirms nothing that Ann could read."""

    def __init__(self, system, seed):
        super().__init__(system, seed)
        self.cat = SeatFactory(campaign=self.campaign, name="Cat")
        Campaign.objects.filter(pk=self.campaign.pk).update(open_sheets=seed % 2)

    def there(self, seat):
        return self.inside(self.aside, seat)

    def open_one(self):
        self.make_lurker()
        npcs = [self.foe.uid, self.lurkers[-1].uid]
        form = {"title": f"Hush {self.name}", "players": self.ben.uid, "npcs": npcs}
        self.post(self.gm, self.url("open_side_scene"), form, do="open")
        self.aside = visible_scenes.known_to(self.gm)[-1]
        self.talk_aside()

    def ben_opens_one(self):
        self.post(self.ben, self.url("open_side_scene"), do="open", title="Hush")

    def manage(self, do, **fields):
        self.post(self.gm, self.url("side_scene", self.aside.uid), do=do, **fields)

    def talk_aside(self):
        for seat, audience in [(self.ben, "table"), (self.gm, "table"), (self.ben, "gm")]:
            self.post(
                self.there(seat), self.url("say"), do="say", message="Hush", audience=audience
            )

    def name_the_outsider(self):
        form = {"message": "Hush", "audience": "chosen", "readers": self.ann.uid}
        self.post(self.there(self.gm), self.url("say"), form, do="say")
        self.play(self.there(self.gm), [self.ann_pc], do="ask")
        self.play(self.there(self.gm), [self.foe, self.ann_pc])

    def meet_the_lurker(self):
        lurker = self.lurkers[-1]
        self.post(self.there(self.gm), reverse("reveal_npc", args=[lurker.uid]), do="reveal")
        self.play(self.there(self.ben), [self.ben_pc, lurker])
        self.settle(request=self.waiting(author=self.ben))

    def unmask_the_foe(self):
        self.post(self.there(self.gm), reverse("unmask_npc", args=[self.foe.uid]), do="unmask")
        self.play(self.there(self.gm), [self.ben_pc, self.foe])

    def bring_guards_aside(self):
        form = {"quick-name": "Guard", "quick-count": 2, "quick-shown": "on"}
        self.post(self.there(self.gm), self.url("add_to_scene"), form, do="add")

    def ask_ben_aside(self):
        self.play(self.there(self.gm), [self.ben_pc], do="ask")

    def fight(self):
        if self.system == "arabian":
            self.post(self.there(self.gm), self.url("arabian:begin_round"), do="round:1")
        self.play(self.there(self.gm), [self.foe, self.ben_pc])
        self.play(self.there(self.ben), [self.ben_pc, self.foe])

    def change_someone(self):
        self.post(
            self.there(self.ben), reverse("add_status", args=[self.ben_pc.uid]), status="Hush"
        )
        self.press_any(self.there(self.ben), self.tools_of(self.ben_pc))
        for character in (self.foe, self.ben_pc, self.ann_pc, self.lurkers[-1]):
            # A sheet's standing belongs to no scene, and its player is told of it.
            self.press_any(self.there(self.gm), self.tools_of(character), but=["approve", "reopen"])

    def rule_aside(self):
        entries = Entry.objects.in_log(self.aside.pk).order_by("pk")
        entry = self.random.choice(entries.filter(kind="contest") or entries)
        seat = self.random.choice([self.gm, self.there(self.gm)])
        self.press_any(seat, self.url("entry_tools", entry.uid))

    def press_on_its_tab(self):
        gm = self.there(self.gm)
        for form in Page(self.get(gm, self.url("table"))).forms:
            for button in form.buttons:
                if button.split(":")[0] in ("round", "acted", "rest"):
                    self.post(gm, form.action, form.values, do=button)

    def come_and_go(self):
        self.manage("add", players=self.cat.uid, past="on", meet="on")
        self.manage("rename", title="Hush again")
        self.manage(f"remove:{self.cat.uid}")

    def close_and_reopen(self):
        self.manage("close")
        self.manage("reopen")

    FIRST = [open_one, meet_the_lurker, fight]
    SECRET = [
        open_one,
        ben_opens_one,
        name_the_outsider,
        meet_the_lurker,
        unmask_the_foe,
        bring_guards_aside,
        ask_ben_aside,
        fight,
        change_someone,
        rule_aside,
        press_on_its_tab,
        come_and_go,
        close_and_reopen,
    ]


def leak(system, seed):
    with played(WithSideScenes, system, seed) as evening:
        plain = evening.run(with_secrets=False)
        assert not Scene.objects.filter(is_side=True).exists()
    with played(WithSideScenes, system, seed) as evening:
        with_scenes = evening.run(with_secrets=True)
        assert "Hush" in evening.history(evening.ben, q="hush")
        assert Contest.objects.filter(scope=Scope.SCENE, entry__isnull=False).count() >= 3
    return difference(plain, with_scenes)


@pytest.mark.parametrize(("system", "seed"), evenings(1))
def test_side_scenes_leave_no_trace(db, system, seed):
    found = leak(system, seed)
    assert not found, found


PLANTED = {
    "a hint beyond the scene": (acts, "narrowed", lambda audience, seat: audience),
    "a change that does not wait": (onlookers, "outside", lambda *_: []),
}


@pytest.mark.parametrize("planted", PLANTED)
def test_a_planted_leak_is_heard(db, monkeypatch, planted):
    monkeypatch.setattr(*PLANTED[planted])
    with played(WithSideScenes, "pickfive", 0) as evening:
        evening.begin("planted")
        evening.listen()
        before = list(evening.heard)
        evening.open_one()
        evening.change_someone()
        evening.listen()
        assert evening.heard != before
