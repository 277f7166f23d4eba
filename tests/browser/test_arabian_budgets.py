"""How many taps Arabian Knights takes, with nothing scrolled, on a laptop and two phones."""

from contextlib import ExitStack, contextmanager

from playwright.sync_api import expect

from tests.browser.people import (
    about,
    add_npc,
    budget,
    cards,
    chip,
    choose,
    form,
    in_view,
    live,
    log,
    more,
    press,
    queue,
    ready_made,
    settle,
    tick,
    unfold,
)

SAMIRA, BASHIR = "Samira the Moth", "Bashir Two-Doors"


def hits(successes, dice, tactics=0):
    return [5] * successes + [4] * tactics + [1] * (dice - successes - tactics)


@contextmanager
def together(pages, at_most):
    with ExitStack() as stack:
        for page in pages:
            stack.enter_context(budget(page, at_most))
        yield
    assert sum(page.evaluate("window.taps") for page in pages) <= at_most


def tap_main(page, name):
    """It sticks to the foot of the screen, where Playwright would scroll for it all the same."""
    button = page.get_by_role("button", name=name, exact=True)
    expect(button).to_be_enabled()
    settle(page)
    in_view(button)
    box = button.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def sit_down(people):
    gm = people.gm("Arabian Knights", "The Envoy’s Last Supper")
    ann = ready_made(people.player("Ann"), SAMIRA)
    ben = ready_made(people.player("Ben"), BASHIR)
    for name in (SAMIRA, BASHIR):
        press(gm, f"Approve {name}")
        expect(gm.get_by_role("button", name=f"Approve {name}")).to_have_count(0)
    return gm, ann, ben


def bring_on(gm, name, grade, count):
    press(gm, "+ Add")
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("NPC name").fill(name)
    dialog.get_by_role("radio", name=grade).check()
    dialog.get_by_label("How many", exact=True).fill(str(count))
    press(dialog, "Add NPC")
    expect(dialog).to_be_hidden()
    for each in [name] if count == 1 else [f"{name} {n + 1}" for n in range(count)]:
        press(gm, f"Reveal {each}")
        expect(gm.get_by_role("button", name=f"Reveal {each}")).to_have_count(0)


def test_rolls_moves_and_requests(people):
    gm, ann, ben = sit_down(people)
    bring_on(gm, "Guard", "Extra", 2)
    expect(cards(ann)).to_contain_text("Guard 2")
    people.shot(ann, "ak-act-blank")
    expect(form(ann).get_by_role("radio")).to_have_count(1 + 6)  # a move, and the Functions
    a_roll_takes_four_taps(people, gm, ann)
    a_saved_move_takes_two(people, gm, ann)
    a_player_saves_a_move(people, ann)
    an_answer_takes_two(people, gm, ann, ben)
    an_unplanned_npc_joins_the_contest(gm)
    a_condition_takes_two(people, gm, ann)
    two_guards_attack_in_four(people, gm, ben)
    attacks_come_out_with_a_foe(ann)
    thirteen_foes_leave_room_on_a_small_phone(people, gm, ann)
    the_sheet_opens_with_its_numbers_and_the_diary(ben)


def a_roll_takes_four_taps(people, gm, ann):
    people.server.dice(hits(2, 4), hits(3, 7))
    with budget(ann, 4):
        tick(form(ann), "Coordination 3", "Stealth", "Standard 2")
        expect(form(ann)).to_contain_text("47.3% to succeed")
        people.shot(ann, "ak-act-roll")
        tap_main(ann, "Roll 4 dice")
        expect(log(gm)).to_contain_text("2 of 2")
    with budget(ann, 4 + 2):
        tick(form(ann), "Fight 3", "Knives", "Concealed", "Poisoned", "Hard 3")
        people.shot(ann, "ak-act-fight")
        tap_main(ann, "Roll 7 dice")
        expect(log(gm)).to_contain_text("3 of 3")


def a_saved_move_takes_two(people, gm, ann):
    people.server.dice(hits(1, 5))
    with budget(ann, 2):
        tick(form(ann), "Slip past")
        tap_main(ann, "Roll 5 dice")
        expect(log(gm)).to_contain_text("1 of 2")


