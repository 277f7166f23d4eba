// A player's Act tab has their latest result over the button, and any others since their last tap
// there, the worst first. After a tap it stays only if the tab has room for it.
(() => {
  const MOST_RESULTS = 3;
  const passed = new Map(); // news that the log does not hold while it shows an earlier stretch
  document.addEventListener("passed", ({ detail: entry }) => "mine" in entry.dataset && passed.set(entry.id, entry));
  const ownRolls = () =>
    [...document.querySelector("#log:has(+ #later[hidden])")?.children ?? passed.values()]
      .filter((entry) => entry.matches(".roll[data-mine]:not(.voided)"))
      .sort((one, other) => one.dataset.at.localeCompare(other.dataset.at));
  // 2 for a loss that has done harm, 1 for any other. So harm that comes later is news again.
  const hurt = (roll) => (roll.querySelector("header .bad") ? 1 + !!roll.querySelector(".note:not(.voided) .bad") : 0);
  // After the losses come wins, first those that did something.
  const weight = (roll) => hurt(roll) * 3 + (roll.querySelector("header .good") ? 1 + !!roll.querySelector(".note") : 0);
  const keyOf = (roll) => roll.id + hurt(roll);
  const heeded = new Set();
  const heed = (rolls) => rolls.forEach((roll) => heeded.add(keyOf(roll)));
  heed(ownRolls());
  const overflows = () => document.documentElement.scrollHeight > innerHeight;
  let [known, drawn, isNews] = [[], [], false];

  function draw(place, rolls, most) {
    const chief = [...rolls].sort((one, other) => weight(one) - weight(other)).slice(-most);
    const now = rolls.filter((roll) => chief.includes(roll));
    if (now.length !== place.children.length || now.some((roll) => !drawn.includes(roll))) place.replaceChildren(...now.map(glances.copyOf));
    drawn = now;
    const rest = rolls.filter((roll) => !now.includes(roll));
    const lost = rest.filter(hurt).length;
    if (rest.length) place.dataset.more = `${rest.length} more under Story` + (lost ? `, ${lost} lost` : "");
    else delete place.dataset.more;
  }

  function showResults(tapped) {
    const [place, rolls] = [document.querySelector(".last-result"), ownRolls()];
    if (!place) return;
    if (tapped) heed(rolls);
    const now = rolls.filter((roll) => !heeded.has(keyOf(roll)));
    if (!now.length) now.push(...rolls.slice(-1));
    isNews = !tapped && (isNews || now.some((roll) => !known.includes(roll)));
    known = now;
    place.hidden = !!document.querySelector("#flourishes[open]");
    let most = MOST_RESULTS;
    do draw(place, now, most);
    while (--most && overflows());
    place.hidden ||= !isNews && overflows();
    // Tactics stick above the bar.
    document.getElementById("queue").style.setProperty("--bar", `${place.parentNode.offsetHeight}px`);
    if (place.offsetHeight) glances.endFor(drawn);
  }
  document.addEventListener("morphed", () => showResults(false));
  addEventListener("resize", () => showResults(false));
  document.addEventListener("DOMContentLoaded", () => showResults(true));
  for (const name of ["click", "keyup"]) {
    document.addEventListener(name, ({ target }) => showResults(!target.closest(".tabs") && !!document.querySelector("[data-tab=act]")));
  }
  document.addEventListener("arrived", ({ detail: entry }) => {
    if (entry.matches(".marker")) heed(ownRolls().filter((roll) => !hurt(roll))); // a new round needs the room
    showResults(false);
  });
  document.addEventListener("toggle", ({ target }) => {
    showResults(false);
    if (!target.matches("#flourishes[open]")) return;
    target.querySelector("[type=text]").focus();
    target.querySelector("form").scrollIntoView({ block: "nearest" });
  }, true);
})();
