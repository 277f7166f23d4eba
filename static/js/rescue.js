// Shows typed text that has lost its field, until its writer discards it or the field is back.
(() => {
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };

  const strandedIn = (draft) => drafts.textsOf(draft).filter(([name]) => draft.stranded.includes(name));

  function text(draft, [name, edit]) {
    const box = make("textarea", { value: edit.values[0], readOnly: true, rows: 2, dir: "auto" });
    box.setAttribute("aria-label", "What you typed");
    const copy = make("button", { type: "button" }, "Copy");
    copy.addEventListener("click", () => {
      box.select(); // navigator.clipboard is missing on plain HTTP
      copy.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    });
    const discard = make("button", { type: "button", className: "quiet" }, "Discard");
    discard.addEventListener("click", () => drafts.discard(drafts.read(draft.id) ?? draft, [name]));
    return [box, make("p", { className: "row" }, copy, discard)];
  }

  function card(draft) {
    const elsewhere = draft.page !== drafts.page;
    const why = elsewhere ? "What you typed on another page was not saved." : "The field that you typed this in has gone.";
    const back = elsewhere ? [make("a", { href: draft.page, className: "button" }, "Go to that page")] : [];
    const heading = make("p", {}, why);
    heading.setAttribute("role", "status");
    return make("div", { className: "stack tight" }, heading, ...back, ...strandedIn(draft).flatMap((each) => text(draft, each)));
  }

  let shown = "[]";
  document.addEventListener("drafts:changed", () => {
    const stranded = drafts.all().filter((draft) => draft.owner === drafts.owner && strandedIn(draft).length);
    const now = JSON.stringify(stranded.map(strandedIn));
    if (now === shown) return;
    shown = now;
    document.getElementById("rescued")?.remove();
    if (!stranded.length) return;
    const cards = make("div", { className: "stack" }, ...stranded.map(card));
    const count = stranded.flatMap(strandedIn).length;
    const fold = make("details", { open: true }, make("summary", {}, "Unsent text", count > 1 ? ` (${count})` : ""), cards);
    const panel = make("aside", { id: "rescued" }, fold);
    panel.setAttribute("aria-label", "Unsent text");
    document.body.append(panel);
  });
})();
