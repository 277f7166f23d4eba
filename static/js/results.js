// A player's Act tab has their latest result over the button, and any others since their last tap.
// After a tap it stays only if the tab has room for it.
(() => {
  const MOST_RESULTS = 3;
  const passed = new Map(); // news that the log does not hold while it shows an earlier stretch
  document.addEventListener("passed", ({ detail: entry }) => "mine" in entry.dataset && passed.set(entry.id, entry));
  const ownRolls = () =>
    [...document.querySelector("#log:has(+ #later[hidden])")?.children ?? passed.values()]
      .filter((entry) => entry.matches(".roll[data-mine]:not(.voided)"))
      .sort((one, other) => one.dataset.at.localeCompare(other.dataset.at));
  let heeded = new Set(ownRolls().map((roll) => roll.id));
  let results = [];
  let isNews = false;
  function showResults(tapped) {
    const [place, rolls] = [document.querySelector(".last-result"), ownRolls()];
    if (!place) return;
    if (tapped) heeded = new Set(rolls.map((roll) => roll.id));
    const now = rolls.slice(-MOST_RESULTS).filter((roll) => roll === rolls.at(-1) || !heeded.has(roll.id));
    const changed = now.some((roll) => !results.includes(roll));
    isNews = !tapped && (isNews || changed);
    if (changed || now.length !== place.children.length) place.replaceChildren(...now.map(glances.copyOf));
    results = now;
    place.hidden = false;
    place.hidden = !isNews && document.documentElement.scrollHeight > innerHeight;
    if (place.offsetHeight) glances.endFor(results);
  }
  document.addEventListener("morphed", () => showResults(false));
  addEventListener("resize", () => showResults(false));
  for (const name of ["DOMContentLoaded", "click", "keyup"]) document.addEventListener(name, () => showResults(true));
  document.addEventListener("arrived", ({ detail: entry }) => showResults(entry.matches(".marker"))); // a new round needs the room
})();
