"""What Arabian Knights adds to that evening: conditions, experience and the house lists."""

from dataclasses import replace

from characters.arabian import in_play, store
from characters.arabian.rules import files, ledger
from characters.arabian.rules.examples import EXAMPLES
from characters.arabian.rules.relisting import FIXED
from characters.arabian.rules.sheet import Condition, Function, Purchase, PurchaseKind
from characters.problems import breaches
from characters.visibility import problems
from resolution.arabian.models import Stake
from resolution.arabian.spec import WOUND, Choices, Shed, Terms
from resolution.contests import store as contests
from resolution.models import Contest
from tests.characters.arabian.test_lists_pages import address
from tests.markup import Page
from tests.secrecy.any_order import AnyOrder

WOUNDS = ["bruised", "injured", "dying"]
CHARM = {"kind": PurchaseKind.GEAR, "name": "Lucky", "item": "Charm"}


def conditions_after(events):
    """The house rules, written out again so as to owe nothing to the product's replay."""
    marked = set()
    for kind, what in events:
        worst = max((WOUNDS.index(each) + 1 for each in marked if each in WOUNDS), default=0)
        if kind == "wound":
            marked |= set(WOUNDS[: max(worst + 1, (what + 1) // 2)])
        elif kind == "mark":
            marked.add(what)
        elif kind == "rest":
            marked -= {"confused", "tired", "bruised" if worst == 1 else ""}
        elif kind == "clear" or what not in WOUNDS or WOUNDS.index(what) + 1 == worst:
            marked.discard(what)
    return marked


class ArabianAnyOrder(AnyOrder):
    STEPS = [
        *AnyOrder.STEPS,
        *("duel", "recover", "recover", "rest", "tick_a_box", "award", "buy"),
        *("rename", "rename", "attempt", "take_a_ready_made"),
    ]

    def __init__(self, system, seed, terms):
        super().__init__(system, seed, terms)
        self.events = {pc: [] for pc in self.pcs}  # each with the contest that it hangs on, if any
        self.margins, self.rolled = {}, []
        self.experience, self.charms = dict.fromkeys(self.pcs, 0), dict.fromkeys(self.pcs, 0)
        self.called, self.unused = {}, []  # house names that have changed, and names set free
        self.attempts = {}  # by waiting contest: the house name of its Specialization

    def faces(self, seed, sides, count, explode, side, nonce):
        successes = min(self.random.randrange(5), count)
        self.rolled.append(successes)
        return (5,) * successes + (1,) * (count - successes)

    # Conditions

    def marked(self, pc):
        return conditions_after(event for event, on in self.events[pc] if not on or self.won(on))

    def won(self, contest):
        stack = self.winners.get(contest)
        return bool(stack) and stack[-1][1] in (self.foe, "success")

    def duel(self):
        aim = self.random.choice([WOUND, WOUND, Condition.CONFUSED])
        blow = self.contest(self.gm, [self.foe, self.pc], self.terms, {self.foe: Choices(aim=aim)})
        self.note_result(blow)
        margin = max(self.rolled[-2] - self.rolled[-1], 1)
        self.margins[blow] = (self.pc, ("wound", margin) if aim == WOUND else ("mark", aim.value))
        self.confirm_harm()

    def confirm_harm(self):
        for stake in Stake.objects.filter(proposed=True):
            self.send_form(self.gm, self.url("arabian:stake", stake.uid), do="confirm")
            pc, event = self.margins[stake.contest]
            self.events[pc] = [each for each in self.events[pc] if each[1] != stake.contest]
            self.events[pc].append((event, stake.contest))

    def recover(self):
        marked = self.marked(self.pc)
        if worst := next((c for c in [*WOUNDS[::-1], "confused"] if c in marked), None):
            terms, luck = Terms(against=Shed(Condition(worst))), Choices(circumstance=10)
            roll = self.contest(self.gm, [self.pc], terms, {self.pc: luck})
            self.winners[roll] = [(None, roll.sides.get().outcome)]
            self.events[self.pc].append((("shed", worst), roll))

    def overrule(self):
        recoveries = [contest for contest in self.winners if not contest.opposed]
        if recoveries and self.random.random() < 0.4:
            roll, outcome = (
                self.random.choice(recoveries),
                self.random.choice(["success", "failure"]),
            )
            self.undo(roll.entry, f"rule:{outcome}")
            self.winners[roll].append((roll.entry.followers.latest("pk"), outcome))
        else:
            super().overrule()

    def undo(self, entry, button):
        """The dialog must have named just those whose conditions then change."""
        before = {pc: self.stored_conditions(pc) for pc in self.pcs}
        dialog = self.entry_dialog(entry)
        self.press(dialog, button)
        promise = Page(dialog).form_with(button).promises[button]
        for pc in self.pcs:
            assert (pc.name in promise) == (self.stored_conditions(pc) != before[pc]), self.done
        self.confirm_harm()

    def stored_conditions(self, pc):
        pc.refresh_from_db()
        return set(store.sheet_of(pc).conditions)

    def rest(self):
        self.send_form(self.gm, self.url("arabian:rest"))
        for events in self.events.values():
            events.append((("rest", ""), None))

    def tick_a_box(self):
        box = self.random.choice([*WOUNDS, "confused", "tired"])
        verb = "clear" if box in self.marked(self.pc) else "mark"
        self.send_form(self.gm, self.at("arabian:conditions"), do=f"{verb}:{box}")
        self.events[self.pc].append(((verb, box), None))

    # Experience

    def award(self):
        award = {"award-who": self.pc.uid, "award-amount": 3}
        self.send_form(self.gm, self.url("arabian:award"), **award)
        self.experience[self.pc] += 3

    def buy(self):
        if self.experience[self.pc]:
            with self.changing(self.pc, "Spent experience") as act:
                in_play.buy(act, self.pc, Purchase(**CHARM))
            self.experience[self.pc] -= 1
            self.charms[self.pc] += 1

    # The lists

    def name(self, house_name):
        return self.called.get(house_name, house_name)

    def sheet(self, example):
        """A ready-made sheet, in the campaign's words."""
        sheet = EXAMPLES[example].sheet
        return replace(
            sheet,
            vocation=self.name(sheet.vocation),
            specializations=tuple(
                replace(s, name=self.name(s.name)) for s in sheet.specializations
            ),
            gear=tuple(replace(item, link=self.name(item.link)) for item in sheet.gear),
        )

    def give_build(self, example):
        now = store.sheet_of(self.pc)
        start = replace(self.sheet(example), conditions=now.conditions)
        store.save(self.pc, ledger.rebuilt(now, start))

    def rename(self):
        """Often to a name that something else has just given up."""
        sheet = EXAMPLES[self.build[self.pc]].sheet
        skills = [each for each in sheet.specializations if each.name not in FIXED]
        skill = self.random.choice([None, skills[-1], skills[-3], self.random.choice(skills)])
        house_name = skill.name if skill else sheet.vocation
        old, vocation = self.name(house_name), self.name(sheet.vocation)
        reuse = self.unused and self.random.random() < 0.5
        new = self.unused.pop() if reuse else f"Name {len(self.done)}"
        if skill and skill.function:
            self.send_form(self.gm, address(self, "specializations", old), name=new, do="save")
        elif skill:
            listed = self.campaign.arabian.specializations.filter(vocation__name=vocation)
            names = ", ".join(new if row.name == old else row.name for row in listed)
            self.send_form(self.gm, address(self, "vocations", vocation), skills=names, do="save")
        else:
            self.send_form(self.gm, address(self, "vocations", old), name=new, do="save")
        self.called[house_name] = new
        self.unused.append(old)
        same = (uid for uid, each in self.versions[self.pc].items() if each == self.build[self.pc])
        self.restore(next(same))

    def attempt(self):
        if (seat := self.player[self.pc]) not in self.gms:
            skill = EXAMPLES[self.build[self.pc]].sheet.specializations[-1].name
            chosen = {self.pc: Choices(specializations=(self.name(skill),))}
            seat.refresh_from_db()
            waiting = self.contest(seat, [self.pc, self.foe], Terms(Function.FIGHT), chosen)
            self.attempts[waiting] = skill

    def take_a_ready_made(self):
        example = self.random.randrange(4)
        self.send_form(self.gm, self.url("new_character"), do=f"ready:{EXAMPLES[example].name}")
        new = self.campaign.characters.latest("pk")
        assert files.write(store.sheet_of(new)) == files.write(self.sheet(example)), self.done

    # The oracle

    def check(self):
        super().check()
        for waiting in Contest.objects.filter(progress="waiting"):
            side, skill = contests.spec_of(self.gm, waiting).sides[0], self.attempts[waiting]
            assert side.choices.specializations == (self.name(skill),), self.done

    def check_sheet(self, pc):
        sheet = store.sheet_of(pc)
        start = replace(ledger.starting(sheet), conditions=frozenset())
        assert files.write(start) == files.write(self.sheet(self.build[pc])), self.done
        assert sheet.conditions == self.marked(pc), self.done
        assert sheet.experience == self.experience[pc], self.done
        assert ledger.rank_of(sheet, Purchase(**CHARM)) == self.charms[pc], self.done
        assert breaches(problems(pc)) == [], self.done
