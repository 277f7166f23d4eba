"""Pick Five, played by a GM on a laptop and two players on phones."""

from playwright.sync_api import expect

from tests.browser.people import (
    about,
    add_npc,
    budget,
    form,
    in_view,
    live,
    log,
    more,
    newest,
    press,
    queue,
    ready_made,
    settle,
    start_building,
    submit,
    taps,
    tick,
    unfold,
)


def start(page, name, *picks):
    start_building(page, name)
    for pick in picks:
        press(page, pick)
    expect(page.locator("#step-bar")).to_contain_text(f"{len(picks)} of 5 picked")


def finish(page):
    page.get_by_role("button", name="Review").first.click()
    return submit(page)


def choose(page, *names):
    """Tap cards and then the ground, each as soon as it is drawn."""
    for name in names:
        page.locator("#cast, #contest-terms-ground-field").locator("label").get_by_label(
            name
        ).check()


def verdict(gm):
    return gm.locator("#contest-verdict")


def publish(gm):
    settle(gm)
    press(form(gm), "Publish")
    settle(gm)


def test_from_the_home_page_to_a_contest_on_every_screen(people):
    gm = people.gm("Pick Five")
    people.shot(gm, "pickfive-gm-empty")
    ann, ben = people.player("Ann"), people.player("Ben")
    people.shot(ben, "pickfive-start", full_page=True)
    ready_made(ben, "Dalt")
    ann_builds_isaura(people, ann)
    isaura_challenges_dalt(people, gm, ann, ben)
    the_gm_asks_both_for_strength(people, gm, ann, ben)
    an_older_contest_is_rerun_with_someone_unplanned(people, gm)
    a_draft_comes_back_folded_after_a_settled_contest(people, gm, ann)
    a_secret_drafts_words_stay_out_of_the_contest_that_replaces_it(people, gm, ann)
    a_player_is_told_that_an_attempt_waits_and_that_it_is_dropped(people, gm, ann)


def ann_builds_isaura(people, ann):
    start(ann, "Isaura", "Warfare", "Warfare", "Trump", "Another Holding…")
    ann.get_by_label("Label of the Holding").fill("Ravens")
    press(ann, "Psyche")
    settle(ann)
    ann.reload()
    expect(ann.get_by_label("Label of the Holding at #4")).to_have_value("Ravens")
    people.shot(ann, "pickfive-builder-holding")
    press(ann, "Next: Possessions")
    press(ann, "Add creature")
    ann.get_by_label("Name of the creature").fill("A white ferret")
    tick(ann, "Secret")
    people.shot(ann, "pickfive-possessions")
    press(ann, "Next: Review")
    expect(ann.locator("#step")).to_contain_text("A white ferret Creature Secret")
    people.shot(ann, "pickfive-review")
    submit(ann)


def isaura_challenges_dalt(people, gm, ann, ben):
    with budget(ann, 4), budget(gm, 2):
        choose(ann, "Warfare")
        press(ann, "Someone else…")
        choose(ann, "Dalt")
        expect(ann.locator("#contest-bar")).to_contain_text("Against Dalt")
        expect(ann.locator("#contest-bar")).to_contain_text("weight 28 + 24 = 52")
        people.shot(ann, "pickfive-attempt")
        heading, foe = (ann.locator(each) for each in ("#nobody", "[data-name=Dalt]"))
        assert heading.bounding_box()["y"] < foe.bounding_box()["y"]
        press(ann, "Send to the GM")
        press(gm, "Settle")
        expect(queue(gm)).to_contain_text("on count: 2 picks against 1")
        people.shot(gm, "pickfive-settle")
        press(queue(gm), "Publish")
        for page, said in ((gm, "Isaura wins"), (ann, "You win"), (ben, "You lose")):
            expect(newest(page)).to_contain_text(said)
    in_view(ann.locator(".last-result .verdict"))
    expect(ann.locator("#heard")).to_contain_text("You win")
    people.shot(ann, "pickfive-result")
    expect(log(ann)).to_contain_text("weight 28 + 24 = 52")
    expect(log(ben)).to_contain_text("weight 22")
    assert "weight 28" not in ben.content()
    assert "on count" not in ann.content()


