// The browser's half of audit.py. Each function returns faults as lines of text.
window.audit = (() => {
  const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22a", "wcag22aa"];
  const COLOUR_RULES = ["color-contrast", "link-in-text-block"];
  const CONTROLS = "button, .button, summary, label.chip, select, input[type=text], nav a";
  const OPTIONS = { preload: false, selectors: false, elementRef: true };
  const inside = (scope, selector) => [...document.querySelectorAll(`:is(${scope}) :is(${selector})`)];
  const told = ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`;

  async function structure(scope) {
    document.querySelectorAll("details").forEach((fold) => (fold.open = true));
    const wide = [document.documentElement, ...document.querySelectorAll("dialog[open], .column, .act-column")]
      .filter((box) => box.scrollWidth > box.clientWidth)
      .map((box) => `sideways scroll: ${box.tagName}.${box.className} is ${box.scrollWidth} px wide`);
    const small = inside(scope, CONTROLS)
      .filter((control) => !control.matches(".who h3 button")) // its whole card takes the tap
      .filter(({ offsetWidth, offsetHeight }) => offsetHeight && Math.min(offsetWidth, offsetHeight) < 44)
      .map((control) => `small target: ${control.outerHTML.slice(0, 150)}`);
    const rules = Object.fromEntries(COLOUR_RULES.map((rule) => [rule, { enabled: false }]));
    // Whatever a sticky bar happens to lie over is a scroll away.
    const bars = [...document.querySelectorAll(":is(div, p, nav, footer)")].filter((box) => getComputedStyle(box).position === "sticky");
    bars.forEach((bar) => (bar.style.position = "static"));
    const { violations } = await axe.run(scope, { ...OPTIONS, runOnly: WCAG_22_AA, rules, resultTypes: ["violations"] });
    bars.forEach((bar) => bar.style.removeProperty("position"));
    return [...wide, ...small.slice(0, 1), ...violations.map(told)];
  }

  // All that the colour rules depend on: the text's colour and size, and what lies behind it.
  function lookOf(element) {
    const style = getComputedStyle(element);
    const look = [style.color, parseFloat(style.fontSize) > 18 && style.fontSize + style.fontWeight];
    if (element.matches("a")) {
      look.push(style.display, style.textDecorationLine, getComputedStyle(element.parentElement).color);
    }
    for (let box = element, opaque = false; box; box = box.parentElement) {
      const { backgroundColor, opacity } = getComputedStyle(box);
      if (opacity !== "1") look.push(opacity);
      if (!opaque && backgroundColor !== "rgba(0, 0, 0, 0)") look.push(backgroundColor);
      opaque ||= backgroundColor.startsWith("rgb(");
    }
    return look.join();
  }

  const hasText = (element) =>
    element.matches("input:not([type=radio], [type=checkbox]), textarea, select") ||
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && /[\p{L}\d]/u.test(node.data));

  // The colour rules are most of axe's time, so they get a few samples of each look not yet judged.
  async function colours(scope, judged) {
    const fresh = inside(scope, ":not(.visually-hidden, .skip, :disabled, [aria-disabled=true], svg *)")
      .filter((element) => hasText(element) && element.checkVisibility());
    const samples = [...Map.groupBy(fresh, lookOf)]
      .flatMap(([look, elements]) => (judged.includes(look) ? [] : [elements[0], elements.at(-1)]));
    if (!samples.length) return { faults: [], looks: [] };
    const { passes, violations } = await axe.run(samples, { ...OPTIONS, runOnly: COLOUR_RULES });
    const decided = [...passes, ...violations].filter(({ id }) => id === "color-contrast");
    const looks = decided.flatMap(({ nodes }) => nodes.map(({ element }) => lookOf(element)));
    return { faults: violations.map(told), looks };
  }

  return { structure, colours };
})();
