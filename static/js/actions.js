// Pressing a form's button: it goes with a key, so that it has one effect however often it is sent,
// and with what it showed (`data-shown`), so that it has no other effect than that.
const actions = (() => {
  const unanswered = new Map(); // by key, oldest first
  const waiting = new Map(); // by key: the button of each press that is on its way
  const unansweredIn = (form) => [...unanswered.values()].filter(({ name }) => name === forms.nameOf(form));

  // crypto.randomUUID is missing on plain HTTP, which is what phones on a home network use.
  const mintKey = () =>
    Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) =>
      byte.toString(16).padStart(2, "0"),
    ).join("");

  function contentOf(form) {
    const filledIn = [...new FormData(form)].filter(([name]) => !["key", "base", "csrfmiddlewaretoken"].includes(name));
    return JSON.stringify(filledIn.map(([name, value]) => [name, value.name ?? value]));
  }

  // Only the person makes it another action. A live update may well redraw the form in between.
  document.addEventListener("input", ({ target }) => {
    for (const action of target.form ? unansweredIn(target.form) : []) action.edited = true;
  });

  function isRetry(last, action) {
    if (!last?.lost || last.button !== action.button) return false;
    return last.content === action.content || (!last.edited && String(last.lifted) === String(action.lifted));
  }

  function mayGo(form, button, last, action) {
    const stillGoing = last?.button === action.button && !last.lost && !last.edited && forms.busy(form);
    if (stillGoing && !button?.hasAttribute("data-repeat")) {
      forms.tell("Still waiting for the server.", "status");
      return false;
    }
    const discards = button?.hasAttribute("data-discards") && action.used.some(([, [text]]) => text);
    const question = discards ? "Discard what you have typed here?" : button?.dataset.confirm;
    return !question || confirm(question);
  }

  function markWaiting() {
    for (const button of waiting.values()) button?.setAttribute("aria-busy", "true");
  }
  document.addEventListener("morphed", markWaiting);

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (form.method !== "post" || form.hasAttribute("data-again")) return;
    const earlier = unansweredIn(form);
    const last = earlier.at(-1);
    const { values, used, lifted } = edits.pressed(form, button);
    const action = { name: forms.nameOf(form), button: button?.value ?? "", content: contentOf(form), used, lifted };
    if (!mayGo(form, button, last, action)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const plain = !form.hasAttribute("hx-post");
    action.key = isRetry(last, action) ? last.key : mintKey();
    action.lost = plain; // no script hears how it ends
    for (const { key, missed } of earlier) if (missed) unanswered.delete(key);
    unanswered.set(action.key, action);
    // The request may have to wait its turn, so it takes along the form as it is now.
    const shown = form.querySelector("[data-shows-itself][open]") ? null : button?.dataset.shown;
    Object.assign(event, { action, values, shown });
    if (plain) {
      const field = form.querySelector("[name=key]") ?? form.appendChild(document.createElement("input"));
      Object.assign(field, { type: "hidden", name: "key", value: action.key });
    } else {
      edits.lift(form, lifted);
      drafts.keep(form);
      waiting.set(action.key, button);
      markWaiting();
    }
  }, true);

  document.addEventListener("form:sending", ({ detail: { form, event, parameters } }) => {
    if (form.method !== "post") return;
    parameters.set("key", event?.action?.key ?? mintKey());
    if (event?.shown) parameters.set("shown", event.shown);
  });

  document.addEventListener("form:settled", ({ detail: { form, button, event, outcome } }) => {
    const action = event?.action;
    if (!action) return;
    waiting.delete(action.key);
    button?.removeAttribute("aria-busy");
    markWaiting();
    // While the next page loads, this one's button can still be pressed, so the key stands.
    if (outcome === "lost" || outcome === "moved") Object.assign(action, { lost: true, arrived: outcome === "moved" });
    else unanswered.delete(action.key);
    if (outcome === "invalid") form.querySelector(".conflict")?.scrollIntoView({ block: "center" });
    if (outcome === "drawn" && button?.hasAttribute("data-folds")) button.closest("details").open = false;
  });

  addEventListener("pageshow", ({ persisted }) => persisted && unanswered.clear());

  return { mintKey, unanswered, unansweredIn };
})();