def a_player_saves_a_move(people, ann):
    tick(form(ann), "Locks", "Fine")
    more(form(ann))
    form(ann).get_by_label("Save these choices as a move").fill("In and out")
    people.shot(ann, "ak-act-more", full_page=True)
    press(form(ann), "Save")
    expect(chip(form(ann), "In and out")).to_be_checked()
    expect(form(ann).locator(".more")).not_to_have_attribute("open", "")
    expect(form(ann).get_by_label("Save these choices as a move")).to_have_value("")
    press(ann, f"About {SAMIRA}")
    dialog = ann.get_by_role("dialog")
    unfold(dialog, "Saved moves")
    unfold(dialog, "In and out")
    people.shot(ann, "ak-moves-dialog")
    press(dialog, "Forget In and out")
    expect(chip(form(ann), "In and out")).to_have_count(0)
    ann.reload()


def an_answer_takes_two(people, gm, ann, ben):
    press(gm, "Everyone")
    tick(form(gm), "Awareness", "Standard 2")
    expect(form(gm)).to_contain_text(f"{BASHIR} 2 dice")
    people.shot(gm, "ak-gm-request")
    press(gm, "Ask 2 players")
    for page, skill in (ann, "Danger Sense"), (ben, "Cognizance"):
        people.server.dice(hits(2, 3))
        with budget(page, 2):
            tick(queue(page), skill)
            people.shot(page, "ak-asked")
            tap_main(page, "Roll 3 dice")
            expect(queue(page)).not_to_contain_text("The GM asks you")


def an_unplanned_npc_joins_the_contest(gm):
    choose(gm, SAMIRA)
    with budget(gm, 3):  # and the name
        add_npc(gm, "The cook")
        expect(form(gm)).to_contain_text(f"{SAMIRA} against The cook")
    press(gm, "Start again")


def a_condition_takes_two(people, gm, ann):
    hers = about(ann, SAMIRA)
    hers.get_by_label("Add a status").fill("soaked")
    for shown in (True, False):
        with budget(gm, 2):
            press(gm, f"About {SAMIRA}")
            press(gm.get_by_role("dialog"), "Tired")
            expect(cards(ann).get_by_text("Tired −2")).to_have_count(int(shown))
        expect(gm.get_by_role("dialog")).to_be_hidden()
        expect(hers.get_by_role("button", name="Tired", pressed=shown)).to_be_visible()
        gm.wait_for_timeout(500)  # or the next tap on the same spot is taken for a double one
    expect(hers.get_by_label("Add a status")).to_have_value("soaked")
    press(hers, "Close")


def two_guards_attack_in_four(people, gm, ben):
    people.server.dice(hits(1, 3), hits(0, 7), hits(1, 3), hits(0, 7))
    ben.evaluate("window.taps = 0")
    with budget(gm, 4):
        choose(gm, "Guard 1", "Guard 2", BASHIR)
        expect(form(gm)).to_contain_text(f"Guard 1 and Guard 2 attack {BASHIR}")
        press(form(gm), "Attack")
    expect(queue(gm)).to_contain_text(f"{BASHIR} would be Injured")
    with budget(gm, 1):
        press(gm, "Apply both")
        expect(cards(ben)).to_contain_text("Injured −4")
    for guard in ("Guard 1", "Guard 2"):
        told = ben.locator(".last-result header", has_text=f"{guard} attacks you")
        expect(told).to_contain_text("You lose, 0 to 1")
        in_view(told)
    expect(ben.locator("#glance")).to_have_count(0)
    assert ben.evaluate("window.taps") == 0


def attacks_come_out_with_a_foe(ann):
    expect(chip(form(ann), "Poisoned knife")).to_have_count(0)
    choose(ann, "Guard 1")
    tick(form(ann), "Poisoned knife")
    expect(form(ann)).to_contain_text("= 7 dice")


def thirteen_foes_leave_room_on_a_small_phone(people, gm, ann):
    add_npc(gm, "Thug", "Players can see them now", button="Add NPC", count=11)
    ann.set_viewport_size({"width": 360, "height": 740})
    ann.reload()
    expect(live(ann).locator("#on-stage .piece")).to_have_count(13)
    people.server.dice(hits(3, 4))
    with budget(ann, 4):
        tick(form(ann), "Coordination 3", "Climbing", "Easy 1")
        tap_main(ann, "Roll 4 dice")
        expect(log(gm)).to_contain_text("3 against 1")
    last = ann.locator("#on-stage .piece").last
    expect(last).to_be_hidden()
    press(ann, "Someone else…")
    last.get_by_role("radio").click()
    expect(form(ann).locator(".primary")).to_have_text("Send to the GM")
    expect(last).to_be_in_viewport()


