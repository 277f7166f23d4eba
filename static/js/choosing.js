// Choosing several NPCs in a `data-choosing` form: all that a search shows, or none, and how many.
(() => {
  const BOXES = "[type=checkbox][name=npc]";

  function set(form, boxes, checked) {
    for (const box of boxes) box.checked = checked;
    form.querySelector(BOXES)?.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const clear = (form) => set(form, form.querySelectorAll(BOXES), false);

  document.addEventListener("click", ({ target }) => {
    if (target.dataset.choose === "none") clear(target.form);
    if (target.dataset.choose !== "all") return;
    const boxes = [...target.closest("section").querySelectorAll(BOXES)];
    set(target.form, boxes.filter((box) => !box.closest("[hidden]")), true);
  });

  // What the dialog does uses up the choice, as the form's own buttons do.
  document.addEventListener("done", ({ target }) => {
    if (target.closest("#several")) document.querySelectorAll("main [data-choosing]").forEach(clear);
  });

  function update() {
    // The last NPC with a tag may have lost it, and its filter with it.
    const filters = [...document.querySelectorAll("[data-only]")];
    if (!filters.some((filter) => filter.checked)) filters[0]?.click();
    for (const count of document.querySelectorAll("[data-count]")) {
      const chosen = count.closest("form").querySelectorAll(`${BOXES}:checked`);
      count.textContent = `${chosen.length} chosen`;
    }
  }
  for (const name of ["input", "morphed"]) document.addEventListener(name, update);
  update();
})();
