// The table on a small screen: its tabs, and making sure that what is new gets seen.
const glances = (() => {
  const table = document.getElementById("table");
  const queue = document.getElementById("queue");
  const nudge = document.getElementById("nudge");

  function showTab(name) {
    table.dataset.tab = name;
    for (const tab of document.querySelectorAll("[data-to-tab]")) {
      tab.setAttribute("aria-pressed", tab.dataset.toTab === name);
    }
    if (name === "cast") document.querySelectorAll("details.reference, .reference > details").forEach((fold) => (fold.open = true));
    window.scrollTo(0, 0);
    history.replaceState({ reading: name === "story" }, "", location.pathname + location.search);
  }
  document.addEventListener("click", ({ target }) => {
    const tab = target.closest("[data-to-tab]");
    if (tab) showTab(tab.dataset.toTab);
  });
  // The scenes' tabs are links, and lead to the story. So does a reload from there.
  if (location.hash === "#story" || history.state?.reading) showTab("story");
  document.addEventListener("redo", () => showTab("act"));

  // What such a button makes is drawn beneath its fold.
  document.addEventListener("form:settled", ({ detail: { button, outcome } }) => {
    if (outcome === "drawn" && button?.matches("[data-folds]")) {
      const fold = button.closest(".more");
      fold?.removeAttribute("open");
      fold?.firstElementChild.focus();
    }
  });

  function copyOf(entry) {
    const copy = entry.cloneNode(true);
    copy.querySelectorAll("button, details").forEach((control) => control.remove());
    copy.querySelectorAll("a").forEach((link) => link.removeAttribute("href"));
    for (const each of [copy, ...copy.querySelectorAll("[id]")]) each.removeAttribute("id");
    return copy;
  }

  // On a phone the log may be off screen, so any other new entry is held up for a moment.
  let glanceTimer, glanced;
  const endGlance = () => document.getElementById("glance")?.remove();
  function glance(entry) {
    const { tab } = table.dataset;
    // A reader who has scrolled back is told only of their own rolls. The Act tab has the round.
    const shows = tab === "story" ? document.getElementById("below").hidden || !entry.matches(".roll[data-mine]") : tab === "act" && entry.matches(".marker[data-read]");
    if (shows || !matchMedia("(max-width: 899px)").matches || entry.matches(".aside:not([data-urgent])")) return;
    endGlance();
    const copy = copyOf(entry);
    copy.id = "glance";
    copy.setAttribute("aria-hidden", "true");
    document.body.append(copy);
    glanced = entry.id;
    clearTimeout(glanceTimer);
    if (!entry.matches("[data-urgent]")) glanceTimer = setTimeout(endGlance, 7000);
  }
  for (const name of ["click", "keydown", "wheel", "touchmove"]) {
    document.addEventListener(name, endGlance, { passive: true });
  }

  // The log announces its own entries only while it is drawn.
  function announce(entry) {
    if (document.getElementById("log").offsetParent || entry.hidden) return;
    document.getElementById("heard").textContent = copyOf(entry).textContent;
  }

  document.addEventListener("arrived", ({ detail: entry }) => {
    glance(document.getElementById(`entry-${entry.dataset.on}`) ?? entry);
    announce(entry);
  });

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
  }, { rootMargin: "-64px 0px 0px" });
  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    const item = added.find((node) => node.matches?.(".card, .urgent"));
    if (item && performance.now() - acted < OWN_ACTION_MS && !document.activeElement.matches("[type=text], textarea")) {
      item.scrollIntoView({ block: "nearest" });
    } else if (item?.matches(".urgent")) {
      sight.disconnect();
      sight.observe((unseen = item));
    }
    if (!unseen?.isConnected) nudge.hidden = true;
  }).observe(queue, { childList: true });
  nudge.addEventListener("click", () => {
    showTab("act");
    queue.open = true;
    queue.querySelector("[data-put-away]")?.click();
    unseen.scrollIntoView({ block: "nearest" });
  });

  return { copyOf, endFor: (entries) => entries.some(({ id }) => id === glanced) && endGlance() };
})();
