"""The GM's screen without a browser: its buttons are followed, and its forms made into actions."""

import json
import re
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attrs):
        self.tree.start(tag, {name: value or "" for name, value in attrs})
        if tag in ("input", "br", "img", "meta", "link"):
            self.tree.end(tag)

    def handle_endtag(self, tag):
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


def parsed(html):
    parser = _Parser()
    parser.feed(f"<div>{html}</div>")
    return parser.tree.close()


def piece(link, route):
    response = link.get(f"screen/{route}")
    assert response.status_code == 200, (route, response.text)
    return parsed(response.text)


def buttons(page):
    """The route of each button that opens a form, by its label."""
    return {button.text: button.get("data-form") for button in page.findall(".//*[@data-form]")}


def controls(form):
    return [control for control in form.iterfind(".//*[@name]") if "disabled" not in control.attrib]


def form_of(page, kind):
    forms = page.iterfind(".//form[@data-action]")
    return next((one for one in forms if json.loads(one.get("data-action"))["type"] == kind), None)


def action_of(form, answers=None):
    """What actions.js sends, once each control that `answers` names has been given its text."""
    action, answers = json.loads(form.get("data-action")), answers or {}
    assert answers.keys() <= {control.get("name") for control in controls(form)}, answers
    captions = {label[0]: label[1].text for label in form.iterfind(".//label[span]")}
    for control in controls(form):
        if (text := _text_of(control, captions.get(control), answers)).strip():
            holder, last = _place(action, control.get("name"))
            holder[last] = _READERS[control.get("data-type", "string")](text, holder.get(last))

    def wrapped(inner):
        return json.loads(form.get("data-within", "null").replace("null", json.dumps(inner)))

    each = action.pop("each", {})
    if isinstance(group := action.get("who"), list):
        actions = [wrapped(action | {"who": who} | each.get(who, {})) for who in group]
        return {"type": "several", "actions": actions}
    return wrapped(action)


def submit(link, form, answers=None):
    return link.act(action_of(form, answers), seen=form.get("data-seen", ""))


_READERS = {
    "string": lambda text, _earlier: text,
    **dict.fromkeys(("integer", "boolean", "json"), lambda text, _earlier: json.loads(text)),
    "integers": lambda text, _earlier: list(map(int, re.findall(r"\d+", text))),
    "array": lambda text, earlier: [*(earlier or ()), text],
}


def _place(action, path):
    *steps, last = path.split(".")
    for step in steps:
        action = action.setdefault(step, {})
    return action, last


def _text_of(control, caption, answers):
    """A choice goes by its value or its caption, and a button counts only if it is pressed."""
    given, value = answers.get(control.get("name")), control.get("value", "")
    if control.get("type") in ("radio", "checkbox"):
        if given is None:
            return value if "checked" in control.attrib else ""
        return value if {value, caption} & set(given.split("\n")) else ""
    if given is not None or control.tag == "button":
        return given or ""
    if control.tag == "select":
        return (control.findall("*[@selected]") or control)[0].get("value")
    return control.text or value
