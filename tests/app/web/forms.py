"""Reads the forms on a page, and sends them as a browser would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class PageForm:
    attributes: dict
    # What a browser would send if nothing were touched, as names and values.
    values: list = field(default_factory=list)
    # The type of each field that a person fills in, by name.
    inputs: dict = field(default_factory=dict)
    problem: str = ""
    invalid: str | None = None

    @property
    def action(self):
        return self.attributes.get("action", "")

    def __getitem__(self, name):
        return dict(self.values)[name]

    def send(self, visitor, files=None, follow_redirects=False, to=None, **typed):
        """A value of None unticks a box, and a list ticks several."""
        data = {}
        for name, value in self.values:
            data.setdefault(name, []).append(value)
        data = {name: value for name, value in (data | typed).items() if value is not None}
        if "enctype" in self.attributes and not files:
            files = {"unused": ("", b"")}
        options = {"files": files, "headers": {"Accept": "text/html"}, "follow_redirects": follow_redirects}
        return visitor.post(to or self.action, data=data, **options)


def forms_in(page):
    """The forms of a response that are sent by POST."""
    reader = _Reader()
    reader.feed(page.text)
    return [form for form in reader.forms if form.attributes.get("method") == "post"]


def form_in(page, action=""):
    """The first form whose action ends in this."""
    return next(form for form in forms_in(page) if form.action.endswith(action))


def refused_form_in(page):
    (form,) = (form for form in forms_in(page) if form.problem)
    return form


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self._text_of, self._select = [], None, None
        self._is_disabled = False

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.forms.append(PageForm(attributes))
        elif tag == "fieldset":
            self._is_disabled = "disabled" in attributes
        elif attributes.get("id") == "form-problem":
            self._text_of = "span"
        elif tag == "option" and self._select:
            values = self.forms[-1].values
            if values and values[-1][0] == self._select and "selected" in attributes:
                values.pop()
            if not values or values[-1][0] != self._select:
                values.append((self._select, attributes.get("value", "")))
        elif tag in ("input", "textarea", "select") and "name" in attributes and self.forms and not self._is_disabled:
            self._add_field(self.forms[-1], attributes.get("type", tag), attributes)

    def _add_field(self, form, kind, attributes):
        name = attributes["name"]
        if kind != "hidden":
            form.inputs[name] = kind
        if "invalid" in attributes.get("class", "").split():
            form.invalid = name
        if kind == "select":
            self._select = name
        elif kind in ("checkbox", "radio"):
            form.values += [(name, attributes.get("value", "on"))] * ("checked" in attributes)
        elif kind != "file":
            form.values.append((name, attributes.get("value") or ""))
            self._text_of = "textarea" if kind == "textarea" else self._text_of

    def handle_data(self, data):
        if self._text_of == "span":
            self.forms[-1].problem += data
        elif self._text_of:
            name, text = self.forms[-1].values.pop()
            self.forms[-1].values.append((name, text + data))

    def handle_endtag(self, tag):
        self._is_disabled &= tag != "fieldset"
        self._text_of = None if tag == self._text_of else self._text_of
        self._select = None if tag == "select" else self._select
