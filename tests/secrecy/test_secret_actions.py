"""What a player can fetch stays the same when wholly secret actions are interleaved."""

import random
from itertools import islice

import pytest
from django.urls import reverse

from characters.forms import NotesForm
from characters.models import Characters
from characters.portraits import FALSE_FACE, TRUE_FACE
from resolution.discord import queueing, wording
from resolution.models import Contest
from resolution.notebook import services as notebook
from resolution.notebook.models import Pages
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import TABLE
from rpgtools.campaigns.models import Entry
from tests import pictures
from tests.crawl import crawl
from tests.factories import NPCFactory, PCFactory
from tests.markup import Page
from tests.resolution.notebook.helpers import write
from tests.secrecy.evening import Evening, difference, evenings, played

pytestmark = pytest.mark.usefixtures("quick_decoder")


class Interleaved(Evening):
    def __init__(self, system, seed):
        super().__init__(system, seed)
        self.ben_pc = PCFactory(seat=self.ben, name="Birch", example=seed + 1)
        self.foe = NPCFactory(campaign=self.campaign, name="Foe", example=seed + 2, masked=seed % 2)
        self.spare = PCFactory(seat=self.ben, name="Cedar", example=seed + 3)
        pictures.portray(self.ben_pc, "blue")
        pictures.portray(self.foe, "green", FALSE_FACE if self.foe.alias else TRUE_FACE)
        self.handout = write(self, self.gm, "Words", "[[Hush]] [[Lurker]] [[Foe]]", to=[self.ann])
        self.diary = self.do(self.ann, notebook.write_diary, "[[Words]] [[Hush]] [[Guard 1]]")
        self.lurkers, self.open_entries, self.secret_entries = [], [], []

    def run(self, *, with_secrets):
        script = random.Random(self.seed)
        public = script.sample(self.PUBLIC, len(self.PUBLIC))
        secret = self.SECRET + script.sample(self.SECRET, 5)
        script.shuffle(secret)
        steps = [(action, True) for action in self.FIRST]
        for number, action in enumerate(public):
            steps += [(action, False), *((s, True) for s in secret[number :: len(public)])]
        self.listen()
        for number, (action, is_secret) in enumerate(steps):
            if with_secrets or not is_secret:
                self.begin(f"step{number}")
                last = Entry.objects.latest("pk").pk
                action(self)
                new = Entry.objects.filter(pk__gt=last, kind__in=["contest", "message"])
                (self.secret_entries if is_secret else self.open_entries).extend(new.order_by("pk"))
                self.listen()
        return self.everything()

    def settle(self, *, request, **changes):
        """The GM settles the newest attempt, or acts for the player who was asked."""
        if request:
            raw = Page(self.get(self.gm, self.url("contest", request.uid))).forms[0].values
            who = [side.character for side in request.sides.all()]
            self.post(
                self.gm,
                self.url("contest", request.uid),
                self.fill(self.gm, who) | raw | changes,
                do="send",
            )

    def waiting(self, **which):
        return (
            Contest.objects.filter(progress__in=["asked", "waiting"], **which).order_by("pk").last()
        )

    # What Ann may know of.

    def talk(self):
        self.post(self.ben, self.url("say"), do="say", message="Words for all", audience="table")

    def write(self, seat, message, **more):
        sent = {"do": "say", "message": message, "audience": "table", **more}
        assert self.post(seat, self.url("say"), sent).status_code == 200
        return Entry.objects.latest("pk")

    def tell_the_story(self):
        self.write(self.gm, "*Words*: [[Words]], [[Hush]], [[Lurker]]", speaker=self.foe.uid)
        self.write(self.ann, "/w Birch Words for one")
        if self.seed % 2:  # otherwise all free dice are secret, and Pick Five has no Dice page
            self.write(self.ann, "/roll 20d6+1 Words")

    def attempt(self):
        self.play(self.ann, [self.ann_pc])
        self.settle(request=self.waiting(author=self.ann))

    def challenge(self):
        self.play(self.ann, [self.ann_pc, self.foe])
        self.settle(request=self.waiting(author=self.ann))

    def duel(self):
        # What Ben has used up in secret, he rightly can't use here.
        unspent = {f"{self.ben_pc.uid}-active": []}
        self.play(self.gm, [self.ann_pc, self.ben_pc], **unspent)

    def request(self):
        self.play(self.gm, [self.ann_pc], do="ask")

    def rule(self):
        if self.open_entries:
            self.press_any(
                self.gm, self.url("entry_tools", self.random.choice(self.open_entries).uid)
            )

    def bring_guards(self):
        form = {"quick-name": "Guard", "quick-count": 2, "quick-shown": "on"}
        self.post(self.gm, self.url("add_to_scene"), form, do="add")

    def new_scene(self):
        self.post(self.gm, self.url("scene"), do="scene", scene="Elsewhere")

    def end_the_session(self):
        self.post(self.gm, self.url("scene"), do="end")

    def hand_on(self):
        url = reverse("hand_over", args=[self.spare.uid])
        self.post(self.gm, url, do=f"hand:{self.ann.uid}")

    PUBLIC = [
        hand_on,
        talk,
        tell_the_story,
        attempt,
        challenge,
        duel,
        request,
        rule,
        rule,
        bring_guards,
        new_scene,
        end_the_session,
    ]

    # What she may not.

    def make_lurker(self):
        number = self.random.randrange(8)
        name = self.random.choice(["Lurker", "Guard 1"])
        self.lurkers.append(
            NPCFactory(campaign=self.campaign, name=name, example=number, hidden=True)
        )

    def handle_lurker(self):
        url = self.tools_of(self.random.choice(self.lurkers))
        self.press_any(self.gm, url, but=["reveal", "delete"])

    def spy_on_ann(self):
        self.play(
            self.gm, [self.random.choice([*self.lurkers, self.foe]), self.ann_pc], audience="gm"
        )

    def test_ann(self):
        self.play(self.gm, [self.ann_pc], audience="gm", words="Hush")

    def ben_acts_alone(self):
        self.play(self.ben, [self.ben_pc], audience="gm")
        self.settle(request=self.waiting(author=self.ben))

    def ask_ben(self):
        self.play(self.gm, [self.ben_pc], do="ask", audience="chosen")
        self.settle(request=self.waiting(sides__character=self.ben_pc, audience="chosen"))

    def whisper(self):
        self.post(self.ben, self.url("say"), do="say", message="Hush", audience="gm")
        self.post(
            self.gm,
            self.url("say"),
            do="say",
            message="Hush",
            audience="chosen",
            readers=self.ben.uid,
        )

    def use_commands(self):
        self.write(self.ben, "/gmroll 4dF Hush")
        self.write(self.gm, "/w Ben /roll d20 Hush", speaker=self.foe.uid)
        post = self.write(self.ben, "/w GM Hush")
        self.press_any(self.ben, self.url("edit_post", post.uid), but=["retract"])
        self.press_any(self.ben, self.url("edit_post", post.uid))

    def rule_in_secret(self):
        if self.secret_entries:
            url = self.url("entry_tools", self.random.choice(self.secret_entries).uid)
            self.press_any(self.gm, url, but=["reveal"])

    def take_notes(self):
        hush = f"Hush {self.name}"
        for character in (self.ann_pc, self.random.choice([self.foe, self.ben_pc, self.spare])):
            self.post(self.gm, reverse("notes", args=[character.uid]), gm_notes=hush, notes=hush)
        asked = NotesForm(self.spare, self.ben).asked
        own = dict.fromkeys(["notes", *asked], hush)
        self.post(self.ben, reverse("notes", args=[self.spare.uid]), **own)
        for other in (self.ann_pc, self.foe):
            other.refresh_from_db()
            if uid := other.known_as(self.ben).uid:
                self.post(self.ben, self.url("person_notes", uid), **{"person-notes": hush})

    def begin_a_contest_with_a_new_npc(self):
        self.post(self.gm, self.url("add_to_scene"), {"quick-name": "Unmet"}, do="join")

    def tap_cards(self):
        lurker = self.random.choice(self.lurkers)
        taps = f"+{lurker.uid} +{self.ann_pc.uid} +{self.ben_pc.uid} +{self.foe.uid}"
        self.play(self.gm, [lurker], do="", lineup=f"{taps} ~{self.foe.uid}")
        self.play(self.gm, [lurker], lineup=taps, audience="gm", do="send:reveal")

    def bring_a_lurker_on(self):
        lurker = self.random.choice(self.lurkers)
        self.post(self.gm, reverse("leave_scene", args=[lurker.uid]), do="exit")
        self.post(self.gm, self.url("add_to_scene"), do=f"enter:{lurker.uid}")

    def rename_and_restore_a_lurker(self):
        lurker = self.random.choice(self.lurkers)
        self.post(
            self.gm, reverse("build", args=[lurker.uid, "who"]), name="Hush", description="Hush"
        )
        first = lurker.versions.earliest("pk")
        self.post(self.gm, reverse("versions", args=[lurker.uid]), do=f"restore:{first.uid}")

    def paint_what_is_hidden(self):
        for npc in [self.random.choice(self.lurkers), *([self.foe] if self.foe.alias else [])]:
            red = pictures.upload(pictures.plain("red"))
            sent = self.post(self.gm, reverse("portrait", args=[npc.uid]), file=red)
            assert sent.status_code == 200

    def keep_secret_pages(self):
        """They share a title, tags and links with what Ann reads."""
        for seat, title in [(self.gm, "Hush"), (self.ben, "Words")]:
            page = write(self, seat, title, "Hush [[Words]] [[Aster]] [[Foe]]", tags="diary, hush")
            self.post(seat, self.url("edit_page", page.uid), title="Lurker")
            sent = {"audience": "chosen", "readers": self.ben.uid} if seat.is_gm else {}
            self.post(seat, self.url("show_page", page.uid), {"audience": "gm"} | sent, do="show")
        self.post(self.gm, self.url("manage_page", page.uid), do="delete")
        self.post(self.ben, self.url("diary"), diary=f"Hush [[Aster]] {self.name}")
        self.write(self.gm, "/w Ben Hush [[Words]] [[Foe]]")

    def annotate_anns_pages(self):
        for page in (self.handout, self.diary):
            hush = f"Hush [[Words]] [[Ann’s diary]] [[Aster]] {self.name}"
            self.post(self.gm, self.url("edit_page", page.uid), gm_text=hush)
            red = pictures.upload(pictures.plain("red"))
            sent = self.post(self.gm, self.url("add_page_picture", page.uid) + "?gm", file=red)
            assert sent.status_code == 200
        ben = {"audience": "chosen", "readers": self.ben.uid}
        sent = self.post(self.gm, self.url("show_page", self.handout.uid), ben, do="show")
        assert sent.status_code == 204

    def prepare_a_scene(self):
        page = self.post(self.gm, self.url("prepared_scenes"), title="Hush")["HX-Redirect"]
        saved = self.post(
            self.gm, page, text="Hush", notes="[[Words]]", where="side", players=self.ann.uid
        )
        assert saved.status_code == 200
        cast = [self.foe.uid, self.random.choice(self.lurkers).uid]
        for address, sent in [
            (f"{page}cast/", {"do": "add", "npc": cast, "revealed": "on"}),
            (f"{page}cast/npc/", {"do": "add", "quick-name": "Guard", "quick-shown": "on"}),
            (f"{page}arrange/", {"do": "first"}),
        ]:
            assert self.post(self.gm, address, sent).status_code == 204
        if self.random.random() < 0.3:
            self.post(self.gm, f"{page}arrange/", do="delete")

    def sort_the_cast(self):
        url, lurkers = self.url("several_npcs"), [npc.uid for npc in self.lurkers]
        tagged = self.post(self.gm, url, do="tag", tags="Hush", npc=[self.foe.uid, *lurkers])
        assert tagged.status_code == 204
        for verb in ("exit", "retire", "return", "enter"):
            assert self.post(self.gm, url, do=verb, npc=lurkers).status_code == 204

    def replace_bens_link(self):
        self.post(self.gm, self.url("link", self.ben.uid))
        self.clients.pop(self.ben, None)

    FIRST = [make_lurker, take_notes]
    SECRET = [
        make_lurker,
        handle_lurker,
        spy_on_ann,
        test_ann,
        ben_acts_alone,
        ask_ben,
        whisper,
        use_commands,
        rule_in_secret,
        take_notes,
        begin_a_contest_with_a_new_npc,
        tap_cards,
        bring_a_lurker_on,
        rename_and_restore_a_lurker,
        paint_what_is_hidden,
        keep_secret_pages,
        annotate_anns_pages,
        prepare_a_scene,
        sort_the_cast,
        replace_bens_link,
    ]


