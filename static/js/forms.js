// Forms and their requests: Enter, steppers, and a word when a request fails.
//
// The other scripts follow a form's request through two events on the document, "form:sending" and,
// once any reply is in the page, "form:settled". Their detail is the request: its `form`, the
// `button` that was pressed if any, its `parameters`, and at the end one of these as its `outcome`:
//   drawn     the reply has been morphed into the page
//   invalid   so has this one, and it shows errors
//   done      it worked, and there is nothing to draw
//   moved     it worked, and another page is loading
//   repeated  it had arrived before
//   refused   the server said no
//   lost      there was no answer, so it may or may not have arrived
const forms = (() => {
  const UNREACHED = "The server did not answer. Try again.";
  const IN_DOUBT = "The server did not answer. Checking whether that went through…";
  const underWay = new WeakMap(); // by form

  const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

  // A network's own sign-in page also says "200 OK", and must not pass for an acknowledgement.
  const isForeign = (xhr) => xhr.status < 400 && !xhr.getResponseHeader("X-Rpgtools");
  document.addEventListener("htmx:beforeOnLoad", (event) => isForeign(event.detail.xhr) && event.preventDefault());

  function outcomeOf(xhr) {
    if (isForeign(xhr) || xhr.status >= 500 || [408, 429].includes(xhr.status)) return "lost";
    if (xhr.status === 422) return "invalid";
    if (xhr.status >= 400) return "refused";
    if (xhr.getResponseHeader("HX-Redirect")) return "moved";
    if (xhr.getResponseHeader("HX-Trigger")?.includes("repeated")) return "repeated";
    return xhr.status === 204 || xhr.getResponseHeader("HX-Reswap") === "none" ? "done" : "drawn";
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const { elt: form, parameters, triggeringEvent: event } = detail;
    if (!form.matches("form")) return;
    const request = { form, button: event?.submitter, event, parameters };
    // htmx would add whichever button has focus, and a mere redraw must not press it.
    parameters.delete("do");
    if (request.button?.name === "do") parameters.set("do", request.button.value);
    if (event?.confirmed) parameters.set("confirmed", event.confirmed);
    detail.request = request;
    announce("form:sending", request);
  });

  document.addEventListener("htmx:beforeSend", ({ detail: { elt, requestConfig } }) => {
    if (requestConfig.request) underWay.set(elt, requestConfig.request);
    // On the element itself: if an update removes it meanwhile, its events reach no ancestor.
    elt.addEventListener("htmx:afterRequest", settle);
  });

  function settle({ currentTarget, detail: { elt, xhr, requestConfig } }) {
    if (currentTarget !== elt) return;
    const { request, triggeringEvent } = requestConfig;
    const outcome = outcomeOf(xhr);
    const asked = request ? request.button || requestConfig.verb === "get" : triggeringEvent?.type !== "refresh";
    if (request?.resent) hush(); // nobody asked for this one
    else if (outcome === "repeated") tell("That had already gone through, so it was not done twice.", "status");
    else if (xhr.status === 428 && request?.button) setTimeout(askFirst, 0, request, xhr.responseText);
    else if (outcome === "refused" && triggeringEvent?.type !== "refresh") tell(reasonOf(xhr));
    else if (outcome === "lost" && asked) tell(reasonOf(xhr, request?.button ? IN_DOUBT : UNREACHED));
    else if (asked) hush();
    if (!request) return;
    underWay.delete(elt);
    announce("form:settled", Object.assign(request, { outcome, explained: reasonOf(xhr) !== UNREACHED }));
    // A button that is refused was usually drawn before something changed.
    if (request.button && [404, 409].includes(xhr.status)) announce("stale");
  }

  // The server has a question. On a yes the button is pressed again, and takes the question along.
  let confirmed;
  function askFirst({ form, button }, question) {
    if (!confirm(question)) return;
    if (!button.isConnected) return tell("The page has changed. Press that again.");
    confirmed = question;
    form.requestSubmit(button);
    confirmed = undefined;
  }
  document.addEventListener("submit", (event) => (event.confirmed = confirmed), true);

  const reasonOf = (xhr, otherwise = UNREACHED) =>
    !isForeign(xhr) && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : otherwise;

  let hushTimer;
  const hush = () => document.getElementById("failure")?.remove();
  function tell(text, role = "alert") {
    hush();
    const note = Object.assign(document.createElement("p"), { id: "failure", textContent: text });
    note.setAttribute("role", role);
    note.addEventListener("click", hush);
    (document.querySelector("dialog[open]") ?? document.body).append(note);
    clearTimeout(hushTimer);
    hushTimer = setTimeout(hush, role === "alert" ? 12000 : 5000);
    return note;
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-step]");
    if (!button) return;
    const input = button.parentElement.querySelector("input");
    const stepped = Math.round(Number(input.value) || 0) + Number(button.dataset.step);
    input.value = Math.min(Number(input.max), Math.max(Number(input.min), stepped));
    for (const name of ["input", "change"]) input.dispatchEvent(new Event(name, { bubbles: true }));
  });

  // Enter presses the button that belongs to the field, and never some other first button.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("form[hx-post] input")) return;
    // In Safari, only the code tells the Enter that confirms an input method's text.
    if (event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    event.target.dispatchEvent(new Event("change", { bubbles: true }));
    if (!event.repeat) event.target.closest("[data-enter]")?.querySelector("button:not([type=button])")?.click();
  });

  return {
    announce,
    tell,
    failed: (outcome) => ["lost", "refused", "invalid"].includes(outcome),
    busy: (form) => underWay.has(form),
    // What makes it the same form after it has been drawn anew, or after a reload.
    nameOf: (form) => `${form.getAttribute("hx-post") ?? location.pathname}#${form.getAttribute("id") ?? ""}`,
  };
})();
