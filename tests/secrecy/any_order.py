"""A random evening of changing hands and undoing, beside a plain model of what should result."""

import random

from django.urls import reverse

from characters import systems
from characters.models import Character
from resolution.models import Contest
from tests.crawl import body
from tests.factories import NPCFactory, PCFactory
from tests.factories.characters import ready_made_sheet
from tests.markup import Page
from tests.table import Table, client_for

GMS = "the GMs"


class AnyOrder(Table):
    """Each step acts through the pages and updates the model, and `check` compares the two."""

    STEPS = [
        *("hand_on", "change_role", "replace_link", "write_notes"),
        *("rebuild", "restore", "duel", "duel", "overrule", "overrule", "void", "void_a_ruling"),
    ]

    def __init__(self, system, seed, terms):
        super().__init__(system, open_sheets=bool(seed % 2))
        self.random, self.terms, self.done = random.Random(seed), terms, []
        self.seats, self.gms = [self.gm, self.ann, self.ben], [self.gm]
        self.pcs = [
            PCFactory(seat=seat, name=name, example=0)
            for seat, name in ((self.ann, "Aster"), (self.ben, "Birch"))
        ]
        self.foe = NPCFactory(campaign=self.campaign, name="Truename", example=1, masked=True)
        self.player = {pc: pc.seat for pc in self.pcs}
        self.notes = {}  # by character and writer: every text, of which the last stands
        self.build = dict.fromkeys(self.pcs, 0)  # which ready-made character's
        self.versions = {pc: {pc.versions.get().uid: 0} for pc in self.pcs}
        self.winners = {}  # by contest: its own winner, then each standing ruling and its winner

    def run(self, rounds):
        for _ in range(rounds):
            for step in self.random.sample(self.STEPS, len(self.STEPS)):
                self.done.append(step)
                self.pc = self.random.choice(self.pcs)
                self.gm = self.random.choice(self.gms)
                self.gm.refresh_from_db()
                getattr(self, step)()
                self.check()
        for pc in self.pcs:
            self.check_secrets(pc, self.seats)

    def at(self, name, *more):
        return reverse(name, args=[self.pc.uid, *more])

    def send_form(self, seat, url, **data):
        answer = self.post(seat, url, data)
        assert answer.status_code in (200, 204), (self.done, body(answer))

    def press(self, dialog, button):
        """As the GM, sending what the button showed."""
        form = Page(dialog).form_with(button)
        self.send_form(self.gm, form.action, **form.pressing(button))

    def entry_dialog(self, entry):
        return self.get(self.gm, self.url("entry_tools", entry.uid))

    # People

    def hand_on(self):
        self.write_notes(self.player[self.pc])
        seat = self.player[self.pc] = self.random.choice(self.seats)
        if seat in self.gms or self.random.random() < 0.5:
            self.send_form(self.gm, self.at("hand_over"), do=f"hand:{seat.uid}")
        else:
            self.send_form(self.gm, self.at("hand_over"), do="hand:")
            self.send_form(seat, self.url("new_character"), do=f"claim:{self.pc.uid}")
        self.check_secrets(self.pc, [seat])

    def change_role(self):
        """There are never more than two GMs, so that someone is always kept from secrets."""
        among = self.gms if len(self.gms) > 1 else self.seats
        seat = self.random.choice([each for each in among if each != self.gm])
        verb = "demote" if seat in self.gms else "promote"
        self.send_form(self.gm, self.url("set_role", seat.uid), do=verb)
        (self.gms.remove if seat in self.gms else self.gms.append)(seat)

    def replace_link(self):
        seat = self.random.choice([each for each in self.seats if each != self.gm])
        lost = self.client(seat)
        self.send_form(self.gm, self.url("link", seat.uid))
        assert lost.get(self.url("table")).status_code == 404
        self.clients[seat] = client_for(seat)

    def write_notes(self, seat=None):
        seat = seat or self.random.choice([self.gm, self.player[self.pc]])
        text = f"Secret {len(self.done)}."
        self.send_form(seat, self.at("notes"), notes=text)
        writer = seat if seat == self.player[self.pc] else GMS
        self.notes.setdefault((self.pc, writer), []).append(text)

    # Builds

    def keys_of(self, example):
        return ready_made_sheet(self.campaign.system, example)

    def rebuild(self):
        self.build[self.pc] = example = self.random.randrange(4)
        with self.changing(self.pc, f"Rebuilt {len(self.done)}"):
            self.give_build(example)
        self.versions[self.pc][self.pc.versions.latest("pk").uid] = example

    def give_build(self, example):
        systems.get(self.pc.system).from_file(self.pc, self.keys_of(example))

    def restore(self, uid=None):
        uid = uid or self.random.choice(list(self.versions[self.pc]))
        example = self.versions[self.pc][uid]
        dialog = self.get(self.gm, self.at("restore_preview", uid))
        if example == self.build[self.pc]:
            assert "nothing to restore" in body(dialog), self.done
        else:
            self.press(dialog, f"restore:{uid}")
        self.build[self.pc] = example

    # Contests

    def duel(self):
        self.note_result(self.contest(self.gm, [self.foe, self.pc], self.terms))

    def note_result(self, contest):
        self.winners[contest] = [(None, self.winner_of(contest))]

    def winner_of(self, contest):
        return Character.objects.filter(sides__contest=contest, sides__outcome="win").first()

    def overrule(self):
        if opposed := [contest for contest in self.winners if contest.opposed]:
            contest = self.random.choice(opposed)
            winner = self.random.choice([*(side.character for side in contest.sides.all()), None])
            self.undo(contest.entry, f"rule:{winner.uid if winner else 'tie'}")
            ruling = contest.entry.followers.filter(kind="ruling").latest("pk")
            self.winners[contest].append((ruling, winner))

    def void(self):
        if self.winners:
            contest = self.random.choice(list(self.winners))
            self.undo(contest.entry, self.random.choice(["void", "redo"]))
            del self.winners[contest]

    def void_a_ruling(self):
        if ruled := [(stack, each) for stack in self.winners.values() for each in stack[1:]]:
            stack, ruling = self.random.choice(ruled)
            self.undo(ruling[0], "void")
            stack.remove(ruling)

    def undo(self, entry, button):
        self.press(self.entry_dialog(entry), button)

    # The oracles

    def check(self):
        for pc in Character.objects.filter(pk__in=[pc.pk for pc in self.pcs]):
            assert pc.seat == self.player[pc], self.done
            self.check_sheet(pc)
        for (pc, writer), texts in self.notes.items():
            if writer == GMS:
                assert Character.objects.get(pk=pc.pk).notes == texts[-1], self.done
            else:
                assert writer.notes.get(character=pc).text == texts[-1], self.done
        standing = Contest.objects.filter(entry__voided=False)
        assert set(standing) == set(self.winners), self.done
        for contest, stack in self.winners.items():
            if contest.opposed:
                assert self.winner_of(contest) == stack[-1][1], self.done

    def check_sheet(self, pc):
        system, expected = systems.get(pc.system), self.keys_of(self.build[pc])
        assert system.facts(system.to_file(pc)) == system.facts(expected), self.done

    def check_secrets(self, pc, seats):
        """A player reads their own notes, on whichever page, and nobody else's."""
        kinds = ("sheet", "versions", "download_sheet", "print_sheet")
        pages = [self.url("cast"), *(reverse(kind, args=[pc.uid]) for kind in kinds)]
        for seat in (each for each in seats if each not in self.gms):
            read = "".join(body(self.get(seat, url)) for url in pages)
            assert self.foe.name not in read, self.done
            for (about, writer), texts in self.notes.items():
                if about == pc or writer != seat:
                    known = [text for text in texts if text in read]
                    assert known == (texts[-1:] if writer == seat else []), self.done
