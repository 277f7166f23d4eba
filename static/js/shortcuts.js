// The GM's keys. The contest form lists them while nobody is chosen.
(() => {
  const STEPS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
  const KEYS = { KeyN: "#add-npc", KeyS: "[aria-keyshortcuts='Alt+S']" };

  // The nearest card that way, keeping to the same row or column if there is one.
  function step(from, [x, y]) {
    const picks = [...document.querySelectorAll("#cast [data-pick]")].filter((pick) => pick.offsetParent);
    if (!picks.includes(from)) return picks[0];
    const here = from.getBoundingClientRect();
    const far = (pick) => {
      const { left, top } = pick.getBoundingClientRect();
      const [across, down] = [left - here.left, top - here.top];
      const ahead = across * x + down * y;
      return ahead > 20 ? ahead + 9 * Math.abs(across * y + down * x) : Infinity;
    };
    return picks.reduce((best, pick) => (far(pick) < far(best) ? pick : best), from);
  }

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.repeat && !STEPS[key]) return;
    if (event.isComposing || target.closest(".story-column, header") || document.querySelector("dialog[open]")) return;
    const [form, typing] = [cards.lineup().form, target.matches("[type=text], [type=number], textarea")];
    let button;
    if (key === "Enter" && (event.ctrlKey || event.metaKey) && (target.form ?? form) === form) {
      button = form.parentElement.querySelector("#unfold:not([hidden])") ?? form.querySelector(".bar .primary");
    } else if (typing) {
      return;
    } else if (key === "Escape") {
      button = form.querySelector("[aria-keyshortcuts=Escape]");
    } else if (event.altKey) {
      button = KEYS[event.code] && document.querySelector(KEYS[event.code]);
    } else if (STEPS[key] && target.matches("body, .stage, [data-pick], [tabindex='-1']")) {
      event.preventDefault();
      step(target, STEPS[key])?.focus();
    }
    if (!button) return;
    event.preventDefault();
    button.click();
  });
})();