def the_gm_asks_both_for_strength(people, gm, ann, ben):
    with taps(gm, 1):
        press(gm, "Rerun on Strength")
        expect(verdict(gm)).to_contain_text("Dalt wins")

    press(gm, "Ask 2 players")
    expect(queue(ann)).to_contain_text("Strength: unranked")
    people.shot(ann, "pickfive-asked")
    for page in (ann, ben):
        with taps(page, 1):
            press(queue(page), "Send to the GM")
    press(gm, "Settle")
    press(queue(gm), "Publish")
    expect(newest(ben)).to_contain_text("You win")


def an_older_contest_is_rerun_with_someone_unplanned(people, gm):
    log(gm).get_by_role("button", name="Options for this entry").nth(-2).click()
    press(gm.get_by_role("dialog"), "Rerun on Endurance")
    expect(verdict(gm)).to_contain_text("Endurance at #2")
    with budget(gm, 3):
        add_npc(gm, "The old king", "Elder")
        expect(verdict(gm)).to_contain_text("The old king beats Dalt on scale")
    expect(form(gm).get_by_role("heading")).to_have_text("Isaura and Dalt against The old king")


def a_draft_comes_back_folded_after_a_settled_contest(people, gm, ann):
    more(gm)
    form(gm).get_by_label("What happens").fill("The king is the traitor.")
    tick(form(gm), "The GM only")
    unfold(form(gm), "More")
    press(ann, "Send to the GM")
    press(gm, "Settle")
    press(queue(gm), "Publish")
    expect(form(gm).get_by_role("heading")).to_be_visible()
    expect(gm.get_by_role("button", name="Publish")).to_have_count(0)
    expect(gm.locator("#rerun")).to_be_hidden()
    people.shot(gm, "pickfive-draft-folded")
    press(gm, "Back to this")
    expect(verdict(gm)).to_contain_text("The old king beats Dalt on scale")
    in_view(form(gm).get_by_role("button", name="Publish", exact=True))


def a_secret_drafts_words_stay_out_of_the_contest_that_replaces_it(people, gm, ann):
    log(gm).get_by_role("button", name="Options for this entry").last.click()
    press(gm.get_by_role("dialog"), "Rerun on Psyche")
    expect(form(gm)).to_contain_text("Seen by the whole table")
    expect(gm.get_by_label("What you typed")).to_have_value("The king is the traitor.")
    people.shot(gm, "pickfive-replaced")
    in_view(form(gm).get_by_text("Seen by the whole table"))
    publish(gm)
    expect(newest(ann)).to_contain_text("Psyche")
    assert "traitor" not in ann.content()
    gm.reload()
    expect(live(gm).get_by_label("What you typed")).to_have_value("The king is the traitor.")
    press(gm, "Discard")
    expect(gm.locator("#rescued")).to_have_count(0)


def a_player_is_told_that_an_attempt_waits_and_that_it_is_dropped(people, gm, ann):
    press(ann, "Send to the GM")
    # A second tap anywhere on that row must send nothing.
    expect(form(ann).locator(".buttons button")).to_have_text(["Sent, and waiting"])
    expect(ann.get_by_role("button", name="Sent, and waiting")).to_be_disabled()
    in_view(ann.get_by_role("button", name="Send another"))
    people.shot(ann, "pickfive-waiting")
    another_is_the_one_that_the_form_shows(gm, ann)
    press(gm, "Settle")
    press(gm, "Drop it")
    expect(ann.locator("#glance")).to_contain_text("The GM drops Ann’s attempt.")
    people.shot(ann, "pickfive-dropped")
    in_view(ann.get_by_role("button", name="Send to the GM"))


