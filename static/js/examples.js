// A tapped example goes into an empty field, or takes the place of another example. It never
// replaces what someone has written.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-fills] button");
  if (!button) return;
  const group = button.parentElement;
  const textOf = (each) => each.textContent.trim();
  const examples = [...group.querySelectorAll("button")].map(textOf);
  const fields = group.dataset.fills.split(" ").map((id) => document.getElementById(id));
  if (fields.some(({ value, readOnly }) => readOnly || value === textOf(button))) return;
  const field = fields.find(({ value }) => !value.trim()) ?? fields.filter(({ value }) => examples.includes(value)).pop();
  if (!field) return forms.tell("Your own words stay. Clear them first to use an example.", "status");
  field.value = textOf(button);
  for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
});
