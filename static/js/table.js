// The table on a small screen: its tabs, and making sure that what is new gets seen.
(() => {
  const table = document.getElementById("table");
  const queue = document.getElementById("queue");
  const nudge = document.getElementById("nudge");

  function showTab(name) {
    table.dataset.tab = name;
    for (const tab of document.querySelectorAll("[data-to-tab]")) {
      tab.setAttribute("aria-pressed", tab.dataset.toTab === name);
    }
    window.scrollTo(0, 0);
  }
  document.addEventListener("click", ({ target }) => {
    const tab = target.closest("[data-to-tab]");
    if (tab) showTab(tab.dataset.toTab);
  });
  document.addEventListener("redo", () => showTab("act"));

  // On a phone the log may be off screen, so a new entry is also held up for a moment.
  let glanceTimer;
  const endGlance = () => document.getElementById("glance")?.remove();
  function glance(entry) {
    const { top, height } = entry.getBoundingClientRect();
    const inView = height && top >= 0 && top + Math.min(height, 160) < innerHeight - 60;
    if (inView || !matchMedia("(max-width: 899px)").matches || entry.matches(".aside")) return;
    endGlance();
    const copy = entry.cloneNode(true);
    copy.querySelectorAll("footer").forEach((footer) => footer.remove());
    copy.querySelectorAll("a").forEach((link) => link.removeAttribute("href"));
    copy.id = "glance";
    copy.setAttribute("aria-hidden", "true");
    document.body.append(copy);
    clearTimeout(glanceTimer);
    glanceTimer = setTimeout(endGlance, 7000);
  }
  for (const name of ["click", "keydown", "wheel", "touchmove"]) {
    document.addEventListener(name, endGlance, { passive: true });
  }

  document.addEventListener("arrived", ({ target }) => glance(target));

  // A new item in the queue may be above the fold. If the reader's own action caused it, go
  // there; otherwise only offer to, since an update must never move their page.
  const OWN_ACTION_MS = 1500;
  let acted = -Infinity;
  let unseen = null;
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.requestConfig?.triggeringEvent?.type === "submit") acted = performance.now();
  });
  const sight = new IntersectionObserver((reports) => {
    nudge.hidden = reports.at(-1).isIntersecting || !unseen.isConnected;
    if (nudge.hidden) sight.disconnect();
  }, { rootMargin: "-80px 0px 0px" });
  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    const item = added.find((node) => node.matches?.(".card"));
    if (item && performance.now() - acted < OWN_ACTION_MS && !document.activeElement.matches("[type=text], textarea")) {
      if (item.getBoundingClientRect().top < 0) item.scrollIntoView({ block: "start" });
    } else if (item?.matches(".urgent")) {
      sight.disconnect();
      sight.observe((unseen = item));
    }
    if (!unseen?.isConnected) nudge.hidden = true;
  }).observe(queue, { childList: true });
  nudge.addEventListener("click", () => {
    showTab("act");
    unseen.scrollIntoView({ block: "nearest" });
  });
})();
