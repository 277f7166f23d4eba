// Counts what the reader has yet to see, and tells the server how far they have read.
// Entries are known here by their `data-at`, which sorts them.
(() => {
  const [story, scroll, log] = ["story", "scroll", "log"].map((id) => document.getElementById(id));
  const MOST = 99;
  const MARK_MS = 30000;
  const HIDDEN_POLL_MS = 60000;
  const { seat, viewAs, side = "" } = document.body.dataset;
  const address = `${story.dataset.unread}?${new URLSearchParams({ seat, ...(side && { side }), ...(viewAs && { as: viewAs }) })}`;
  const title = document.title.replace(/^\(\S+\) /, "");
  const entries = () => [...log.querySelectorAll(":scope > [data-uid]")];
  const reading = () => !document.hidden && scroll.clientHeight;

  let state = JSON.parse(story.dataset.counts);
  let here = new Set(state.here);
  const watched = new Set(); // rolls that were held up on another tab while something earlier was unread
  let seen = { at: "" }; // the furthest entry that has been in view
  let sent = { at: here.size ? "" : entries().at(-1)?.dataset.at ?? "" };
  let sentWhen = -Infinity;
  let [asked, answered] = [0, 0]; // an answer that a later one has overtaken is dropped
  let markTimer, countTimer, startsAfresh;

  function label(counts) {
    const total = counts.reduce((sum, [count]) => sum + count, 0);
    return total ? Math.min(total, MOST) + (total > MOST || counts.some(([, more]) => more) ? "+" : "") : "";
  }

  function badge(control, text) {
    if (!control || (control.querySelector(".unread")?.textContent ?? "") === text) return;
    control.querySelector(".unread")?.remove();
    control.removeAttribute("aria-description");
    if (!text) return;
    control.setAttribute("aria-description", `${text} new`);
    control.insertAdjacentHTML("beforeend", `<span class="unread" aria-hidden="true">${text}</span>`);
  }

  function paint() {
    const counts = { ...state.others, [side || "table"]: [here.size, state.more] };
    const all = label(Object.values(counts));
    document.title = (all && `(${all}) `) + (document.hidden && state.asks?.length ? "Waiting for you · " : "") + title;
    badge(document.querySelector("[data-to-tab=story]"), all);
    for (const tab of document.querySelectorAll("#scene-tabs a[id]")) {
      badge(tab, label([counts[tab.id.slice(4)] ?? [0]]));
      delete counts[tab.id.slice(4)];
    }
    badge(document.getElementById("more-scenes"), label(Object.values(counts)));
  }

  async function count(body) {
    const [before, turn] = [[...here], ++asked];
    try {
      const answer = await fetch(address, { method: body ? "POST" : "GET", body, headers: identity.headers(seat), keepalive: !!body });
      const fresh = await answer.json();
      if (turn < answered) return true;
      [state, answered] = [fresh, turn];
    } catch {
      return false;
    }
    for (const at of before) here.delete(at);
    for (const at of state.here) if (at > seen.at && !watched.has(at)) here.add(at);
    if (startsAfresh && !body) reopen();
    document.dispatchEvent(new CustomEvent("asked", { detail: state.asks }));
    look();
    return true;
  }
  function countSoon() {
    countTimer ??= setTimeout(() => {
      countTimer = null;
      count();
    }, 1000);
  }

  async function mark() {
    clearTimeout(markTimer);
    markTimer = null;
    if (viewAs || seen.at <= sent.at) return;
    const last = sent;
    [sent, sentWhen] = [seen, performance.now()];
    if (await count(new URLSearchParams({ entry: seen.uid, as_of: state.asOf }))) return;
    sent = last;
    look();
  }

  function look() {
    if (reading() && !startsAfresh) {
      const foot = scroll.scrollTop + scroll.clientHeight;
      const all = entries();
      const below = all.findIndex((entry) => entry.offsetHeight > 1 && entry.offsetTop + Math.min(entry.offsetHeight, 24) > foot);
      const { at = "", uid } = all[(below < 0 ? all.length : below) - 1]?.dataset ?? {};
      if (at > seen.at) seen = { at, uid };
      for (const each of here) if (each <= seen.at) here.delete(each);
    }
    if (seen.at > sent.at) markTimer ??= setTimeout(mark, sentWhen + MARK_MS - performance.now());
    paint();
  }

  // Above the first unread entry, or above the roll that it sits on.
  function drawLine() {
    const first = entries().find((entry) => here.has(entry.dataset.at));
    if (!first || document.getElementById("new-since")?.dataset.at > seen.at) return;
    const entry = (first.matches(".visually-hidden") && document.getElementById(`entry-${first.dataset.on}`)) || first;
    const { at } = first.dataset;
    document.getElementById("new-since")?.remove();
    entry.insertAdjacentHTML("beforebegin", `<p id="new-since" data-at="${at}">New since <time datetime="${at}"></time></p>`);
    document.dispatchEvent(new CustomEvent("morphed", { detail: { target: log } }));
    entry.previousElementSibling.dispatchEvent(new Event("unread", { bubbles: true }));
  }

  // The log has started afresh at its end, so the first unread entry may be far above it.
  function reopen() {
    const resume = () => {
      startsAfresh = false;
      drawLine();
      look();
    };
    if (!state.first || document.getElementById(`entry-${state.first}`)) return resume();
    log.dispatchEvent(new CustomEvent("open", { detail: state.first }));
    document.getElementById("below").addEventListener("htmx:afterRequest", resume, { once: true });
  }

  document.addEventListener("arrived", ({ detail: entry }) => {
    const { at, uid, on, read } = entry.dataset;
    const roll = document.getElementById(`entry-${on}`) ?? entry;
    if (read !== undefined || entry.hidden || here.has(roll.dataset.at) || at <= seen.at) return;
    // Dice are taken in as they pass. Words wait to be read.
    if (document.hidden || scroll.clientHeight || justBack() || !roll.matches(".roll:not(:has(.told))")) here.add(at);
    else if (here.size || startsAfresh) watched.add(at);
    else seen = { at, uid };
  });

  // A tab that is shown again hears at once of all that it missed, and the reader has seen none of it.
  let back = -Infinity;
  const justBack = () => performance.now() < back + 3000;
  document.addEventListener("news", ({ detail: events }) => {
    const heard = (wanted) => events.some(({ name }) => name === wanted);
    if (heard("reset")) {
      mark();
      [seen, sent, startsAfresh] = [{ at: "" }, { at: "" }, true];
    }
    if (startsAfresh || heard("elsewhere")) countSoon();
    if (!reading() || justBack()) drawLine();
    look();
  });

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) mark();
    else back = performance.now();
    if (!document.hidden) countSoon();
    look();
  });
  // The next page is asked for before this one is hidden, and may show the counts.
  addEventListener("beforeunload", () => void mark());
  addEventListener("pagehide", mark);
  setInterval(() => (document.hidden || startsAfresh) && count(), HIDDEN_POLL_MS);
  document.addEventListener("recount", countSoon);
  if (label(Object.values(state.others))) countSoon();

  const lookSoon = () => requestAnimationFrame(look);
  scroll.addEventListener("scroll", lookSoon);
  new ResizeObserver(lookSoon).observe(scroll);
  document.addEventListener("morphed", () => {
    paint();
    lookSoon();
  });
})();