def another_is_the_one_that_the_form_shows(gm, ann):
    waiting = queue(ann).locator("h3")
    first = waiting.inner_text()
    form(ann).get_by_role("radio", name="Endurance").check()
    press(ann, "Send to the GM")
    expect(waiting).to_have_text([first, "Endurance"])
    form(ann).get_by_role("radio", name=first).check()
    expect(form(ann)).to_contain_text("Send another")
    settle(ann)
    press(ann, "Send another")
    expect(waiting).to_have_text([first, "Endurance", first])
    for left in (2, 1):
        queue(ann).get_by_role("button", name="Withdraw").last.click()
        expect(waiting).to_have_count(left)
        expect(queue(gm).get_by_role("button", name="Settle")).to_have_count(left)


def test_the_empty_throne(people):
    gm = people.gm("Pick Five", "The Empty Throne")
    ann, ben = people.player("Ann"), people.player("Ben")
    picks_are_ordered_and_the_advanced_badge_follows(people, gm, ann, ben)
    the_gm_pastes_in_the_court_and_gets_a_ladder(people, gm)
    fiona_is_revealed_and_luke_comes_under_a_false_name(gm, ann)
    ann_sends_a_private_note(gm, ann)
    a_verdict_is_previewed_given_words_and_published(people, gm, ann)
    the_loser_of_a_duel_changes_the_ground(gm, ann, ben)
    poisoned_wine_turns_a_result(gm, ben)
    neither_has_psyche_so_the_gm_rules_the_tie(people, gm, ann)
    spies_watch_isaura_and_nothing_on_her_phone_stirs(people, gm, ann, ben)
    the_secret_comes_out_and_so_does_the_true_name(people, gm, ann, ben)


def picks_are_ordered_and_the_advanced_badge_follows(people, gm, ann, ben):
    start(ann, "Isaura", "Strength", "Pattern", "Trump", "Warfare")
    advanced = ann.locator("#top-five li").filter(has_text="Advanced")
    expect(advanced).to_contain_text("Pattern")
    press(ann, "Move #3 Trump up")
    expect(advanced).to_contain_text("Trump")
    expect(ann.get_by_role("button", name="Move #2 Trump up")).to_be_focused()
    press(ann, "Move #1 Strength down")
    expect(ann.locator("#top-five li").first).to_contain_text("Trump")
    people.shot(ann, "pickfive-builder")
    press(ann, "Spies and Agents")
    finish(ann)
    start(ben, "Garrick", "Warfare", "Warfare", "Endurance", "Pattern", "Army")
    finish(ben)
    press(gm, "Approve Isaura")
    press(gm, "Approve Garrick")
    expect(log(ben)).to_contain_text("Garrick’s sheet is approved")


def the_gm_pastes_in_the_court_and_gets_a_ladder(people, gm):
    gm.get_by_role("link", name="Paste NPCs").click()
    lines = (
        "Fiona: PSY Pattern PSY PSY Magic\nDalt: STR END WAR Pattern Warband\n"
        "Luke: Trump Magic STR WAR Pattern\nThe steward: Spies and Agents, psy, end, magic, {}"
    )
    gm.get_by_label("NPCs, one a line").fill(lines.format("logris"))
    press(gm, "Add NPCs")
    expect(gm.get_by_role("alert")).to_contain_text("Line 4")
    expect(gm.get_by_label("NPCs, one a line")).to_have_value(lines.format("logris"))
    people.shot(gm, "pickfive-paste")
    gm.get_by_label("NPCs, one a line").fill(lines.format("logrus"))
    gm.get_by_label("Put them in the scene now").check()
    press(gm, "Add NPCs")
    live(gm)
    unfold(gm, "Ladder")
    expect(gm.get_by_label("Warfare ladder").get_by_role("listitem")).to_contain_text(
        ["Garrick", "Dalt", "Isaura, Luke tied", "Fiona, The steward"]
    )


def fiona_is_revealed_and_luke_comes_under_a_false_name(gm, ann):
    press(gm, "Reveal Fiona")
    about(gm, "Luke")
    gm.get_by_label("False name").fill("The wine merchant")
    press(gm, "Set")
    expect(gm.locator("#cast")).to_contain_text("Known as The wine merchant")
    press(gm, "Reveal Luke")
    expect(ann.locator("#cast")).to_contain_text("The wine merchant")
    expect(ann.locator("#cast")).to_contain_text("Fiona")


