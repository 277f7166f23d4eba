// Saves what a page was left with: at once, and again from later pages until the server answers.
// Every try has the same key, or a late one could undo what has been written since on another device.
(() => {
  if (document.body.dataset.viewAs) return;
  const RETRY_MS = 10000;
  const MOST_KEPT_ALIVE = 60000; // bytes; browsers refuse to finish a larger request for a closed page

  function post({ address, body, seat }) {
    const headers = { ...identity.headers(seat), "HX-Request": "true" };
    const options = { method: "POST", headers, body: new URLSearchParams(body) };
    return fetch(address, { ...options, keepalive: body.length < MOST_KEPT_ALIVE }).catch(() => null);
  }

  const storedIn = (form) => [...edits.of(form).values()].filter((edit) => edit.tried);

  // The key under which just these edits have been sent before, if they have.
  function keyOf(form) {
    const keys = new Set(storedIn(form).map((edit) => edit.key));
    return keys.size === 1 ? [...keys][0] : null;
  }

  document.addEventListener("form:sending", ({ detail: request }) => {
    request.resent = !request.button && keyOf(request.form);
    if (request.resent) request.parameters.set("key", request.resent);
  });

  addEventListener("pagehide", () => {
    for (const form of document.querySelectorAll("form[data-saves]")) {
      if (!edits.unsaved(form)) continue;
      const parameters = new URLSearchParams(new FormData(form));
      const key = keyOf(form) ?? actions.mintKey();
      for (const edit of storedIn(form)) edit.key = key;
      parameters.set("key", key);
      edits.addVersions(form, parameters, true);
      const save = { address: form.getAttribute("hx-post"), body: String(parameters), seat: document.body.dataset.seat };
      drafts.handOn(form, save);
      post(save);
    }
  });

  async function deliver({ id, save }) {
    const answer = await post(save);
    const draft = drafts.read(id);
    if (!draft?.save || !answer?.headers.has("X-Rpgtools") || answer.status >= 500 || answer.status === 429) return;
    const rest = draft.edits.filter(([, edit]) => !answer.ok || !edit.tried);
    const stranded = rest.filter(([, edit]) => edit.tried).map(([name]) => name);
    drafts.write({ ...draft, edits: rest, stranded, save: null });
    forms.announce("drafts:changed");
  }

  let timer;
  async function deliverAll() {
    clearTimeout(timer);
    const waiting = drafts.all().filter((draft) => draft.save);
    await Promise.all(waiting.map(deliver));
    if (waiting.length) timer = setTimeout(deliverAll, RETRY_MS);
  }
  for (const name of ["DOMContentLoaded", "online"]) addEventListener(name, deliverAll);
})();
