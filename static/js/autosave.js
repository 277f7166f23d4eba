// Forms that send themselves, to be redrawn (`data-live`) or also saved (`data-saves`). They try
// again until they get through, and say meanwhile how things stand.
(() => {
  const PAUSE_MS = 600;
  const states = new WeakMap(); // by form

  function stateOf(form) {
    if (!states.has(form)) states.set(form, { failures: 0 });
    return states.get(form);
  }

  function send(form, delay = 0) {
    const state = stateOf(form);
    clearTimeout(state.timer);
    state.timer = delay && setTimeout(send, delay, form);
    if (!delay) htmx.trigger(form, "changed");
  }

  function changed(form, delay) {
    if (!form.matches("[data-live]")) return show(form);
    stateOf(form).behind = true;
    show(form);
    send(form, delay);
  }

  document.addEventListener("input", ({ target }) => {
    if (!edits.tracks(target)) return;
    const { form } = target;
    if (target.type === "number") changed(form, PAUSE_MS / 2);
    else if (!edits.isText(target)) changed(form, 1); // a moment later, so that the tap shows first
    else if (target.closest("[data-redraws]")) changed(form, PAUSE_MS / 2);
    else if (form.matches("[data-saves]")) changed(form, PAUSE_MS);
    else show(form);
  });
  document.addEventListener("change", ({ target }) => {
    const isNumber = target.type === "number";
    if (!target.form || !(isNumber || edits.isText(target))) return;
    if (stateOf(target.form).timer || (isNumber && !target.value)) changed(target.form);
  });
  document.addEventListener("form:refilled", ({ detail }) => changed(detail.form, 1));
  for (const form of document.forms) if (edits.of(form).size) changed(form, PAUSE_MS);

  // One request at a time, and one more afterwards for all that has changed since.
  document.addEventListener("htmx:confirm", (event) => {
    const { elt: form, triggeringEvent } = event.detail;
    if (!form.matches("form[data-live]") || triggeringEvent?.type === "submit" || !forms.busy(form)) return;
    event.preventDefault();
    stateOf(form).again = true;
  });

  document.addEventListener("form:sending", ({ detail: { form, overtaken } }) => {
    const state = stateOf(form);
    clearTimeout(state.timer);
    // A press that has waited its turn goes without what has changed since.
    Object.assign(state, { timer: false, again: overtaken });
    show(form);
  });
  document.addEventListener("form:arrived", ({ detail: { form } }) => form && changed(form, 1));

  document.addEventListener("form:settled", ({ detail: { form, button, outcome, resent } }) => {
    const state = Object.assign(stateOf(form), { outcome });
    if (form.matches("[data-live]") && outcome !== "moved") {
      if (outcome === "lost") {
        if (state.behind && !button && !form.matches("[data-saves]") && !state.note) {
          state.note = forms.tell("The server did not answer, so this form is not up to date yet.");
        }
        send(form, Math.min(500 * 2 ** state.failures++, 8000));
      } else {
        state.note?.remove();
        Object.assign(state, { failures: 0, note: null });
        if (state.again || ((button || resent) && ["refused", "repeated"].includes(outcome))) send(form, 1);
        else if (!state.timer) state.behind = false;
      }
    }
    show(form);
  });

  function wordsFor(form, { outcome, failures, behind }) {
    const press = form.matches("[data-saves]") && actions.unansweredIn(form).at(-1);
    if (press && !press.arrived && !press.edited) return press.lost ? "Last tap not saved" : "Saving…";
    if (!edits.unsaved(form)) return form.matches("[data-saves]") ? "Saved" : "";
    if (!form.matches("[data-saves]")) return "Not saved yet";
    if (failures) return "Not saved yet. Trying again…";
    return behind && outcome !== "invalid" && outcome !== "refused" ? "Saving…" : "Not saved yet";
  }

  function show(form) {
    const state = stateOf(form);
    // What such a button says is about to change. If it is pressed anyway, the server compares.
    for (const button of form.matches("[data-live]") ? form.querySelectorAll("[data-shown]") : []) {
      if (state.behind && !state.failures) button.setAttribute("aria-disabled", "true");
      else button.removeAttribute("aria-disabled");
    }
    const status = form.querySelector(".save-state");
    if (!status) return;
    const words = wordsFor(form, state);
    if (status.firstElementChild.textContent !== words) status.firstElementChild.textContent = words;
    status.classList.toggle("unsaved", /not saved/i.test(words));
  }
  for (const name of ["DOMContentLoaded", "morphed"]) {
    document.addEventListener(name, () => [...document.forms].forEach(show));
  }

  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-discard]")) return;
    edits.of(target.form).clear();
    drafts.keep(target.form);
    location.reload();
  });

  // Coming back, or going to the background, where timers stop: don't wait for the timer.
  function hurry() {
    for (const form of document.forms) if (stateOf(form).timer) send(form);
  }
  for (const name of ["online", "pageshow", "visibilitychange"]) addEventListener(name, hurry);
})();
