// Pressing a form's button: it goes with a key, so that it has one effect however often it is sent,
// and with what it showed (`data-shown`), so that it has no other effect than that.
const actions = (() => {
  // Each form's last action, until the server has answered it. By the form's name.
  const unanswered = new Map();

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
    const action = target.form && unanswered.get(forms.nameOf(target.form));
    if (action) action.edited = true;
  });

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (form.method !== "post" || form.hasAttribute("data-again")) return;
    const name = forms.nameOf(form);
    const last = unanswered.get(name);
    const pressed = { button: button?.value ?? "", content: contentOf(form) };
    const same = last?.button === pressed.button && (!last.edited || last.content === pressed.content);
    const stillGoing = same && !last.lost && forms.busy(form);
    const question = button?.dataset.confirm;
    if ((stillGoing && !button?.hasAttribute("data-repeat")) || (question && !confirm(question))) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    event.action = { ...pressed, name, key: same && !stillGoing ? last.key : mintKey() };
    event.shown = button?.dataset.shown; // as it is now, for the request may have to wait its turn
    unanswered.set(name, event.action);
    if (!form.hasAttribute("hx-post")) {
      const field = form.querySelector("[name=key]") ?? form.appendChild(document.createElement("input"));
      Object.assign(field, { type: "hidden", name: "key", value: event.action.key });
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
    // While the next page loads, this one's button can still be pressed, so the key stands.
    if (outcome === "lost" || outcome === "moved") action.lost = true;
    else if (unanswered.get(action.name) === action) unanswered.delete(action.name);
    if (outcome === "invalid") form.querySelector(".conflict")?.scrollIntoView({ block: "center" });
    if (outcome === "drawn" && button?.hasAttribute("data-folds")) button.closest("details").open = false;
  });

  addEventListener("pageshow", ({ persisted }) => persisted && unanswered.clear());

  return {
    mintKey,
    unansweredIn: (form) => unanswered.get(forms.nameOf(form)),
    resume: (action) => unanswered.set(action.name, { ...action, lost: true }),
  };
})();
