"""What a player can fetch stays the same when hidden values vary under one public outcome."""

import random
from functools import partial

import pytest
from django.urls import reverse

from characters import visibility
from characters.visibility import Cast
from resolution.contests import log_parts
from resolution.contests.forms.gm import GmForm
from resolution.models import Contest
from resolution.posts import changes
from tests.factories import NPCFactory, PCFactory
from tests.resolution.notebook.helpers import write
from tests.resolution.posts.helpers import edit, last, retract, say
from tests.secrecy.evening import FAIR, Evening, difference, evenings, played

# By system: the public terms of an opposed contest, and hidden terms that Ann meets alone.
OPPOSED = {
    "pickfive": [{"ground": ground} for ground in ("Warfare", "Psyche", "Strength")],
    "notamber": [{"call": False}],
    "arabian": [{"function": function} for function in ("fight", "awareness")],
}
ALONE = {
    "pickfive": lambda n: {"ground": "Psyche", "result": "success"},
    "notamber": lambda n: {"difficulty": "other", "number": 4 * n, "lower_1": n},
    "arabian": lambda n: {
        "function": "fight",
        "target": "*other",
        "successes": 25 + n,
        "secret": True,
    },
}
# Those in which the terms above let several oppose several.
WITH_ALLIES = {"pickfive", "notamber"}


