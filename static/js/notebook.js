// The editor's "Place in the text": types a picture's place at the cursor, on a line of its own.
document.addEventListener("click", ({ target }) => {
  const { places, into } = target.closest("[data-places]")?.dataset ?? {};
  const box = places && document.getElementById(into);
  if (!box || box.readOnly) return;
  const placed = box.value.toLowerCase().indexOf(places.toLowerCase());
  const at = box.selectionEnd || box.value.length; // 0 in a box that nobody has been in
  box.focus();
  if (placed >= 0) return box.setSelectionRange(placed, placed + places.length);
  const before = at && box.value[at - 1] !== "\n" ? "\n" : "";
  box.setRangeText(`${before}${places}${box.value[at] === "\n" ? "" : "\n"}`, at, at, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
