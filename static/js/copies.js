// A draft can be in several places: this page, the device's storage and other tabs. Text that has
// been sent goes from them all, and a tab gives back a draft that an open tab still owns.
(() => {
  const tabs = new BroadcastChannel("drafts");
  const { owner, open } = drafts;

  function forgetIn(form, used) {
    edits.forget(form, used);
    drafts.keep(form);
  }

  function forgetHere({ name, used }) {
    for (const form of open.keys()) if (forms.nameOf(form) === name) forgetIn(form, used);
  }

  function forgetElsewhere({ name, used, key }) {
    const own = [...open.values()].map(({ id }) => id);
    const isUsed = ([field, edit]) => used.some((each) => each[0] === field && String(each[1]) === String(edit.values));
    for (const draft of drafts.all()) {
      if (draft.owner !== owner || draft.form !== name || own.includes(draft.id)) continue;
      const presses = draft.presses?.filter((each) => each.key !== key);
      drafts.write({ ...draft, edits: draft.edits.filter((each) => !isUsed(each)), presses });
    }
    tabs.postMessage({ owner, name, used });
    forms.announce("drafts:changed");
  }

  document.addEventListener("form:settled", ({ detail: { event, outcome } }) => {
    if (event?.action?.used.length && !forms.failed(outcome)) forgetElsewhere(event.action);
  });
  document.addEventListener("form:arrived", ({ detail: action }) => {
    forgetHere(action);
    forgetElsewhere(action);
  });

  // Storage cannot tell an open tab's draft from a crashed one's, so a page takes it and then asks.
  document.addEventListener("draft:taken", ({ detail: taken }) => tabs.postMessage({ owner, taken }));

  tabs.addEventListener("message", ({ data }) => {
    if (data.owner !== owner) return;
    if (data.name) forgetHere(data);
    for (const [form, { id, from }] of open) {
      if (data.taken === id) {
        drafts.keep(form);
        const used = drafts.textsOf(drafts.read(id) ?? { edits: [] }).filter(([, edit]) => !edit.tried);
        tabs.postMessage({ owner, mine: id, used: used.map(([name, edit]) => [name, edit.values]) });
      } else if (data.mine && data.mine === from) {
        forgetIn(form, data.used);
      }
    }
    forms.announce("drafts:changed");
  });
})();
