// Keeps a page true: refetches its panels when they are stale, and reloads it if that won't do.
(() => {
  const PANELS = "[data-panel], form[data-live]:not([data-saves])";
  const RETRY_MS = 3000;
  const LEAVING_MS = 10000;

  const panels = () => [...document.querySelectorAll(PANELS)].filter((each) => !each.closest("dialog:not([open])"));
  const refresh = (panel) => panel.dispatchEvent(new Event("refresh"));

  let refreshTimer;
  document.addEventListener("stale", () => {
    clearTimeout(refreshTimer);
    refreshTimer = setTimeout(() => panels().forEach(refresh), 40);
  });

  // A patch has all that has changed on the table, but for dialogs and the forms that its cards are in.
  function patch(data) {
    const [, revision, html] = data.match(/^(\w+) (.*)$/s);
    const table = document.getElementById("table");
    const pieces = Object.assign(document.createElement("template"), { innerHTML: html }).content;
    const ids = [...pieces.children].map(({ id }) => id);
    if (table.matches(".htmx-request")) staleIn(0); // its answer may be older than this
    document.dispatchEvent(new Event("morphing"));
    morphInto(table, pieces);
    const uids = ids.filter((id) => id.startsWith("card-")).map((id) => id.slice("card-".length));
    const isAbout = (form) => [...form.elements].some(({ name, value }) => uids.some((uid) => `${name}${value}`.includes(uid)));
    for (const panel of panels()) {
      if (!table.contains(panel)) refresh(panel);
      else if (panel.matches(".contest") && isAbout(panel)) bringUp(panel, revision);
    }
    forms.announce("patched", ids);
  }

  // The reply to the reader's own action may be drawn at that revision already.
  const due = new WeakMap(); // by form
  function bringUp(form, revision) {
    if (forms.busy(form)) due.set(form, revision);
    else if (form.dataset.revision !== revision) refresh(form);
  }
  document.addEventListener("form:settled", ({ detail: { form } }) => {
    const revision = due.get(form);
    if (due.delete(form)) setTimeout(bringUp, 0, form, revision);
  });

  let staleTimer;
  function staleIn(delay) {
    clearTimeout(staleTimer);
    staleTimer = setTimeout(() => document.dispatchEvent(new Event("stale")), delay);
  }

  // A page that is worked out from the log, such as statistics, is stale after any entry. It can
  // be slow to draw, so it rests between refreshes for several times as long as the last one took.
  const followsLog = document.querySelector("#connection[data-after]") && !document.getElementById("log");
  let restsUntil = 0;
  document.addEventListener("news", ({ detail: events }) => {
    if (events.some(({ name }) => name === "gone")) reloadWhenIdle();
    else if (followsLog) staleIn(restsUntil - performance.now());
    else if (events.some(({ name }) => name === "stale")) staleIn(0);
    else events.forEach(({ name, data }) => name === "patch" && patch(data));
  });

  // A reload must not cut across the reader's own action, which may be what ended their seat.
  let posts = 0;
  let leftAt = -Infinity;
  function reloadWhenIdle() {
    if (posts || performance.now() < leftAt + LEAVING_MS) setTimeout(reloadWhenIdle, 200);
    else reload();
  }
  window.addEventListener("submit", (event) => {
    if (!event.defaultPrevented) leftAt = performance.now();
  });

  function reload() {
    if (document.body.dataset.method === "GET") location.reload();
    else location.replace(location.pathname + location.search); // which sends no form again
  }

  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt, requestConfig } }) => {
    const started = performance.now();
    const isPost = requestConfig.verb === "post";
    if (isPost) posts++;
    xhr.addEventListener("loadend", () => {
      if (isPost) posts--;
      if (xhr.getResponseHeader("HX-Redirect")) leftAt = performance.now();
      if (requestConfig.triggeringEvent?.type !== "refresh") return;
      restsUntil = performance.now() + 5 * (performance.now() - started);
      if (!xhr.getResponseHeader("X-Rpgtools") || xhr.status >= 500) staleIn(RETRY_MS);
      else if (elt.id === "main" && ([403, 404].includes(xhr.status) || redirected(xhr))) close(elt, xhr);
    });
  });

  // The page is gone. An error page knows no seat, and so could not show what its reader was typing.
  function close(main, xhr) {
    const typed = drafts.all().some(({ owner, page }) => owner === drafts.owner && page === drafts.page);
    if (!typed || redirected(xhr)) return reloadWhenIdle();
    const notice = Object.assign(document.createElement("p"), { className: "notice warning", role: "alert", textContent: xhr.responseText });
    main.replaceChildren(notice);
    forms.announce("morphed", { target: main });
  }

  // The page is no longer this seat's to see, and what came instead must not be drawn into it.
  const redirected = (xhr) => new URL(xhr.responseURL).pathname !== location.pathname;
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.id === "main" && redirected(detail.xhr)) detail.shouldSwap = false;
  });

  // Safari's Back restores a page as it was left, whatever has happened since, signing out included.
  // An error page has no method, and stays: it may hold what the reader typed.
  window.addEventListener("pagehide", ({ persisted }) => {
    if (persisted && document.body.dataset.method) document.body.style.visibility = "hidden";
  });
  window.addEventListener("pageshow", ({ persisted }) => {
    if (persisted && document.body.dataset.method) reload();
  });
})();
