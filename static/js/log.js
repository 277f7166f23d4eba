// The table's log. It holds one unbroken stretch, follows the news while the reader is at its end,
// and otherwise keeps their place, which Safari would not.
(() => {
  const [scroll, log, earlier, later, below] = ["scroll", "log", "earlier", "later", "below"].map((id) => document.getElementById(id));
  const LIMIT = 200;
  const MOST_TEXT = 1e6;
  const topOf = (element) => element.offsetTop - scroll.scrollTop;

  function parse(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    return template.content.firstElementChild;
  }

  // The reader's place is an entry and how far down it stands, or nothing at the end.
  let place, scrolledTo;
  const hold = (entry, top = topOf(entry)) => (place = { id: entry.id, top });
  const opening = document.getElementById(`entry-${log.dataset.openAt}`);
  if (opening) hold(opening, 60);
  // What follows is new. A reader who was at the end now starts there.
  log.addEventListener("unread", ({ target }) => {
    if (!place) hold(target, 30);
    below.hidden = false;
    settle();
  });

  function look() {
    if (!later.hidden || scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight > 24) {
      const first = [...log.children].find((each) => each.offsetHeight > 1 && topOf(each) + each.offsetHeight > 0);
      if (first) hold(first);
    } else {
      place = null;
      below.hidden = true;
    }
    scrolledTo = scroll.scrollTop;
  }
  // A tab that is hidden forgets how far it was scrolled, which is not the reader's doing.
  const notice = () => scroll.clientHeight && scrolledTo !== undefined && scroll.scrollTop !== scrolledTo && look();

  function settle() {
    if (!scroll.clientHeight) return (scrolledTo = undefined);
    const entry = place && document.getElementById(place.id);
    scroll.scrollTop += entry ? topOf(entry) - place.top : scroll.scrollHeight;
    if (place && (!entry || scroll.scrollTop + scroll.clientHeight >= scroll.scrollHeight - 1)) look();
    scrolledTo = scroll.scrollTop;
  }
  // A reader who starts at what is new may prefer the end. Where that is in view, `look` hides this.
  if (opening && document.getElementById("new-since")) below.hidden = false;
  scroll.addEventListener("scroll", notice);
  const sizes = new ResizeObserver(settle);
  for (const box of [scroll, log]) sizes.observe(box);

  // A fold opens downwards. A long post that is folded again stays in view.
  log.addEventListener("click", ({ target }) => {
    const entry = target.closest("summary")?.closest(".entry");
    if (entry) hold(entry, target.closest(".rest[open]") ? Math.max(0, topOf(entry)) : undefined);
  });

  // Drops entries from the end that is further from the reader.
  function trim() {
    let text = log.textContent.length;
    const all = [...log.children];
    const fromTop = !place || all.findIndex(({ id }) => id === place.id) > all.length / 2;
    while (log.childElementCount > LIMIT || text > MOST_TEXT) {
      const entry = fromTop ? log.firstElementChild : log.lastElementChild;
      if (entry.id === place?.id || log.childElementCount === 1) break;
      text -= entry.textContent.length;
      entry.remove();
      (fromTop ? earlier : later).hidden = false;
    }
  }

  function update(change) {
    notice();
    document.dispatchEvent(new Event("morphing"));
    change();
    trim();
    htmx.process(log);
    document.dispatchEvent(new CustomEvent("morphed", { detail: { target: log } }));
    settle();
  }

  // Returns whether it has been added.
  function put(entry, isNewest) {
    const old = document.getElementById(entry.id);
    const next = [...log.children].find((each) => each.dataset.at > entry.dataset.at);
    if (old) old.replaceWith(entry);
    else if (isNewest ? !later.hidden : next ? !next.previousElementSibling && !earlier.hidden : !later.hidden) return false;
    else log.insertBefore(entry, isNewest ? null : next ?? null);
    return !old;
  }

  function apply(events, quietly) {
    const arrived = [];
    for (const { name, data } of events) {
      if (name === "reset") {
        log.replaceChildren();
        [earlier.hidden, later.hidden, place, quietly] = [false, true, null, true];
      }
      const entry = (name === "entry" || name === "amend") && parse(data);
      if (!entry || entry.matches(".change")) continue;
      const added = put(entry, name === "entry");
      if (!later.hidden) forms.announce("passed", entry);
      if (quietly) continue;
      if (added) {
        entry.classList.add("fresh");
        setTimeout(() => entry.classList.remove("fresh"), 1000); // or it would arrive whenever its tab is shown
      }
      if (name === "entry" && (added || !later.hidden)) arrived.push(entry);
      if (place && name === "entry" && (added || !later.hidden) && !entry.matches("[hidden], .visually-hidden")) below.hidden = false;
    }
    return arrived;
  }

  let heard = []; // since a stretch was asked for, which may have been read before these
  let asking = 0;
  document.addEventListener("news", ({ detail: events }) => {
    let arrived;
    if (asking) heard.push(...events);
    update(() => (arrived = apply(events)));
    // While the log shows an earlier stretch, these are not in the page.
    for (const entry of arrived) document.dispatchEvent(new CustomEvent("arrived", { detail: entry }));
  });

  for (const button of [earlier, later, below]) {
    const edge = () => [...log.querySelectorAll("[data-uid]")].at(button === earlier ? 0 : -1)?.dataset.uid;
    let from;
    button.addEventListener("htmx:configRequest", ({ detail }) => {
      from = button !== below && edge();
      if (from) detail.parameters[button === earlier ? "before" : "after"] = from;
    });
    button.addEventListener("htmx:beforeSend", () => asking++);
    button.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
      const stretch = xhr.status === 200 && parse(xhr.responseText);
      if (stretch?.id === "log" && (!from || from === edge())) update(() => take(stretch, from && button));
      if (!--asking) heard = [];
    });
  }

  function take({ children, dataset }, button) {
    const entries = [...children];
    // They are no news, so a screen reader is not to read them out.
    log.setAttribute("aria-live", "off");
    setTimeout(() => log.setAttribute("aria-live", "polite"), 500);
    if (button) look();
    else [place, below.hidden] = [null, !("later" in dataset)];
    if (button && !place) hold(log.querySelector(":scope > :not([hidden])") ?? log);
    log[button === earlier ? "prepend" : button ? "append" : "replaceChildren"](...entries);
    const focused = document.activeElement === button;
    if (button !== later) earlier.hidden = !("earlier" in dataset);
    if (button !== earlier) later.hidden = !("later" in dataset);
    if (focused && button.hidden) scroll.focus({ preventScroll: true });
    apply(heard, true);
  }

  log.addEventListener("open", ({ detail: at }) => {
    below.addEventListener("htmx:configRequest", ({ detail }) => (detail.parameters.at = at), { once: true });
    htmx.trigger(below, "fetch");
  });

  function toTheEnd() {
    if (!later.hidden) htmx.trigger(below, "fetch");
    else place = null;
    below.hidden = true;
    settle();
  }
  below.addEventListener("click", () => {
    scroll.focus({ preventScroll: true });
    toTheEnd();
  });
  document.getElementById("say").addEventListener("submit", toTheEnd);
  // One's own result must show. A log that is out of sight, and holds it anyway, keeps its place.
  document.querySelector(".act-column").addEventListener("submit", () => (scroll.clientHeight || !later.hidden) && toTheEnd());
})();
