// The stream that keeps the table's log and panels up to date.
(() => {
  const table = document.getElementById("table");
  const log = document.getElementById("log");
  const status = document.getElementById("connection");
  const LOG_LIMIT = 200;
  const SILENCE_MS = 40000; // the server speaks at least every 15 seconds

  function parse(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    return template.content.firstElementChild;
  }

  // Keep whatever the reader has scrolled to where it is.
  function steadily(change) {
    const column = log.closest(".column");
    const scroller = column.scrollHeight > column.clientHeight ? column : document.scrollingElement;
    const edge = scroller === column ? column.getBoundingClientRect().top : 0;
    const scrolledIn = log.getBoundingClientRect().top < edge;
    const anchor = [...log.children].find((entry) => entry.getBoundingClientRect().top >= edge);
    const before = anchor?.getBoundingClientRect().top;
    change();
    if (scrolledIn && anchor?.isConnected) scroller.scrollTop += anchor.getBoundingClientRect().top - before;
    document.dispatchEvent(new CustomEvent("morphed", { detail: { target: log } }));
  }

  function place(entry, isNew) {
    const old = document.getElementById(entry.id);
    const older = [...log.children].find((each) => each.dataset.at < entry.dataset.at);
    if (!isNew && !old && !older) return; // from before what this page holds
    steadily(() => {
      if (old) old.replaceWith(entry);
      else log.insertBefore(entry, isNew ? log.firstChild : older);
      if (!old) entry.classList.add("fresh");
      htmx.process(entry);
      while (log.children.length > LOG_LIMIT) log.lastElementChild.remove();
    });
  }

  let source, retryTimer, watchdog;
  let failures = 0;
  let after = log.firstElementChild?.dataset.uid ?? "";
  let revision = table.dataset.revision;

  function show(state) {
    status.dataset.state = state.toLowerCase();
    if (status.textContent !== state) status.textContent = state;
  }

  function disconnect() {
    source?.close();
    clearTimeout(retryTimer);
    clearTimeout(watchdog);
  }

  function retry(delay) {
    disconnect();
    retryTimer = setTimeout(connect, delay);
  }

  async function dropped() {
    show(navigator.onLine ? "Reconnecting" : "Offline");
    retry(Math.min(250 * 2 ** failures++, 4000) * (1 + Math.random() / 2));
    if (failures % 3) return;
    // An EventSource hides why it failed, and it may be that the seat is gone.
    const headers = { "X-Seat": document.body.dataset.seat };
    const answer = await fetch(location.pathname, { method: "HEAD", headers }).catch(() => null);
    if (answer?.status === 404) location.reload();
  }

  const handlers = {
    beat() {},
    entry({ data, lastEventId }) {
      const entry = parse(data);
      place(entry, true);
      entry.dispatchEvent(new Event("arrived", { bubbles: true }));
      after = lastEventId;
    },
    amend: ({ data }) => place(parse(data), false),
    reset: () => log.replaceChildren(),
    stale({ data }) {
      revision = data;
      document.dispatchEvent(new Event("stale"));
    },
    poll: () => retry(1500),
    gone() {
      disconnect();
      location.reload();
    },
  };

  function connect() {
    disconnect();
    if (document.hidden) return show("Paused"); // browsers allow only six connections to a site
    const query = new URLSearchParams({ after, revision, seat: document.body.dataset.seat });
    source = new EventSource(`${table.dataset.stream}?${query}`);
    source.onerror = dropped;
    watchdog = setTimeout(dropped, SILENCE_MS);
    for (const [name, handle] of Object.entries(handlers)) {
      source.addEventListener(name, (event) => {
        failures = 0;
        show("Live");
        clearTimeout(watchdog);
        watchdog = setTimeout(dropped, SILENCE_MS);
        handle(event);
      });
    }
  }

  // A refresh that failed would leave the panels stale for good, so have the stream ask again.
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    const lost = !detail.xhr.status || detail.xhr.status >= 500;
    if (lost && detail.requestConfig?.triggeringEvent?.type === "refresh") {
      revision = "";
      retry(2000);
    }
  });
  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  window.addEventListener("offline", dropped);
  window.addEventListener("pagehide", disconnect);
  window.addEventListener("pageshow", connect);
})();
