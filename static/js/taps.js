// A double tap counts once, whatever the first tap has put under the finger meanwhile.
(() => {
  const CONTROLS = "button, a, summary, [type=checkbox], [type=radio]";
  const QUICK_MS = 400;
  const NEAR_PX = 24;

  // On iOS a click's own `pointerType` says "mouse" or nothing, and its `detail` never counts up.
  let pointer = "";
  document.addEventListener("pointerdown", (event) => (pointer = event.pointerType), true);

  // The first tap may have led to this page, so the last one is handed on.
  let last = null;
  try {
    last = JSON.parse(sessionStorage.getItem("tap"));
    addEventListener("pagehide", () => sessionStorage.setItem("tap", JSON.stringify(last, ["x", "y", "at"])));
  } catch {
    // This browser allows no storage.
  }

  function follows(tap, event) {
    if (pointer === "mouse") return event.detail > 1;
    return tap.at - last.at < QUICK_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < NEAR_PX;
  }

  // Steppers, chips and folds may be tapped as fast as one likes, as may a `data-repeat` button.
  const mayRepeat = (control) => control.type !== "submit" || control.hasAttribute("data-repeat");

  document.addEventListener("click", (event) => {
    const control = event.target.closest(CONTROLS);
    if (!control || !event.detail) return; // a key or a script made this click
    const at = performance.timeOrigin + event.timeStamp;
    const tap = { control, x: event.clientX, y: event.clientY, at };
    if (last && follows(tap, event) && !(control === last.control && mayRepeat(control))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      last = tap;
    }
  }, true);

  document.addEventListener("input", ({ inputType }) => inputType && (last = null), true);

  // A key that is held down presses a button once.
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
  }, true);
})();
