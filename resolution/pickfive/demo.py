"""The demo campaign: three heirs, and a king who has not been seen since winter."""

from collections.abc import Sequence
from typing import Any

from characters import disclosure, services
from characters.editing import changing
from characters.models import Character
from characters.pickfive.rules import EXAMPLES, Pick, files, pick_named
from resolution.contests import rulings
from resolution.demo.scripted import ScriptedCampaign
from resolution.models import Contest
from resolution.notebook import demo as notebook
from resolution.notebook.demo import Sample
from resolution.pickfive.spec import Choices, Terms
from resolution.posts.services import close_note
from resolution.preparing import services as preparing
from resolution.scenes import sharing
from rpgtools.campaigns.audiences import GM_ONLY, only
from rpgtools.campaigns.models import Outcome

ISAURA = {
    "name": "Isaura",
    "concept": "The court painter, who keeps every portrait",
    "known_for": "Knowing things a day early",
    "picks": ["Trump", "Psyche", "Psyche", "Pattern", {"holding": "Spies and Agents"}],
    "possessions": [
        {"kind": "creature", "name": "Tallow, a white ferret", "note": "Fits under any door."},
        {"kind": "artifact", "name": "An unfinished Trump of the king", "secret": True},
    ],
}
GARRICK = {
    "name": "Garrick",
    "concept": "Warden of the mountain stair",
    "known_for": "Never having lost a duel in public",
    "picks": ["Warfare", "Warfare", "Pattern", "Endurance", {"holding": "Army"}],
    "possessions": [{"kind": "artifact", "name": "Second Opinion, a sabre"}],
}
ODILE = {
    "name": "Odile",
    "concept": "A whaler, home after forty years in Shadow",
    "known_for": "Carrying the harbour bell up the hill",
    "picks": ["Strength", "Endurance", "Strength", "Warfare", "Pattern"],
    "possessions": [{"kind": "shadow", "name": "The Grey Sounds", "note": "Time runs fast there."}],
}
VESSARINE = {
    "name": "Vessarine Quill",
    "concept": "The king’s secretary, who still signs his letters",
    "picks": [{"holding": "Spies and Agents"}, "Shape Shifting", "Psyche", "Logrus", "Endurance"],
}


PREMISE = Sample(
    "The king is missing",
    "The king has not been seen since midwinter, and nobody will be the first to say so. You are "
    "his grandchildren, home for the feast, and each of you has been promised something.",
    gm_text="[[Vessarine Quill]] knows where he went. See [[The Ninth Lantern]].",
)
HANDOUT = Sample(
    "The letter on the desk",
    "> If you are reading this, one of you has picked my lock. Good.\n>\n"
    "> Trust [[Fiona]] with anything but the truth, and keep the stair.",
    gm_text="A forgery by [[Vessarine Quill]], an hour old.",
    tags="handouts, clues",
)
LANTERN = (
    "Eight lanterns light the mountain stair. A ninth burns in a Shadow that only "
    "[[Vessarine Quill]] can find, and the king sits under it.\n\n[[Dalt]] is paid to keep looking "
    "elsewhere."
)
DIARY = "[[The wine merchant]] has a Trump. Nobody paints a wine merchant. Tell [[Fiona]] nothing."


def named(*names: str) -> tuple[Pick, ...]:
    return tuple(filter(None, map(pick_named, names)))


def play(script: ScriptedCampaign) -> None:
    script.call_it("The Empty Throne")
    evening = Evening(script)
    evening.the_feast()
    evening.the_duel()
    script.end_session("A chair left empty")
    evening.the_stair()
    evening.the_cellar()
    evening.the_study()
    evening.the_library()
    notebook.fill(script, premise=PREMISE, lantern=LANTERN, diary=DIARY)
    evening.what_comes_next()


