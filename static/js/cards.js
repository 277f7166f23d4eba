// The cards are drawn with nobody chosen. A tap on one is written at the end of the contest form's
// `data-lineup` field (see resolution/contests/lineup.py), and that field is laid over the cards.
const cards = (() => {
  // A contest that is being settled takes the place of the GM's own.
  const lineup = () => document.querySelector("#queue [data-lineup]") ?? document.querySelector("[data-lineup]");

  function write(field, value) {
    field.value = value.trim();
    field.dispatchEvent(new Event("input", { bubbles: true }));
    lay();
  }
  const tap = (word, field = lineup()) => field && write(field, `${field.value} ${word}`);

  function lay() {
    const field = lineup();
    const teams = new Map(); // by id; undefined until the server has said which
    for (const [, sign, uid, team] of (field?.value ?? "").matchAll(/(?:^| )([+&-]?)(\w+):?(\d)?/g)) {
      if (sign === "-") teams.delete(uid);
      else teams.set(uid, team);
    }
    const roles = field?.dataset.roles?.split(",");
    for (const pick of document.querySelectorAll("[data-pick]")) {
      const [card, team] = [pick.closest("[id]"), teams.get(pick.value)];
      pick.checked = pick.value ? teams.has(pick.value) : !teams.size;
      // Writing the same again would have the browser restyle every card.
      if (card.dataset.team !== (team ?? "")) card.dataset.team = team ?? "";
      const [side, role] = [pick.checked && card.querySelector(".side"), roles?.[team ?? 0] ?? ""];
      if (side && side.textContent !== role) side.textContent = role;
    }
  }
  for (const name of ["DOMContentLoaded", "morphed", "form:refilled"]) document.addEventListener(name, lay);

  document.addEventListener("input", ({ target }) => {
    if (!target.matches("[data-pick]")) return;
    if (target.type === "checkbox") tap((target.checked ? "+" : "-") + target.value);
    else if (lineup()) write(lineup(), target.value);
  });
  document.addEventListener("tapped", ({ detail }) => tap(detail.taps));

  // What was typed in a form that is put away comes back with it.
  function putAway(but) {
    for (const slot of document.querySelectorAll(".attempt > [data-slot]")) if (slot !== but) slot.replaceChildren();
    lay();
  }
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-tap]")) tap(target.closest("[data-tap]").dataset.tap);
    if (target.closest("[data-put-away]")) putAway();
  });
  document.addEventListener("redo", () => putAway());
  document.addEventListener("morphed", ({ detail: { target } }) => {
    if (!target.matches(".attempt > [data-slot]")) return;
    putAway(target);
    target.scrollIntoView({ block: "nearest" });
    target.querySelector(".primary")?.focus({ preventScroll: true });
  });

  // A button may change who is chosen. Cards that were tapped while it was on its way come after that.
  document.addEventListener("form:settled", ({ detail: { form, button, parameters, outcome } }) => {
    const [field, sent] = [form.elements.lineup, parameters.get("lineup")];
    const tappedSince = button && outcome === "drawn" && field?.value.startsWith(`${sent} `);
    if (tappedSince && edits.of(form).has("lineup")) write(field, field.defaultValue + field.value.slice(sent.length));
    else lay();
  });

  return { lineup };
})();