def ann_sends_a_private_note(gm, ann):
    press(ann, "Story")
    unfold(ann, "Seen by")
    tick(ann.locator("#say"), "The GM only")
    ann.get_by_label("Message", exact=True).fill("I read Fiona’s thoughts.")
    press(ann, "Send")
    expect(queue(gm)).to_contain_text("I read Fiona’s thoughts.")
    press(queue(gm), "Done")


def a_verdict_is_previewed_given_words_and_published(people, gm, ann):
    with budget(gm, 3):
        choose(gm, "Isaura", "Fiona", "Psyche")
        expect(verdict(gm)).to_contain_text("Fiona wins")
    in_view(verdict(gm))
    expect(log(gm)).not_to_contain_text("Fiona wins")
    more(gm)
    form(gm).get_by_label("What happens").fill("A cold hand closes on your mind.")
    people.shot(gm, "pickfive-preview")
    publish(gm)
    expect(newest(ann)).to_contain_text("A cold hand closes on your mind.")


def the_loser_of_a_duel_changes_the_ground(gm, ann, ben):
    expect(gm.locator("[data-pick]:checked")).to_have_count(0)
    choose(gm, "Isaura", "Garrick", "Warfare")
    publish(gm)
    expect(newest(ann)).to_contain_text("You lose")
    with budget(gm, 1):
        press(gm, "Rerun on Strength")
        expect(verdict(gm)).to_contain_text("Isaura wins")
    in_view(verdict(gm))
    publish(gm)
    expect(newest(ben)).to_contain_text("You lose")


def poisoned_wine_turns_a_result(gm, ben):
    press(gm, "Rerun on Warfare")
    more(gm)
    form(gm).get_by_text("Overrule", exact=True).click()
    tick(form(gm), "Isaura wins")
    form(gm).get_by_label("Private reason").fill("Poisoned wine")
    publish(gm)
    expect(newest(gm)).to_contain_text("Poisoned wine")
    expect(newest(ben)).to_contain_text("Isaura against Garrick: Warfare")
    expect(newest(ben)).to_contain_text("You lose")


def neither_has_psyche_so_the_gm_rules_the_tie(people, gm, ann):
    press(gm, "Rerun on Psyche")
    expect(verdict(gm)).to_contain_text("Evenly matched")
    publish(gm)
    expect(queue(gm)).to_contain_text("Evenly matched")
    assert queue(gm).bounding_box()["height"] < 70  # one row, until the GM turns to it
    people.shot(gm, "pickfive-tie")
    unfold(queue(gm), "Rule on it")
    press(queue(gm), "Garrick wins")
    expect(newest(ann)).to_contain_text("You lose")


def spies_watch_isaura_and_nothing_on_her_phone_stirs(people, gm, ann, ben):
    settle(ann)
    before = log(ann).locator(".entry").count()
    choose(gm, "The steward", "Isaura", "Spies and Agents")
    more(gm)
    tick(form(gm), "The GM only")
    publish(gm)
    gm.get_by_label("Message", exact=True).fill("The candles burn low.")
    press(gm, "Send")
    expect(newest(ann)).to_contain_text("The candles burn low.")
    expect(log(ann).locator(".entry")).to_have_count(before + 1)
    for page in (ann, ben):
        secrets = ("steward", "Dalt", "Luke", "Poisoned", "Ruled by", "on count")
        assert [secret for secret in secrets if secret in page.content()] == []
    people.shot(gm, "pickfive-gm")


def the_secret_comes_out_and_so_does_the_true_name(people, gm, ann, ben):
    spying = log(gm).locator(".entry").filter(has_text="The steward wins")
    press(spying, "Reveal")
    expect(log(ann)).to_contain_text("Someone unseen against Isaura: Spies and Agents")
    about(gm, "Luke")
    press(gm, "Unmask")
    expect(log(ben)).to_contain_text("The wine merchant is really Luke.")
    people.shot(ann, "pickfive-log")
