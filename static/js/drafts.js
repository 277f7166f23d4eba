// Keeps each form's edits on this device, and puts them back when the form is next drawn.
//
// A draft has an id of its own, since two tabs may each hold one for the same form. It belongs to
// a seat, and is dropped by the pages to which signing out and leaving lead.
const drafts = (() => {
  const PREFIX = "draft:";
  const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
  const owner = document.body.dataset.seat || document.body.dataset.person || "visitor";
  const { side } = document.body.dataset;
  const page = location.pathname + (side ? `?side=${side}` : "");
  const open = new Map(); // this page's forms: the id of each one's draft, and the slot that it is in

  let storage = {};
  try {
    // Under "View as", the seat's drafts are not this person's to read or to write.
    if (!document.body.dataset.viewAs) storage = localStorage ?? {};
  } catch {
    // This browser allows no storage, so drafts last as long as the page.
  }
  let unstored = false;

  const read = (id) => JSON.parse(storage[id] ?? "null");
  const all = () =>
    Object.keys(storage).filter((id) => id.startsWith(PREFIX)).map(read).sort((one, other) => other.at - one.at);
  const textsOf = (draft) => draft.edits.filter(([, edit]) => edit.text && edit.values[0].trim());

  function write(draft) {
    try {
      if (textsOf(draft).length || draft.edits.some(([, edit]) => edit.tried)) storage[draft.id] = JSON.stringify(draft);
      else delete storage[draft.id];
      unstored = false;
    } catch {
      unstored = true;
    }
  }

  function keep(form) {
    if (!open.has(form)) return;
    const { id, slot, save } = open.get(form);
    const [kept, fields] = [edits.toKeep(form), edits.fieldsOf(form)];
    if (!kept.size && !(id in storage)) return;
    // A text comes back with the choices around it, above all with its audience.
    for (const [name, controls] of form.querySelector("[name=base]") ? [] : fields) {
      if (!kept.has(name) && !edits.isText(controls[0])) kept.set(name, { values: edits.valuesOf(controls) });
    }
    // A form in a dialog has only been put away, unless it was to save itself. Any other cannot be opened again.
    const gone = !form.isConnected && (!slot?.isConnected || form.matches("[data-saves]")) && !forms.busy(form);
    const stranded = [...kept.keys()].filter((name) => gone || !fields.has(name));
    const where = { form: forms.nameOf(form), page, slot: slot?.id };
    const presses = actions.unansweredIn(form).filter((each) => !each.arrived);
    write({ id, owner, at: Date.now(), ...where, edits: [...kept], stranded, presses, save });
  }

  // The page is closing, so its draft also holds the request by which any page can save it.
  function handOn(form, save) {
    if (open.has(form)) open.get(form).save = save;
    keep(form);
  }
  addEventListener("pageshow", () => open.forEach((held) => (held.save = null)));

  function adopt(form, waiting) {
    open.set(form, { id: PREFIX + actions.mintKey(), slot: form.closest("[data-slot]") });
    const [draft, ...older] = waiting.filter((each) => each.owner === owner && each.form === forms.nameOf(form));
    if (!draft) return;
    open.get(form).from = draft.id;
    draft.presses?.forEach(arrivals.resume);
    edits.restore(form, draft.edits);
    keep(form);
    const copies = older.filter((each) => JSON.stringify(textsOf(each)) === JSON.stringify(textsOf(draft)));
    for (const { id } of [draft, ...copies]) delete storage[id];
    forms.announce("draft:taken", draft.id);
  }

  function review() {
    for (const form of open.keys()) {
      keep(form);
      if (!form.isConnected && !forms.busy(form)) open.delete(form);
    }
    const fresh = [...document.querySelectorAll("form[hx-post]")].filter((form) => !open.has(form));
    const waiting = fresh.length ? all() : [];
    for (const form of fresh) adopt(form, waiting);
    strandOrphans();
    forms.announce("drafts:changed");
  }

  // These were typed on this page before a reload, in a form that it can no longer show.
  function strandOrphans() {
    const [here, own] = [[...document.forms].map(forms.nameOf), [...open.values()].map(({ id }) => id)];
    for (const draft of all()) {
      const expected = draft.owner === owner && draft.page === page && !own.includes(draft.id);
      const reachable = here.includes(draft.form) || (draft.slot && document.getElementById(draft.slot));
      if (expected && !reachable) write({ ...draft, stranded: draft.edits.map(([name]) => name) });
    }
  }

  function discard(draft, names) {
    for (const [form, { id }] of open) if (id === draft.id) names.forEach((name) => edits.of(form).delete(name));
    write({ ...draft, edits: draft.edits.filter(([name]) => !names.includes(name)) });
    forms.announce("drafts:changed");
  }

  function start() {
    const held = document.querySelector("[data-seats]")?.dataset.seats.split(" ");
    for (const draft of all()) {
      const signedOut = held && ![owner, "visitor", ...held].includes(draft.owner);
      if (signedOut || Date.now() - draft.at > KEPT_MS) delete storage[draft.id];
      else if (draft.owner === owner) draft.presses?.forEach(arrivals.resume);
    }
    review();
  }

  document.addEventListener("DOMContentLoaded", start);
  for (const name of ["morphed", "form:settled"]) document.addEventListener(name, review);
  document.addEventListener("input", ({ target }) => keep(target.form));
  document.addEventListener("form:sending", ({ detail }) => keep(detail.form));
  addEventListener("beforeunload", (event) => unstored && event.preventDefault());

  return { all, read, write, keep, handOn, discard, textsOf, owner, open, page };
})();
