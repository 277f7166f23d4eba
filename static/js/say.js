// The box under the log: it grows, Enter sends, and its audience and speaker outlast the page.
(() => {
  const form = document.getElementById("say");
  const box = form.elements.message;
  const phone = matchMedia("(pointer: coarse), (max-width: 599px)");

  box.addEventListener("keydown", (event) => {
    // In Safari, only the code tells the Enter that confirms an input method's text.
    if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
    if (!event.ctrlKey && !event.metaKey && (event.shiftKey || event.altKey || phone.matches)) return;
    event.preventDefault();
    if (!event.repeat && box.value.trim()) form.querySelector("[name=do]").click();
  });

  // The box's wrapper holds an unseen copy of its text, and so gives it its height.
  const grow = () => (box.parentNode.dataset.copy = box.value.slice(0, 4000));
  for (const name of ["input", "submit", "morphed", "form:settled", "form:refilled", "drafts:changed"]) {
    document.addEventListener(name, grow);
  }

  // Only a command needs the server to say, as it is typed, what would come of it.
  let commanding;
  box.addEventListener("input", () => {
    const was = commanding;
    commanding = /^\s*\//.test(box.value);
    box.toggleAttribute("data-redraws", Boolean(was || commanding || form.querySelector(".unmet, .error")));
  });

  // An answer to a whisper is addressed in the text, so that the next post is not.
  document.addEventListener("click", ({ target }) => {
    const name = target.dataset.whisper;
    if (!name || box.readOnly) return;
    const words = box.value.replace(/^\/w "[^"]*" /, "");
    box.value = `/w "${name}" ${words}`;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.focus();
  });

  // A fold stays open until its summary has caught up with what was chosen in it.
  function shut(keep) {
    if (!keep && forms.busy(form)) return;
    for (const fold of form.querySelectorAll("details")) if (fold !== keep) fold.open = false;
  }
  document.addEventListener("click", ({ target }) => shut(target.closest("#say details")));
  // A tap on a speaker goes straight on to their words. Arrow keys only move among them.
  form.addEventListener("click", ({ target, detail }) => {
    const chip = detail && target.closest("#say-as .chip");
    if (!chip || chip.querySelector("input").value === "other") return;
    setTimeout(() => {
      chip.closest("details").open = false;
      box.focus();
    });
  });
  form.addEventListener("keydown", ({ key, target }) => {
    if (key !== "Escape") return;
    target.closest("details")?.firstElementChild.focus();
    shut();
  });
  box.addEventListener("input", () => shut());

  // This tab's own choices come first, and then the last that were made on this device.
  const key = `choices:${drafts.owner}:${forms.nameOf(form)}`;
  const CHOICES = ["audience", "readers", "speaker"];
  function remember() {
    const fields = [...edits.fieldsOf(form)].filter(([name]) => CHOICES.includes(name));
    const chosen = fields.map(([name, controls]) => [name, { values: edits.valuesOf(controls) }]);
    sessionStorage[key] = localStorage[key] = JSON.stringify(chosen);
  }
  if (document.body.dataset.viewAs) return;
  form.addEventListener("input", ({ target }) => CHOICES.includes(target.name) && attempt(remember));
  document.addEventListener("DOMContentLoaded", () => attempt(() => {
    const kept = JSON.parse((sessionStorage[key] ??= localStorage[key] ?? "[]"));
    // A draft brings its own choices, but may be another tab's: it never widens this one's.
    const held = edits.of(form);
    if (kept.length && held.get("audience")?.values[0] === "table") for (const name of ["audience", "readers"]) held.delete(name);
    edits.restore(form, kept);
    commanding = /^\s*\//.test(box.value);
  }));

  function attempt(useStorage) {
    try {
      useStorage();
    } catch {
      // This browser allows no storage, so choices last as long as the page.
    }
  }
})();
