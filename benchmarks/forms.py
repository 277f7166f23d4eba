"""The forms in some HTML, with what a browser would send from each."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class Form:
    id: str
    action: str
    revision: str
    is_live: bool
    values: dict[str, list[str]] = field(default_factory=dict)
    buttons: dict[str, dict[str, str]] = field(default_factory=dict)  # by label, what each adds


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.forms: list[Form] = []
        self.form: Form | None = None
        self.button: dict[str, str] = {}
        self.text = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        has = {name: value or "" for name, value in attrs}
        if tag == "form":
            live = "refresh" in has.get("hx-trigger", "")
            names = ("id", "hx-post", "data-revision")
            form_id, action, revision = (has.get(name, "") for name in names)
            self.form = Form(form_id, action, revision, live)
            self.forms.append(self.form)
        elif self.form is None or "name" not in has:
            return
        elif tag == "button":
            shown = {"shown": has["data-shown"]} if "data-shown" in has else {}
            self.button, self.text = {has["name"]: has["value"], **shown}, ""
        elif tag in ("input", "textarea") and _is_sent(has):
            self.form.values.setdefault(has["name"], []).append(has.get("value", ""))

    def handle_data(self, data: str) -> None:
        self.text += data if self.button else ""

    def handle_endtag(self, tag: str) -> None:
        if tag == "button" and self.form and self.button:
            self.form.buttons[" ".join(self.text.split())] = self.button
            self.button = {}
        elif tag == "form":
            self.form = None


def _is_sent(has: dict[str, str]) -> bool:
    is_box = has.get("type") in ("radio", "checkbox")
    return "disabled" not in has and ("checked" in has or not is_box)


def forms_in(html: str) -> list[Form]:
    reader = _Reader()
    reader.feed(html)
    return reader.forms
