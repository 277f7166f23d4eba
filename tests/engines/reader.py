"""Someone at a browser that selenium drives. Each step waits until it can be taken."""

from urllib.parse import urljoin

from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

FIND = """
const [selector, words, scope] = arguments;
const nameOf = (each) => (each.labels?.[0] ?? each).textContent.replace(/\\s+/g, " ").trim();
if (document.readyState !== "complete") return null;
return [...(scope ?? document).querySelectorAll(selector)]
  .find((each) => each.getClientRects().length && nameOf(each).startsWith(words));
"""
# Clear of the sticky bars.
CENTRE = "arguments[0].scrollIntoView({ block: 'center' })"


class Reader:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def until(self, check, what):
        """Errors are tried again too: they come from a page that is being left or redrawn."""
        wait = WebDriverWait(self.driver, 30, 0.1, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: check(), f"Waited for {what}")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def open(self, address):
        self.driver.get(urljoin(self.site, address))

    def find(self, selector, words="", scope=None):
        """The first that is drawn, and whose label or text starts with these words."""
        return self.until(lambda: self.run(FIND, selector, words, scope), f"{selector} “{words}”")

    def press(self, words, scope=None):
        control = self.find("button, a, input[type=radio], input[type=checkbox]", words, scope)
        self.run(CENTRE, control)
        control.click()

    def field(self, label):
        return self.find("input, textarea", label)

    def type(self, label, text):
        field = self.field(label)
        self.run(CENTRE, field)
        field.send_keys(text)

    def text(self, selector="main"):
        """Nothing, if the page is left while it is being read."""
        return self.run("return document.querySelector(arguments[0])?.innerText", selector) or ""

    def sees(self, words, selector="main"):
        self.until(lambda: words in self.text(selector), f"“{words}” in {selector}")

    def is_live(self):
        self.find("#connection[data-state=live]")

    def box(self, element):
        return self.run("return arguments[0].getBoundingClientRect().toJSON()", element)

    def back(self):
        self.run("history.back()")
