// Puts the entries that the news brings into the table's log.
(() => {
  const log = document.getElementById("log");
  const LIMIT = 200;

  function parse(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    return template.content.firstElementChild;
  }

  // Returns whether the reader had not seen it before.
  function place(entry, isNewest) {
    const old = document.getElementById(entry.id);
    const older = [...log.children].find((each) => each.dataset.at < entry.dataset.at);
    if (old) old.replaceWith(entry);
    else if (isNewest) log.prepend(entry);
    else if (older) older.before(entry);
    else return false; // from before what this page holds
    htmx.process(entry);
    return !old;
  }

  document.addEventListener("news", ({ detail: events }) => {
    const afresh = events.some(({ name }) => name === "reset");
    const arrived = [];
    document.dispatchEvent(new Event("morphing"));
    for (const { name, data } of events) {
      if (name === "reset") log.replaceChildren();
      if (name !== "entry" && name !== "amend") continue;
      const entry = parse(data);
      if (!place(entry, name === "entry") || afresh) continue;
      entry.classList.add("fresh");
      if (name === "entry") arrived.push(entry);
    }
    while (log.children.length > LIMIT) log.lastElementChild.remove();
    document.dispatchEvent(new CustomEvent("morphed", { detail: { target: log } }));
    for (const entry of arrived) entry.dispatchEvent(new Event("arrived", { bubbles: true }));
  });
})();
