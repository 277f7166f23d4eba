// An amended entry is drawn afresh. This keeps its fold open and its focus, and marks what is new on it.
(() => {
  const CONTROLS = "a, button, summary";
  const all = (selector, scope = document) => [...scope.querySelectorAll(selector)];
  let before = [];
  let focused;

  document.addEventListener("morphing", () => {
    before = all("#log > .entry");
    focused = document.activeElement;
  });
  // It captures, so that the folds are open again before anything measures the page.
  document.addEventListener("morphed", () => {
    for (const old of before.splice(0)) {
      const entry = document.getElementById(old.id);
      if (!entry || entry === old) continue;
      all("details", old).forEach((fold, place) => all("details", entry)[place]?.toggleAttribute("open", fold.open));
      for (const note of all("[data-note]", entry)) {
        note.classList.toggle("fresh", !old.querySelector(`[data-note="${note.dataset.note}"]`));
      }
      if (!old.contains(focused)) continue;
      const same = all(CONTROLS, entry).find((control) => control.cloneNode().isEqualNode(focused.cloneNode()));
      (same ?? entry.querySelector("summary, button, a"))?.focus({ preventScroll: true });
    }
  }, true);

  // A pointer leads to its roll: on this page if it is here.
  document.addEventListener("click", (event) => {
    const host = document.getElementById(`entry-${event.target.closest(".pointer a")?.parentNode.dataset.on}`);
    if (!host || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    host.tabIndex = -1;
    host.focus({ preventScroll: true });
    host.scrollIntoView({ block: "center" });
  });
})();
