// Finds out whether a press that got no answer has arrived. Until then its key stands, so pressing
// again is safe. Afterwards the same button is a new action, and the text that it sent is used up.
const arrivals = (() => {
  const PAUSE_MS = 800;
  const LONGEST_PAUSE_MS = 8000;
  const MOST_NOES = 4; // a slow server may yet finish what it has not done so far

  const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
  const isOpen = (action) => actions.unanswered.get(action.key) === action;

  async function ask({ key }) {
    try {
      const answer = await fetch(`/arrived/${key}/`, { signal: AbortSignal.timeout(LONGEST_PAUSE_MS) });
      return answer.ok && answer.headers.has("X-Rpgtools") ? await answer.json() : null;
    } catch {
      return null;
    }
  }

  // `form` is missing if the press was made on an earlier page. The server may have `explained` why
  // it failed, and then its words stay up.
  async function follow(action, form, explained) {
    for (let tries = 0, noes = 0; noes < MOST_NOES; tries++) {
      if (form || tries) await pause(Math.min(PAUSE_MS * 2 ** tries, LONGEST_PAUSE_MS));
      const answer = isOpen(action) && (await ask(action));
      if (!isOpen(action)) return;
      if (answer?.done) return arrived(action, form, answer.led_to);
      if (!answer || noes++) continue;
      action.missed = true;
      if (form && !explained) forms.tell("The server did not answer, and that was not done. Try again.");
    }
  }

  async function arrived(action, form, ledTo) {
    forms.tell("That went through after all.", "status");
    action.arrived = true;
    forms.announce("form:arrived", { ...action, form });
    const undisturbed = form?.isConnected && !action.edited;
    if (undisturbed && ledTo) return location.assign(ledTo);
    (undisturbed ? form : document).dispatchEvent(new Event("repeated", { bubbles: true }));
    await pause(PAUSE_MS); // a finger may already be on its way to try again
    if (isOpen(action)) actions.unanswered.delete(action.key);
  }

  document.addEventListener("form:settled", ({ detail: { form, event, outcome, explained } }) => {
    if (outcome === "lost" && event?.action) follow(event.action, form, explained);
  });

  function resume(kept) {
    if (actions.unanswered.has(kept.key)) return;
    const action = { ...kept, lost: true };
    actions.unanswered.set(action.key, action);
    follow(action);
  }

  return { resume };
})();
