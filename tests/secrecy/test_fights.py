"""A whole fight tells a player nothing of a foe's sheet, moves or usual defence."""

from django.urls import reverse

from characters import moves
from characters.arabian.rules.moves import Move
from characters.arabian.rules.sheet import Function
from resolution.arabian import attack_previews, rounds, usual
from resolution.arabian.rollers import roller
from tests.factories import ArabianNPCFactory, PCFactory
from tests.markup import Page
from tests.secrecy.evening import Evening, difference, played


class Fight(Evening):
    """`variant` changes all that Ann may not know. Every foe always rolls one success."""

    def __init__(self, variant):
        super().__init__("arabian", 0)
        self.variant, campaign = variant, self.campaign
        campaign.open_sheets = False
        campaign.save()
        self.ben_pc = PCFactory(seat=self.ben, name="Birch", example=1 + variant)
        self.foes = [
            ArabianNPCFactory(campaign=campaign, name="Guard", grade=("extra", "elite")[variant]),
            ArabianNPCFactory(
                campaign=campaign, name=f"True name {variant}", alias="Mask", example=1 + variant
            ),
        ]
        self.lurker = ArabianNPCFactory(campaign=campaign, name=f"Lurker {variant}", hidden=True)

    def faces(self, seed, sides, count, explode, side, nonce):
        """Ann's pools are of 7 dice to attack and 4 to defend, and come first and second."""
        is_hers = int(side) % 2 == self.name.startswith("attack")
        return (5, 5, *[1] * (count - 2)) if is_hers else (5, *[1 + self.variant] * (count - 1))

    def in_secret(self):
        if self.variant:
            self.post(
                self.gm,
                reverse("arabian:set_defence", args=[self.foes[0].uid]),
                do="pool:otherwise",
            )
            for state in ("acted", "out"):
                self.post(self.gm, self.url("arabian:mark_turn"), do=f"{state}:{self.lurker.uid}")
            for character in (self.ben_pc, self.foes[1]):
                moves.save(character, "Hush", Move(function=Function.FIGHT))
                usual.keep_defence(character, Move(function=Function.FIGHT), ask_first=True)

    def press(self, seat, drawn, button, **changed):
        """As a browser would: the change is drawn first."""
        form = Page(drawn).form_with(button)
        form = Page(self.post(seat, form.action, form.values | changed)).form_with(button)
        assert self.post(seat, form.action, form.pressing(button)).status_code < 300
        self.listen()

    def run(self):
        self.listen()
        for number, foe in enumerate(self.foes, 1):
            self.do(self.gm, rounds.begin, number)
            self.begin(f"secret{number}")
            self.in_secret()
            for name in ("attack", "attack-again"):
                self.begin(f"{name}{number}")
                self.press(
                    self.ann, self.get(self.ann, self.url("table")), "send", against=foe.public_uid
                )
        self.begin("defend")
        lineup = " ".join(f"+{each.uid}" for each in (self.foes[0], self.lurker, self.ann_pc))
        self.press(
            self.gm, self.post(self.gm, self.url("contest"), lineup=lineup, audience="table"), "ask"
        )
        self.press(self.ann, self.get(self.ann, self.url("table")), "send")
        return self.everything()


def leak():
    seen = []
    for variant in (0, 1):
        with played(Fight, variant) as fight:
            seen.append(fight.run())
            assert fight.campaign.entries.filter(kind="contest").count() == 4
            assert f"True name {variant}" in fight.history(fight.gm)
    return difference(*seen)


def test_a_fight_tells_nothing_of_hidden_pools(db):
    found = leak()
    assert not found, found


def test_a_planted_leak_of_the_foes_pool_is_found(db, monkeypatch):
    def telling(spec, sides):
        return str([roller(spec, side).pool.total for side in sides])

    monkeypatch.setattr(attack_previews, "_names", telling)
    assert leak()
