"""The little words that French bends to the name that follows: d'Ada, du Jardinier, qu'Ada."""

import re
from string import Formatter

_CONTRACTED = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}
_ELIDED = {"de": "d'", "que": "qu'", "à": None}
_ARTICLE = r"(?i)(les?|la|une?) +(?=\S)|l['’](?=\S)"
_NEXT_ARTICLE = r"(, | et )(?=(?:Les?|La) |L['’])"
# Spelling does not say whether an h is mute: these common ones are, and "de Hugo" is never wrong.
_VOWEL_SOUND = (
    r"[aàâäáæeéèêëiîïíoôöóœuùûüú]|y[^aeéèiou\W]|h(?:abit|élè|éroïn|omm|orlog|ôp|ôt|uil|uma|ydr|ypn)"
)


def joined(word: str, name: str) -> str:
    """`de`, `à` or `que`, then a name, or a list in which each article needs the word again."""
    if len(parts := re.split(_NEXT_ARTICLE, name, maxsplit=1)) > 1:
        return joined(word, parts[0]) + parts[1] + joined(word, parts[2])
    if article := re.match(_ARTICLE, name):
        if contracted := _CONTRACTED.get((word, article[0].strip().lower())):
            return f"{contracted} {name[article.end() :]}"
        name = article[0].lower() + name[article.end() :]
    if (elided := _ELIDED[word]) and re.match(_VOWEL_SOUND, name, re.IGNORECASE):
        return elided + name
    return f"{word} {name}"


class Grammar(Formatter):
    """Lets a message write `{name:de}`, `{name:à}` and `{name:que}`, or `{name:De}` to open."""

    def format_field(self, value: object, format_spec: str) -> str:
        if format_spec.lower() not in _ELIDED:
            return format(value, format_spec)
        text = joined(format_spec.lower(), str(value))
        return text if format_spec.islower() else text[0].upper() + text[1:]
