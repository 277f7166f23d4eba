"""Template tags that every page has."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any, cast

from django import forms, template
from django.http import HttpRequest
from django.template.context import Context
from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from rpgtools.prose.rendering import Finder, as_html
from rpgtools.text import direction
from rpgtools.web import additions, addresses, shown
from rpgtools.web.forms import Explained, Stepper
from rpgtools.web.merging import MergingForm
from rpgtools.web.pages import Widget

register = template.Library()

# The app that has the notebook adds one, which gives a seat's or an entry's reader their links.
link_finders: list[Callable[[Any], Finder]] = []


@register.simple_tag(takes_context=True)
def posts(context: Context, url: str, live: bool = False, saves: bool = False) -> SafeString:
    """A form's attributes.

    A `live` form is also sent with no button pressed, to be redrawn, when a choice changes or
    the page is stale. One that `saves` is sent on every change, typing included.
    """
    triggers, marks = "submit", ""
    if saves:
        triggers, marks = "submit, changed", " data-live data-saves"
    elif live:
        triggers, marks = "submit, changed, refresh", " data-live"
    return format_html(
        'method="post" action="{0}" hx-post="{0}" hx-trigger="{1}" hx-sync="this:queue all" '
        'autocomplete="off" novalidate{2}',
        *(_from_here(context, url), triggers, marks),
    )


@register.simple_tag
def save_state(form: MergingForm) -> SafeString:
    """Goes once in a MergingForm: what its edits begin from, and whether they are saved."""
    return format_html(
        '<span class="save-state"><span aria-live="polite"></span>'
        '<button class="quiet" type="button" data-discard>Discard</button>'
        '<input type="hidden" name="base" value="{}"></span>',
        form.base,
    )


@register.simple_tag
def shows(facts: shown.Facts | None = None, **more: object) -> SafeString:
    """A button's attribute: what it promises. Its view must call `shown.check`."""
    return format_html('data-shown="{}"', shown.written({**(facts or {}), **more}))


@register.simple_tag(takes_context=True)
def opens(context: Context, url: str) -> SafeString:
    """A button's attributes: show that address in the page's dialog."""
    return format_html(
        'type="button" hx-get="{}" hx-target="#dialog-body"', _from_here(context, url)
    )


@register.simple_tag(takes_context=True)
def refetches(context: Context, url: str) -> SafeString:
    """A dialog's attributes: fetch it again from that address whenever it may be stale."""
    return format_html('data-panel hx-get="{}" hx-trigger="refresh"', _from_here(context, url))


def _from_here(context: Context, url: str) -> str:
    """What is sent from a side scene says so in its address, which also keeps its drafts apart."""
    query = getattr(context.get("request"), "side_query", "")
    return f"{url}{'&' if '?' in url else '?'}{query}" if query and query not in url else url


@register.simple_tag(takes_context=True)
def widget(context: Context, piece: Widget | None) -> str:
    if piece is None or context.template is None:
        return ""
    with context.push(dict(piece.context)):
        return context.template.engine.get_template(piece.template).render(context)


@register.simple_tag(takes_context=True, name="additions")
def added(context: Context, place: str, **more: Any) -> SafeString:
    """Whatever the apps above have registered for this place."""
    pieces = (Widget(name, more) for name in additions.templates_for(place))
    return mark_safe("".join(widget(context, piece) for piece in pieces))


@register.simple_tag
def campaign_menu(is_gm: bool) -> list[additions.MenuLink]:
    return additions.menu(gm=is_gm)


@register.simple_tag
def share(request: HttpRequest, path: str) -> str:
    return addresses.shareable(request, path)


@register.filter
def prose(markdown: str, reader: object = None) -> SafeString:
    """Goes inside an element of the class `written`.

    Its [[links]] are plain words, unless it is given a seat or the entry that it is from.
    """
    find = link_finders[0](reader) if reader and link_finders else None
    return mark_safe(as_html(str(markdown), find))


register.filter("direction", direction)
register.filter("only_here", addresses.only_here)
register.filter("qr", addresses.qr_code)


@register.simple_tag(takes_context=True)
def field(context: Context, bound: forms.BoundField, quiet: bool = False) -> str:
    """A field with its label, help and errors. `quiet` leaves the label to screen readers.

    Built in Python: a contest form has a hundred chips, and Django's widgets render a template
    for each.
    """
    if not isinstance(bound, forms.BoundField):
        return ""  # this form has no such field for this seat
    unmet = (context.get("field_problems") or {}).get(bound.name, [])
    notes = _notes(bound, unmet)
    aria = format_html(' aria-describedby="{}-notes"', bound.auto_id) if notes else ""
    label_class = "visually-hidden" if quiet else "label"
    kind = bound.field
    if isinstance(kind, forms.BooleanField):
        chip = _chip(bound.html_name, "checkbox", "on", bound.label, bool(bound.value()), aria)
        return format_html(
            '<div class="field" id="{}-field">{}{}</div>', bound.auto_id, chip, notes
        )
    if isinstance(kind, forms.ChoiceField):
        return format_html(
            '<fieldset class="field" id="{}-field"{}><legend class="{}">{}</legend>'
            '<div class="chips">{}</div>{}</fieldset>',
            *(bound.auto_id, aria, label_class, bound.label, chips(bound), notes),
        )
    if bound.errors:
        aria = format_html('{} aria-invalid="true"', aria)
    return format_html(
        '<div class="field{0}" id="{1}-field"><label class="{2}" for="{1}">{3}</label>{4}{5}</div>',
        " field-row" if isinstance(kind, Stepper) else "",
        *(bound.auto_id, label_class, bound.label, _control(bound, aria), notes),
    )


