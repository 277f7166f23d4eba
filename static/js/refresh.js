// Keeps a page true: refetches its panels when they are stale, and reloads it if that won't do.
(() => {
  const PANELS = "[data-panel], form[data-live]:not([data-saves])";
  const RETRY_MS = 3000;
  const LEAVING_MS = 10000;

  let refreshTimer;
  document.addEventListener("stale", () => {
    clearTimeout(refreshTimer);
    refreshTimer = setTimeout(() => {
      for (const panel of document.querySelectorAll(PANELS)) {
        if (!panel.closest("dialog:not([open])")) panel.dispatchEvent(new Event("refresh"));
      }
    }, 40);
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
      else if (elt.id === "main" && ([403, 404].includes(xhr.status) || redirected(xhr))) reloadWhenIdle();
    });
  });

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