def the_sheet_opens_with_its_numbers_and_the_diary(ben):
    press(ben, "Sheet")
    expect(ben.get_by_label("Your diary")).to_be_visible()
    down_the_page = [ben.locator(each) for each in (".functions", "#diary", "#remedies summary")]
    for each in down_the_page:
        in_view(each)
    tops = [each.bounding_box()["y"] for each in down_the_page]
    assert tops == sorted(tops)


def test_three_rounds_of_two_pcs_and_four_foes(people):
    everyone = gm, ann, ben = sit_down(people)
    bring_on(gm, "Guard", "Extra", 4)
    for page, name in (ann, SAMIRA), (ben, BASHIR):
        forget_the_usual_defence(page, name)
    catch_up(ann)
    with together(everyone, 24):
        the_first_round(people, gm, ann, ben)
    a_fight_that_was_watched_is_not_unread(ann)
    with together(everyone, 16):
        the_second_round(people, gm, ann, ben)
    with together(everyone, 16):
        the_third_round(people, gm, ann, ben)
    a_blow_shows_however_much_is_unread(people, gm, ben)
    a_second_attack_goes_to_the_gm(people, gm, ann)


def forget_the_usual_defence(page, name):
    """So that the first round is as it is for a character who was built by hand."""
    press(page, f"About {name}")
    dialog = page.get_by_role("dialog")
    unfold(dialog, "Saved moves")
    unfold(dialog, "Usual defence")
    press(dialog, "Forget Usual defence")
    expect(cards(page)).to_contain_text("No usual defence")


def catch_up(page):
    expect(log(page)).to_contain_text("Guard 4")
    press(page, "Story")
    page.locator("#scroll").evaluate("box => box.scrollTo(0, box.scrollHeight)")
    expect(page.locator(".unread")).to_have_count(0)
    press(page, "Act")


def a_fight_that_was_watched_is_not_unread(page):
    expect(log(page)).to_contain_text(f"{BASHIR} is Bruised")
    expect(page.locator(".unread")).to_have_count(0)


def attack(people, page, foe, dice, *throws, taps):
    people.server.dice(*throws)
    before = page.evaluate("window.taps")
    if foe:
        choose(page, foe)
    expect(form(page).locator(".help.note")).to_have_count(0)
    tap_main(page, f"Attack with {dice} dice")
    expect(cards(page).locator(".mine")).to_contain_text("Acted")
    assert page.evaluate("window.taps") - before == taps
    settle(page)
    in_view(form(page).locator(".primary"))
    expect(page.locator(".last-result h3").last).to_contain_text(f"You attack {foe}".strip())
    in_view(page.locator(".last-result .dice").last)


def guards_attack(people, gm, guards, target, *throws):
    people.server.dice(*throws)
    choose(gm, *guards, target)
    expect(form(gm).get_by_role("heading")).to_contain_text(f"{guards[-1]} attack")
    expect(form(gm).get_by_role("heading")).to_contain_text(target)
    people.shot(gm, f"ak-gm-attack-{len(throws)}")
    press(form(gm), "Attack")
    expect(form(gm)).to_contain_text("Tap who acts")


def defend(people, page, said, terms, dice, *throws):
    expect(queue(page)).to_contain_text(said)
    people.server.dice(*throws)
    tick(queue(page), *terms)
    people.shot(page, "ak-defend")
    tap_main(page, f"Defend with {dice} dice")
    expect(queue(page)).not_to_contain_text(said)


def the_first_round(people, gm, ann, ben):
    press(gm, "Start rounds")
    expect(form(ann).locator(".primary")).to_have_text("Attack with 7 dice")
    people.shot(ann, "ak-round-begins")
    tile = chip(form(ann), "Poisoned knife").bounding_box()
    attack(people, ann, "Guard 1", 7, hits(2, 7, tactics=2), hits(1, 3), taps=2)
    in_view(ann.get_by_text("2 Tactics to spend"))
    assert chip(form(ann), "Poisoned knife").bounding_box() == tile
    people.shot(ann, "ak-round-attacked")
    expect(form(ann).locator(".as-saved")).to_be_hidden()  # the tile has the working
    expect(form(ann).locator(".as-saved")).to_contain_text("= 7 dice")
    attack(people, ben, "Guard 3", 7, hits(1, 7), hits(1, 3), taps=2)
    guards_attack(people, gm, ["Guard 1", "Guard 2"], SAMIRA)
    missed = [hits(0, 3), hits(1, 4)] * 2
    defend(people, ann, "Guard 1 and Guard 2 attack you", ["Parry"], 4, *missed)
    guards_attack(people, gm, ["Guard 3", "Guard 4"], BASHIR)
    one_hit = [hits(0, 3), hits(1, 6), hits(2, 3), hits(1, 6)]
    defend(people, ben, "Guard 3 and Guard 4 attack you", ["Parry", "Sturdy"], 6, *one_hit)
    expect(queue(gm)).to_contain_text(f"Guard 1 would be Bruised, and {BASHIR} Bruised.")
    expect(queue(gm)).not_to_contain_text("Evenly matched")
    people.shot(gm, "ak-gm-harm")
    press(gm, "Apply both")
    expect(cards(ben).locator(".mine")).to_contain_text("Bruised −2")


