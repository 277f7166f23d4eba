// The GM's own form folds to its sentence when it would be in the way.
(() => {
  const [own, button] = ["own-contest", "unfold"].map((id) => document.getElementById(id));
  let picked = false;

  function fold(label = "") {
    button.hidden = !own.classList.toggle("folded", !!label);
    button.textContent = label;
  }
  const hidesCards = () => document.getElementById("cast").getBoundingClientRect().bottom > document.querySelector(".stage").getBoundingClientRect().bottom;

  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-pick]")) picked = !!cards.lineup().closest("#contest");
    else if (target === button || target.closest("[data-put-away], [data-tap]")) {
      picked = fold();
      if (target === button) own.querySelector(".bar .primary")?.focus();
    }
  });
  document.addEventListener("redo", () => (picked = fold()));

  document.addEventListener("morphed", ({ detail: { target } }) => {
    const drafted = own.querySelector(".bar");
    // A draft must not come back with its Publish where that of the settled contest was.
    if (target.matches(".attempt > [data-slot]") && drafted) fold("Back to this");
    else if (target.id === "contest" && (picked || !drafted)) {
      fold();
      if (target.matches(".unopposed") && hidesCards()) fold("Tap an opponent, or go on without…");
      picked = picked && edits.of(target).has("lineup");
    }
  });
})();