@register.simple_tag
def chips(bound: forms.BoundField, first: int = 0, last: int | None = None) -> SafeString:
    """Just a choice field's chips, or a slice of them."""
    assert isinstance(bound.field, forms.ChoiceField)
    value = bound.value()
    values = value if isinstance(value, list | tuple) else [value]
    chosen = {"" if each is None else str(each) for each in values}
    kind = "checkbox" if isinstance(bound.field, forms.MultipleChoiceField) else "radio"
    options = cast(list[Any], bound.field.choices)[first:last]
    name = bound.html_name
    if isinstance(bound.field, Explained):
        return _explained_chips(bound, bound.field.meanings, chosen)
    return mark_safe("".join(_chip(name, kind, v, label, str(v) in chosen) for v, label in options))


def _explained_chips(
    bound: forms.BoundField, meanings: Mapping[str, str], chosen: set[str]
) -> SafeString:
    """A chip's meaning describes it, and is no part of its name."""
    field: Any = bound.field
    return format_html_join(
        "",
        '<label class="chip explained"><input type="checkbox" name="{0}" value="{1}"{2} '
        'aria-labelledby="{3}" aria-describedby="{3}-means"><span><b id="{3}">{4}</b> '
        '<small id="{3}-means">{5}</small></span></label>',
        (
            (
                *(bound.html_name, value, " checked" * (value in chosen)),
                *(f"{bound.auto_id}-{number}", label, meanings.get(value, "")),
            )
            for number, (value, label) in enumerate(field.choices)
        ),
    )


def _chip(name: str, kind: str, value: Any, label: Any, on: bool, aria: str = "") -> SafeString:
    return mark_safe(
        f'<label class="chip"><input type="{kind}" name="{escape(name)}" '
        f'value="{escape(str(value))}"{" checked" if on else ""}{aria}>'
        f"<span>{conditional_escape(label)}</span></label>"
    )


def _control(bound: forms.BoundField, aria: str) -> SafeString:
    widget = bound.field.widget
    attrs = {**widget.attrs, "name": bound.html_name, "id": bound.auto_id}
    attrs["required"] = bound.field.required
    pairs = ((k, "" if v is True else v) for k, v in attrs.items() if v is not False)
    common = format_html("{}{}", format_html_join("", ' {}="{}"', pairs), aria)
    value = widget.format_value(bound.value()) or ""
    if isinstance(widget, forms.Textarea):
        return format_html("<textarea{}>\n{}</textarea>", common, value)
    if isinstance(bound.field, Stepper):
        return format_html(
            '<div class="stepper"><button type="button" data-step="-1" aria-label="Lower {0}">−'
            '</button><input type="number" value="{1}"{2}><button type="button" data-step="1" '
            'aria-label="Raise {0}">+</button></div>',
            *(bound.label, value, common),
        )
    if isinstance(widget, forms.PasswordInput):
        value = ""
    return format_html('<input type="{}" value="{}"{}>', widget.input_type, value, common)


@register.simple_tag
def errors(bound: forms.BoundField) -> SafeString:
    """A field's errors and, for a conflict, the choices that settle it."""
    if not bound.errors:
        return SafeString()
    messages = format_html_join("", '<p class="error" role="alert">{}</p>', zip(bound.errors))
    conflict = getattr(bound.form, "conflicts", {}).get(bound.name)
    if conflict is None:
        return messages
    name = f"{bound.html_name}-keep"
    choices = "".join(_chip(name, "radio", c.value, c.label, False) for c in conflict.choices)
    return format_html(
        '<div class="conflict">{}<fieldset><legend class="help">Yours is not saved yet. '
        'Which should stay?</legend><div class="chips">{}</div></fieldset></div>',
        *(messages, mark_safe(choices)),
    )


def _notes(bound: forms.BoundField, unmet: Iterable[str]) -> str:
    lines = [
        *([errors(bound)] if bound.errors else []),
        *(format_html('<p class="unmet">{}</p>', message) for message in unmet),
    ]
    if bound.help_text:
        lines.append(format_html('<p class="help">{}</p>', bound.help_text))
    if not lines:
        return ""
    notes = mark_safe("".join(lines))
    return format_html('<div class="notes" id="{}-notes">{}</div>', bound.auto_id, notes)
