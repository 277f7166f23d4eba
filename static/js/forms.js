// Sending forms: one effect for each action, and a word when a request fails.
(() => {
  // crypto.randomUUID is missing on plain HTTP, which is what phones on a home network use.
  const mintKey = () =>
    Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) =>
      byte.toString(16).padStart(2, "0"),
    ).join("");

  const DOUBLE_TAP_MS = 350;
  const lastAction = new WeakMap(); // by form
  let doubleTap = false;
  let lastTap = { target: null, time: 0 };

  document.addEventListener("click", (event) => {
    const quick = event.target === lastTap.target && event.timeStamp - lastTap.time < DOUBLE_TAP_MS;
    doubleTap = event.detail > 1 || (event.pointerType === "touch" && quick);
    lastTap = { target: event.target, time: event.timeStamp };
  }, true);

  // An action keeps its key until the server has answered, so a retry or a second tap repeats it.
  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (form.method !== "post") return;
    const last = lastAction.get(form);
    const values = [...new FormData(form)].filter(([name]) => name !== "key" && name !== "base");
    const content = JSON.stringify([submitter?.value, values]);
    const repeatable = submitter?.hasAttribute("data-repeat");
    const unanswered = last?.content === content && !last.answered;
    const question = submitter?.dataset.confirm;
    const plain = !form.hasAttribute("hx-post");
    const secondTap = last && !repeatable && doubleTap && (last.answered || plain) &&
      last.button === submitter?.value;
    if (secondTap || (question && !confirm(question))) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    event.action = unanswered && !repeatable
      ? last
      : { key: mintKey(), content, button: submitter?.value };
    lastAction.set(form, event.action);
    if (plain && !form.hasAttribute("data-again")) {
      const field = form.querySelector("[name=key]") ?? form.appendChild(document.createElement("input"));
      Object.assign(field, { type: "hidden", name: "key", value: event.action.key });
    }
  }, true);

  window.addEventListener("pageshow", () => {
    for (const form of document.forms) lastAction.delete(form);
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb !== "post") return;
    const event = detail.triggeringEvent;
    if (detail.elt.matches("form")) {
      // htmx would add whichever button has focus, and a mere redraw must not press it.
      detail.parameters.delete("do");
      if (event?.submitter?.name === "do") detail.parameters.set("do", event.submitter.value);
    }
    detail.parameters.set("key", event?.action?.key ?? mintKey());
  });

  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    const action = detail.requestConfig.triggeringEvent?.action;
    if (action && detail.xhr.status < 500) action.answered = true;
    if (action && detail.xhr.status < 400) {
      hideFailure();
      const button = detail.requestConfig.triggeringEvent.submitter;
      if (button?.hasAttribute("data-folds")) button.closest("details").open = false;
    }
    // The first try did arrive, so clear what it would have cleared.
    if (detail.xhr.getResponseHeader("HX-Trigger")?.includes("repeated")) {
      for (const [control, value] of detail.requestConfig.sent) {
        if (control.closest("[data-clears]") && control.value === value) control.value = "";
      }
    }
  });

  let failureTimer;
  function hideFailure() {
    document.getElementById("failure")?.remove();
  }
  function showFailure(text, { requestConfig }) {
    if (requestConfig?.triggeringEvent?.type === "refresh") return; // nobody asked for it
    hideFailure();
    const note = Object.assign(document.createElement("p"), { id: "failure", textContent: text });
    note.setAttribute("role", "alert");
    note.addEventListener("click", hideFailure);
    (document.querySelector("dialog[open]") ?? document.body).append(note);
    clearTimeout(failureTimer);
    failureTimer = setTimeout(hideFailure, 12000);
  }
  const UNREACHED = "The server did not answer. What you typed is still here; try again.";
  document.addEventListener("htmx:sendError", ({ detail }) => showFailure(UNREACHED, detail));
  document.addEventListener("htmx:timeout", ({ detail }) => showFailure(UNREACHED, detail));
  document.addEventListener("htmx:responseError", ({ detail }) => {
    const ours = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    showFailure(ours ? detail.xhr.responseText : UNREACHED, detail);
  });

  // Chips and steppers redraw a live form at once. Text does so only in a form that autosaves.
  document.addEventListener("change", ({ target }) => {
    const form = target.closest("form[data-live]");
    if (form && (!target.matches("[type=text], textarea") || form.hasAttribute("data-saves"))) {
      htmx.trigger(form, "changed");
    }
  });

  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-saves] :is([type=text], textarea)")) htmx.trigger(target.form, "typed");
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-step]");
    if (!button) return;
    const input = button.parentElement.querySelector("input");
    const stepped = Math.round(Number(input.value) || 0) + Number(button.dataset.step);
    input.value = Math.min(Number(input.max), Math.max(Number(input.min), stepped));
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });

  // Enter presses the button that belongs to the field, and never some other first button.
  document.addEventListener("keydown", (event) => {
    doubleTap = false;
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("form[hx-post] input")) return;
    event.preventDefault();
    event.target.closest("[data-enter]")?.querySelector("button:not([type=button])")?.click();
  });
})();