class Varied(Evening):
    """`variant` changes all that Ann may not know. The second copies the first's outcomes."""

    def __init__(self, system, seed, variant, outcomes):
        super().__init__(system, seed)
        self.variant, self.outcomes = variant, outcomes
        self.secrets = random.Random(f"{seed} {variant}")
        self.campaign.open_sheets = False
        self.campaign.save()
        number = seed + 1 + variant
        self.ben_pc = PCFactory(seat=self.ben, name="Birch", example=number)
        npc = partial(NPCFactory, campaign=self.campaign)
        self.foes = [
            npc(name="Foe", example=number + 1),
            npc(name=f"True name {variant}", example=number + 2, masked=True),
            npc(name=f"Lurker {variant}", example=number + 3, hidden=True),
            self.ben_pc,
        ]

    def faces(self, seed, sides, count, explode, side, nonce):
        """Ann's own dice are the same in both. Others' differ, but hold as many successes."""
        if nonce.startswith("blind"):
            return FAIR(f"blind {self.variant}", sides, count, explode, side, nonce)
        if side != "2":
            return super().faces(seed, sides, count, explode, side, nonce)
        return (5, *[1 + self.variant] * (count - 1))

    def run(self):
        self.listen()
        for number, foe in enumerate(self.foes):
            self.begin(f"foe{number}")
            terms = self.random.choice(OPPOSED[self.system])
            self.post(self.gm, reverse("notes", args=[foe.uid]), notes=f"Hush {self.variant}")
            if not foe.hidden:
                self.play(self.ann, [self.ann_pc, foe], do="", terms=terms)
            self.publish([self.ann_pc, foe], terms)
            self.play(
                self.gm,
                [self.ann_pc, foe][: 1 + foe.is_npc],
                do="ask",
                terms=terms,
                chooser=self.chooser,
            )
            self.look_and_withdraw()
        if self.system in WITH_ALLIES:
            self.begin("sides")
            self.publish_sides([self.ann_pc, self.ben_pc], self.foes[:3], terms)
        self.begin("posts")
        self.write_and_take_back()
        self.hand_out_a_page()
        self.begin("alone")
        self.publish([self.ann_pc], ALONE[self.system](self.variant))
        self.play(self.gm, [self.ann_pc], do="ask", terms=ALONE[self.system](self.variant))
        self.look_and_withdraw()
        self.begin("blind")
        self.play(
            self.gm,
            [self.ann_pc, self.foes[0]],
            terms=terms,
            blind=True,
            words=f"Hush {self.variant}",
            chooser=self.chooser,
        )
        self.post(self.gm, self.url("scene"), do="end")
        self.listen()
        return self.everything()

    def write_and_take_back(self):
        """Before Ann has looked. A first text is short in one variant, and folded in the other."""
        first = f"Hush {self.variant} " * (1 + 200 * self.variant)
        for seat, speaker in [(self.ben, self.ben_pc), *((self.gm, f) for f in self.foes[1:3])]:
            say(self, seat, first, speaker=speaker.uid)
            edit(self, seat, post := last(), f"Hush again {self.variant}")
            if speaker.hidden:
                retract(self, seat, post)
            else:
                edit(self, seat, post, "Last words")
            if speaker.alias:
                self.post(self.gm, self.url("entry_tools", post.uid), do="void")
        self.listen()

    def hand_out_a_page(self):
        """Its past, its GM-only section and the names behind its links all vary."""
        hush = f"Hush {self.variant}"
        page = write(self, self.gm, hush, hush * (1 + self.variant), gm_text=f"[[Foe]] {hush}")
        text = f"[[True name {self.variant}|A stranger]], [[Hush 0]], [[Lurker 0]] and [[Foe]]"
        self.post(self.gm, self.url("edit_page", page.uid), title="Words", text=text)
        shown = self.post(self.gm, self.url("show_page", page.uid), audience="table", do="show")
        assert shown.status_code == 204
        say(self, self.gm, text)
        self.listen()

    def chooser(self, form):
        return self.random if form.character == self.ann_pc else self.secrets

    def fill(self, *arguments, **options):
        # Which Function a foe rolls, and whether it attacks, is there for all to see.
        raw = super().fill(*arguments, **options)
        return {
            k: v
            for k, v in raw.items()
            if k.startswith("terms") or not k.endswith(("-function", "-aim", "-ground"))
        }

    def publish_sides(self, party, foes, terms):
        who = [*party, *foes]
        self.publish(who, terms, lineup=" ".join(f"+{each.uid}" for each in who))

    def publish(self, who, terms, **more):
        raw = self.fill(self.gm, who, terms, self.chooser, reason=f"Hush {self.variant}", **more)
        form = GmForm(self.gm, Cast(self.gm), raw)
        if verdict := form.preview.verdict:
            first = verdict.results[0].outcome
            wanted = self.outcomes.setdefault(self.name, first)
            if wanted != first:
                offered = [each for each, _ in form.ruling_chips.values()] + [who[0].uid]
                ruling = {
                    "win": who[0].uid,
                    "loss": next(c for c in who[::-1] if c.uid in offered).uid,
                }.get(wanted, wanted)
                raw["winner"] = [v for v, (each, _) in form.ruling_chips.items() if each == ruling]
        assert self.post(self.gm, self.url("contest"), raw, do="send").status_code == 200
        self.listen()

    def look_and_withdraw(self):
        panels = self.get(self.ann, self.url("table"), htmx=True)
        self.heard.append(panels.content.decode())
        for contest in Contest.objects.filter(progress="asked"):
            self.post(self.gm, self.url("contest", contest.uid), do="withdraw")


def leak(system, seed):
    outcomes, seen = {}, []
    for variant in (0, 1):
        with played(Varied, system, seed, variant, outcomes) as evening:
            seen.append(evening.run())
            assert f"True name {variant}" in evening.history(evening.gm)
    return difference(*seen)


@pytest.mark.parametrize(("system", "seed"), evenings(1))
def test_hidden_values_leave_no_trace(db, system, seed):
    found = leak(system, seed)
    assert not found, found


@pytest.mark.parametrize("module", [log_parts, visibility])
def test_a_planted_leak_of_npc_numbers_is_found(db, monkeypatch, module):
    monkeypatch.setattr(module, "sheet_is_open", lambda character: character.is_npc)
    assert leak("notamber", 0)


def test_a_planted_leak_of_a_posts_first_text_is_found(db, monkeypatch):
    monkeypatch.setattr(changes, "_supersede", lambda post: changes.mark([post.pk]))
    assert leak("pickfive", 0)
