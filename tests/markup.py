"""The links and forms of a page, as a browser would find them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class Form:
    action: str
    method: str
    live: bool
    values: dict = field(default_factory=dict)  # what it would send untouched
    options: dict = field(default_factory=dict)  # the values of each chip field
    texts: list = field(default_factory=list)  # the names of its text fields
    buttons: list = field(default_factory=list)  # the values of its `do` buttons
    labels: dict = field(default_factory=dict)  # what each of those says
    promises: dict = field(default_factory=dict)  # what each sends as `shown`, if anything
    attributes: dict = field(default_factory=dict)

    def pressing(self, button, **changed):
        """What a browser sends for this button."""
        promise = {"shown": self.promises[button]} if button in self.promises else {}
        return {**self.values, **promise, "do": button, **changed}


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.url = response.request["PATH_INFO"]
        self.links, self.fragments, self.forms = [], [], []
        self._form = self._textarea = self._select = self._button = None
        if "html" in response.get("Content-Type", "") and not response.streaming:
            self.feed(response.content.decode())

    def form_with(self, button):
        return next(form for form in self.forms if button in form.buttons)

    def handle_starttag(self, tag, attributes):
        attrs = {name: value or "" for name, value in attributes}
        if tag == "a" and attrs.get("href", "#")[0] in "/?":
            self.links.append(urljoin(self.url, attrs["href"]).split("#")[0])
        if tag == "img" and attrs["src"].startswith("/pictures/"):
            self.links.append(attrs["src"])
        if attrs.get("hx-get"):
            self.fragments.append(urljoin(self.url, attrs["hx-get"]))
        if tag == "form":
            action = urljoin(self.url, attrs.get("hx-post") or attrs.get("action", ""))
            live = "data-live" in attrs and "data-saves" not in attrs
            self._form = Form(action, attrs.get("method", "get"), live, attributes=attrs)
            self.forms.append(self._form)
        elif self._form and attrs.get("form") in (None, self._form.attributes.get("id")):
            self._control(self._form, tag, attrs)

    def _control(self, form, tag, attrs):
        name, value, kind = attrs.get("name"), attrs.get("value", ""), attrs.get("type")
        if tag == "option" and self._select:
            form.options.setdefault(self._select, []).append(value)
        elif not name:
            return
        elif tag == "select":
            self._select = name
        elif tag == "button" and "disabled" not in attrs:
            form.buttons.append(value)
            form.labels[value], self._button = "", value
            if "data-shown" in attrs:
                form.promises[value] = attrs["data-shown"]
        elif tag == "textarea":
            self._textarea = name
            form.texts.append(name)
        elif kind in ("checkbox", "radio"):
            form.options.setdefault(name, []).append(value)
            if "checked" in attrs:
                form.values.setdefault(name, []).append(value)
        elif tag == "input" and kind != "file":
            form.values.setdefault(name, []).append(value)
            if kind in ("text", "search"):
                form.texts.append(name)

    def handle_data(self, data):
        if self._textarea:
            self._form.values[self._textarea] = [data.removeprefix("\n")]
        elif self._button is not None:
            self._form.labels[self._button] += data

    def handle_endtag(self, tag):
        self._textarea = None
        if tag == "select":
            self._select = None
        elif tag == "button":
            self._button = None
        elif tag == "form":
            self._form = None
