"""What every screen must pass: axe in both themes, no sideways scroll, and room for a thumb."""

from importlib.resources import files

AXE = files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8")
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22a", "wcag22aa"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]

UNFOLD = "document.querySelectorAll('details').forEach((fold) => (fold.open = true))"
RUN = """async ([scope, runOnly]) => {
  const options = { runOnly, resultTypes: ["violations"], preload: false, selectors: false };
  const { violations } = await axe.run(scope, options);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
MEASURE = """(scope) => {
  const wide = [document.documentElement, ...document.querySelectorAll("dialog[open], .column")]
    .filter((box) => box.scrollWidth > box.clientWidth)
    .map((box) => `sideways scroll: ${box.tagName} is ${box.scrollWidth} px wide`);
  const controls = "button, .button, summary, label.chip, select, input[type=text], nav a";
  const small = [...document.querySelectorAll(`:is(${scope}) :is(${controls})`)]
    .filter((control) => !control.matches(".who h3 button")) // its whole card takes the tap
    .filter(({ offsetWidth: w, offsetHeight: h }) => h && Math.min(w, h) < 44)
    .map((control) => `small target: ${control.outerHTML.slice(0, 150)}`);
  return [...wide, ...small.slice(0, 1)];
}"""


def faults(page, scope="html"):
    """What is wrong with this part of the page, with every fold opened."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)  # the CSP would refuse a script element
    page.evaluate(UNFOLD)
    found = page.evaluate(MEASURE, scope) + page.evaluate(RUN, [scope, WCAG_22_AA])
    page.emulate_media(color_scheme="dark")
    found += [f"dark {fault}" for fault in page.evaluate(RUN, [scope, COLOUR_RULES])]
    page.emulate_media(color_scheme="light")
    return found
