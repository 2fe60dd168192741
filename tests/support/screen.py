"""The GM's screen without a browser: its buttons are followed, and its forms made into words."""

from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attrs):
        self.tree.start(tag, {name: value or "" for name, value in attrs})
        if tag in ("input", "br"):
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
    """The query of each button that opens a form, by its label."""
    return {button.text: button.get("data-form") for button in page.findall(".//*[@data-form]")}


def fields(form):
    return form.findall(".//*[@data-control]")


def name_of(field):
    """What the terminal calls it: `--dd`, `TRAIT`."""
    return field.get("data-names", "").partition("|")[0]


def words(form, answers=None):
    """What forms.js sends, once each field that `answers` names has been given its values."""
    answers, options, rest = dict(answers or {}), [], []
    for field in fields(form):
        option = field.get("data-option")
        given = answers.pop(name_of(field), None)
        for value in _as_shown(field) if given is None else _as_given(field, given):
            if not option:
                rest.append(value)
            else:
                options.append(value if option == "-" else f"{option}={value}".removesuffix("="))
    assert not answers, f"No field for {answers}"
    return [*form.get("data-verb").split(), *options, *(["--", *rest] if rest else [])]


def _as_given(field, given):
    values, control = given.split("\n"), field.get("data-control")
    if control in ("one", "many", "menu"):
        offered = {choice.get("value") for choice in field.findall(".//*[@value]")}
        assert set(values) <= offered, (name_of(field), offered)
    return values


def _as_shown(field):
    match field.get("data-control"):
        case "fixed":
            return [field.get("value")]
        case "flag":
            return ["" for _box in field.findall(".//*[@checked]")]
        case "one" | "many":
            return [box.get("value") for box in field.findall(".//*[@checked]")]
        case "menu":
            return [option.get("value") for option in field.findall(".//*[@selected]")]
        case "lines":
            values = (field.find(".//textarea").text or "").split("\n")
        case "prose":
            values = [field.find(".//textarea").text or ""]
        case _:
            values = [field.find(".//input").get("value", "")]
    return [value for value in values if value.strip()]