def leak(system, seed):
    with played(Interleaved, system, seed) as evening:
        plain = evening.run(with_secrets=False)
    with played(Interleaved, system, seed) as evening:
        with_secrets = evening.run(with_secrets=True)
        assert "Hush" in evening.history(evening.gm, q="hush")
        assert Contest.objects.filter(audience="gm", entry__isnull=False).count() >= 2
    return difference(plain, with_secrets)


@pytest.mark.parametrize(("system", "seed"), evenings())
def test_secret_actions_leave_no_trace(db, system, seed):
    found = leak(system, seed)
    assert not found, found


PLANTED = {
    "a hidden NPC in the cast": (
        Characters,
        "known_to",
        lambda rows, seat: rows.filter(campaign=seat.campaign_id),
    ),
    "a secret page in the notebook": (
        Pages,
        "visible_to",
        lambda rows, seat: rows.filter(campaign=seat.campaign_id, deleted=None),
    ),
    "a hint to everyone": (
        Act,
        "stale",
        lambda act, audience=None: act._stale.append((TABLE, None)),
    ),
}


@pytest.mark.parametrize("planted", PLANTED)
def test_a_planted_leak_is_found(db, monkeypatch, planted):
    monkeypatch.setattr(*PLANTED[planted])
    if "notebook" not in planted:  # the others show at the table, which is fetched first
        monkeypatch.setattr("tests.secrecy.evening.crawl", lambda *a, **_: islice(crawl(*a), 1))
    assert leak("pickfive", 0)


def test_a_planted_leak_to_discord_is_found(db, monkeypatch):
    monkeypatch.setattr("tests.secrecy.evening.crawl", lambda *_, **__: [])  # no page is needed
    for module in (queueing, wording):
        monkeypatch.setattr(module, "anyone_at", lambda campaign: campaign.seats.get(name="Ben"))
    assert "+Discord, the table's" in leak("pickfive", 0)
