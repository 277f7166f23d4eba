// An update must not move what the reader is looking at. Safari has no scroll anchoring to see to
// that, so this notes where things are before each update and scrolls them back after it.
(() => {
  const top = (element) => element.getBoundingClientRect().top;
  const isDrawn = (element) => element.getClientRects().length > 0;

  // Between two updates the page may be too short to scroll. The second then makes up for it.
  const OWED_MS = 1000;
  let owed = {};
  const placeOf = (element) =>
    element === owed.anchor && performance.now() < owed.until ? owed.was : top(element);

  let scrollers = [];
  const scrollerOf = (element) => scrollers.findLast((each) => each !== element && each.contains(element));

  // What the reader is typing in or else, if they have scrolled, the first few things in view.
  function anchorsIn(scroller) {
    const isPage = scroller === document.scrollingElement;
    const box = isPage ? { top: 0, bottom: innerHeight } : scroller.getBoundingClientRect();
    const inView = (element) => isDrawn(element) && top(element) >= box.top && top(element) < box.bottom;
    const typing = [document.activeElement].filter((field) => field?.matches("[type=text], textarea"));
    const things = scroller.scrollTop > 0 ? scroller.querySelectorAll("main [id], dialog [id]") : [];
    const anchors = [...typing, ...things].filter((element) => scrollerOf(element) === scroller && inView(element));
    return anchors.slice(0, 8).map((element) => [element, placeOf(element)]);
  }

  let noted = [];
  function note() {
    const scrolls = (element) => getComputedStyle(element).overflowY !== "visible";
    scrollers = [document.scrollingElement, ...[...document.querySelectorAll(".column, .act-column, dialog[open]")].filter(scrolls)];
    noted = scrollers.map((scroller) => [scroller, anchorsIn(scroller)]);
    queueMicrotask(() => (noted = [])); // the update comes at once, or not at all
  }

  function restore() {
    for (const [scroller, anchors] of noted.splice(0)) {
      const [anchor, was] = anchors.find(([element]) => isDrawn(element)) ?? [];
      const moved = () => anchor && Math.abs(top(anchor) - was) >= 1;
      if (moved()) scroller.scrollTop += top(anchor) - was;
      // A page with room to spare cannot scroll that far, so the form is longer until it is next drawn.
      if (moved() && scroller === document.scrollingElement && anchor === document.activeElement && anchor.form?.matches(".contest") && top(anchor) > was) {
        anchor.form.style.minHeight = `${anchor.form.offsetHeight + top(anchor) - was}px`;
        scroller.scrollTop += top(anchor) - was;
      }
      if (moved()) owed = { anchor, was, until: performance.now() + OWED_MS };
    }
  }

  for (const name of ["htmx:beforeSwap", "morphing"]) document.addEventListener(name, note);
  document.addEventListener("morphed", restore);
})();