def next_round(gm, number, *players):
    press(gm, "Next round")
    for page in players:
        expect(page.locator("#round")).to_have_text(f"Round {number}")


def the_second_round(people, gm, ann, ben):
    next_round(gm, 2, ann, ben)
    attack(people, ann, "", 7, hits(3, 7), hits(0, 1), taps=1)
    attack(people, ben, "Guard 4", 5, hits(2, 5), hits(0, 3), taps=2)
    missed = [hits(0, 1), hits(1, 4, tactics=1), hits(0, 3), hits(1, 4)]
    guards_attack(people, gm, ["Guard 1", "Guard 2"], SAMIRA, *missed)
    guards_attack(people, gm, ["Guard 3", "Guard 4"], BASHIR, *[hits(0, 3), hits(1, 4)] * 2)
    expect(queue(gm)).to_contain_text("Guard 1 would be Injured, and Guard 4 Bruised.")
    press(gm, "Apply both")
    hurt = cards(ann).locator(".piece", has_text="Guard 4")
    expect(hurt).to_contain_text("Bruised −2")
    expect(hurt.locator(".mark")).to_be_in_viewport(ratio=0.9)
    for on_the_party_tab in (".turn", ".icon"):
        expect(hurt.locator(on_the_party_tab)).to_be_hidden()
    unhurt = cards(ann).locator(".piece", has_text="Guard 2")
    assert hurt.bounding_box()["height"] == unhurt.bounding_box()["height"] < 60
    press(ann, "Said aloud")
    expect(log(gm)).to_contain_text("said aloud")
    press(gm, "About Guard 1")
    press(gm.get_by_role("dialog"), "Out of the fight")
    expect(cards(ann).locator(".dim")).to_contain_text("Guard 1")
    expect(form(ann)).to_contain_text("Tap whom to attack")
    expect(chip(cards(ann), "Guard 1")).not_to_be_checked()


def the_third_round(people, gm, ann, ben):
    next_round(gm, 3, ann, ben)
    tick(form(ann), "Strike from the dark", exact=False)
    attack(people, ann, "Guard 2", 8, hits(5, 8), hits(0, 3), taps=2)
    people.shot(ann, "ak-round-3")
    attack(people, ben, "", 5, hits(1, 5), hits(0, 1), taps=1)
    people.shot(ben, "ak-round-3-ben")
    three = [hits(0, 3), hits(1, 4), hits(0, 3), hits(1, 4), hits(1, 1), hits(0, 4)]
    guards_attack(people, gm, ["Guard 2", "Guard 3", "Guard 4"], SAMIRA, *three)
    unfold(queue(gm), "Change…")
    people.shot(gm, "ak-gm-change")
    press(gm, "Apply all 3")
    expect(cards(ben)).to_contain_text("Dying −5")


def a_blow_shows_however_much_is_unread(people, gm, ben):
    ben.reload()
    expect(live(ben).locator("#later")).not_to_have_attribute("hidden", "")
    guards_attack(people, gm, ["Guard 3"], BASHIR, hits(0, 3), hits(1, 4))
    expect(ben.locator(".last-result")).to_contain_text("Guard 3 attacks you")


def a_second_attack_goes_to_the_gm(people, gm, ann):
    expect(form(ann)).to_contain_text("You have acted, so this goes to the GM")
    press(ann, "Attack via the GM")
    press(gm, "Settle")
    expect(queue(gm)).to_contain_text(f"{SAMIRA} attacks Guard 2")
    people.shot(gm, "ak-gm-settle")
