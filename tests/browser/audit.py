"""What every screen must pass: axe in both themes, no sideways scroll, and room for a thumb."""

from importlib.resources import files
from pathlib import Path

SCRIPTS = files("axe_playwright_python") / "axe.min.js", Path(__file__).with_suffix(".js")


class Audit:
    def __init__(self):
        self.source = ";\n".join(script.read_text(encoding="utf-8") for script in SCRIPTS)
        self.judged = set()  # the combinations of colours on which axe has given a verdict

    def faults(self, page, scope="html"):
        """What is wrong with this part of the page, with every fold opened."""
        if not page.evaluate("'audit' in window"):
            page.evaluate(self.source)  # the CSP would refuse a script element
        found = page.evaluate("scope => audit.structure(scope)", scope)
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            seen = page.evaluate("given => audit.colours(...given)", [scope, list(self.judged)])
            self.judged.update(seen["looks"])
            found += [f"{theme} {fault}" for fault in seen["faults"]]
        return found