class Evening:
    def __init__(self, script: ScriptedCampaign) -> None:
        self.script, self.gm = script, script.gm
        self.mara, self.theo, self.june = map(script.join, ("Mara", "Theo", "June"))
        self.isaura = script.pc(self.mara, ISAURA)
        self.garrick = script.pc(self.theo, GARRICK)
        self.odile = script.pc(self.june, ODILE)
        famous = {e.name: {"name": e.name, **files.write(e.sheet)} for e in EXAMPLES}
        self.fiona = script.npc(famous["Fiona"] | {"known_for": "Smiling before the bad news"})
        self.luke = script.npc(famous["Luke"], alias="The wine merchant")
        self.dalt = script.npc(famous["Dalt"], hidden=True)
        self.vessarine = script.npc(VESSARINE, hidden=True)

    def contest(self, who: Sequence[Character], ground: str, title: str, **more: Any) -> Contest:
        return self.script.contest(self.gm, who, Terms(named(ground)), title=title, **more)

    def the_feast(self) -> None:
        script = self.script
        script.scene("The midsummer feast")
        script.say(self.gm, "Forty places are laid. The one at the head of the table stays empty.")
        script.say(self.theo, "Garrick sits in the next chair along, loudly.")
        note = script.say(self.mara, "I sketch the wine merchant on my napkin.", only(self.mara))
        script.do(self.gm, close_note, note, "The napkin turns cold. He has a Trump.")
        self.contest(
            [self.isaura, self.fiona],
            "Psyche",
            "A look across the table",
            words="It is like leaning on a door and feeling someone lean back, without effort.",
        )
        self.contest(
            [self.garrick, self.odile, self.luke],
            "Endurance",
            "Toast for toast",
            words="Odile is still upright at dawn, and asks what there is for breakfast.",
        )
        self.contest(
            [self.vessarine, self.isaura],
            "Spies and Agents",
            "Who reads whose letters",
            audience=GM_ONLY,
            words="Every note that Isaura sends is copied before it is sealed.",
        )

    def the_duel(self) -> None:
        script, pair = self.script, [self.garrick, self.odile]
        script.scene("The fencing hall")
        script.say(self.june, "You called my mother’s claim a fish story. Pick up a sword.")
        self.contest(pair, "Warfare", "First blood", words="Three passes, and a cut on her wrist.")
        script.say(self.june, "I drop the sword and pick up Garrick.")
        self.contest(pair, "Strength", "Second thoughts", words="He leaves by the window.")
        with script.changing(self.garrick) as act:
            services.add_status(act, self.garrick, "winded")
        self.contest(
            [self.garrick, self.luke],
            "Warfare",
            "A stranger offers a friendly bout",
            ruling=self.luke.uid,
            reason="Garrick’s wine was drugged at the feast.",
            words="Garrick’s arm arrives a moment after he sends it.",
        )
        script.say(self.theo, "That was no wine merchant.")

    def the_stair(self) -> None:
        script = self.script
        script.scene("The mountain stair")
        script.say(self.gm, "Campfires on the lower slopes, and nobody sent for an army.")
        with script.changing(self.garrick) as act:
            services.clear_status(act, self.garrick, self.garrick.statuses.get().uid)
        scout = script.npc({"name": "A mercenary scout", "scale": "mortal"})
        attempt = script.contest(
            self.june, [self.odile, scout], Terms(named("Strength")), title="Take him alive"
        )
        script.settle(attempt, words="He names a price, then a captain.")
        self.contest(
            [self.garrick, self.dalt],
            "Warfare",
            "A shape in the dark rushes the gate",
            sides={self.dalt: Choices(named("Strength", "Endurance"))},
            ruling=Outcome.TIE,
            words="The gate holds, just. Whoever it was laughs on the way down.",
        )
        tie = self.contest([self.garrick, self.odile], "Psyche", "Who gives the orders")
        script.do(self.gm, rulings.rule_on, tie, self.odile.uid, "The sentries look to Odile.")

    def the_cellar(self) -> None:
        """A side scene that the whole table has since been let into."""
        script = self.script
        gm, theo, june = script.side_scene("The cellar", self.theo, self.june)
        script.say(theo, "A truce until the stair is safe. Isaura need not hear of it.")
        script.say(june, "She will have painted it by morning.")
        script.do(gm, sharing.share)

    def the_library(self) -> None:
        """A side scene that is under way, with someone whom only Mara has met."""
        script = self.script
        gm, mara = script.side_scene("The library", self.mara)
        archivist = script.npc({"name": "A royal archivist", "scale": "mortal"}, hidden=True)
        with script.acting(gm) as act, changing(act, archivist):
            disclosure.reveal(act, archivist)
        script.say(gm, "He has the king’s last letter, and would like to be paid for losing it.")
        script.say(mara, "I offer him his own portrait. The others stay out of this.")
        with script.acting(mara) as act, changing(act, self.isaura):
            services.add_status(act, self.isaura, "inky")

    def what_comes_next(self) -> None:
        herald = self.script.waiting_npc({"name": "The herald", "scale": "mortal"}, "court")
        self.script.prepare(
            "The reading of the will",
            "Every chair is taken but one. The herald breaks the seal, and **goes pale**.",
            "The will names [[Fiona]], in wet ink. Vessarine notes who is not surprised.",
            seen=[herald, self.fiona],
            hidden=[self.vessarine],
        )

    def the_study(self) -> None:
        script = self.script
        study = script.prepare(
            "The king’s study",
            "Dust on everything but the inkwell.",
            "[[Fiona]] wants the letters burnt. If she is cornered, she offers up [[Dalt]].",
            hidden=script.campaign.characters.filter(is_npc=True, in_scene=True),
        )
        script.do(self.gm, preparing.start, study)
        notebook.hand_out(script, HANDOUT)
        self.contest(
            [self.isaura, self.luke],
            "Trump",
            "Isaura calls the face on the napkin",
            audience=only(self.mara),
            sides={self.isaura: Choices(named("Trump", "Psyche"))},
            words="He answers. Behind him is a tent, and a map of the stair.",
        )
        script.mark_read()
        script.say(self.mara, "Nobody touch the letters. The ink is still wet.")
        script.say(self.june, "Could the king’s seal go in my pocket unnoticed?", only(self.june))
        script.contest(
            self.theo, [self.garrick, self.fiona], Terms(named("Warfare")), title="Bar her way out"
        )
