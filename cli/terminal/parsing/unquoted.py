"""Refusing a line whose unquoted words may have been meant as a secret.

No refusal here repeats a word of the line.
"""

import re
from collections.abc import Collection, Sequence

from greffe.cli.errors import UsageError
from greffe.cli.terminal.parsing.lexicon import Lexicon
from greffe.cli.terminal.parsing.words import Word, is_quoted
from greffe.domain.basics.names import WHOLE_WORDS, fit, normalised_in_pieces
from greffe.projections.text.language import _, as_typed

_SECRET = (
    r"(?:(?:(?:in|en|top|note)[ -])?secr[eèé]t(?:e?s?|ly|ement)|(?:in|en) (?:priv|apart)\w+"
    r"|(?:(?:pour le|pour la|for the|pour|for|au|note) )?(?:mj|gm)(?: only| seul\w*| uniquement)?)"
)
_HIDDEN = r"(?:hidden|cach[eé]e?)"
_WHISPER = r"(?:whisper\w*|chuchot\w*|murmur\w*|apart[eé]|psst)"
# These also start and end ordinary sentences, so they count only when punctuation sets them apart.
_ASIDE = rf"(?:{_HIDDEN}|{_WHISPER}|private|priv[eé]e?|confidenti[ae]l(?:le)?|spoiler)"
# Punctuation, but for quotes, which make a word literal.
_AROUND = r'[^\w"“”«»]{0,5}'
# Compiling these would slow every command, and few need them.
_LISTENER = r" ?(?<![\w/])@[^\W\d_][\w-]*[,:]?"
_ADDRESS = rf"(?i){_AROUND}(?:(?:to|for|[aà]|pour) ([\w-]+)|([\w-]+) (?:only|seule?) ?[:,])"
_MARKER = (
    rf"(?i)^{_AROUND}(?:{_SECRET}\b|{_ASIDE}(?= ?[-:,;.!>\])–—])|{_WHISPER}(?= (?:to|[aà]|pour) ))"
    rf"{_AROUND}|[ ,;:(\[–—-]{{0,5}}\b{_SECRET}{_AROUND}$"
    rf"| ?[-,;:.!?/#(\[–—]{{1,2}} ?{_ASIDE}{_AROUND}$| ?[(\[](?:{_SECRET}|{_ASIDE})[)\]]"
)


def refusal(verb: str, metavar: str, words: Sequence[str], given: Collection[str]) -> str | None:
    """Why these words cannot fill the argument `metavar` of a line that has the options `given`.

    A text must not start or end with a word for "secret", nor hold `@name`. A name or a label is
    no sentence, so there such a word counts wherever it stands.
    """
    # A shell takes the quotes off, so a word of its own may have had them.
    may_be_quoted = len(words) == 1 and (metavar != "TEXT" or not isinstance(words[0], Word))
    if "--secret" in given or may_be_quoted:
        return None
    text = _bare(words)
    if metavar in ("NAME", "EXPR") and re.search(rf"(?i)\b(?:{_SECRET}|{_HIDDEN})\b", text):
        if metavar == "NAME":
            return _either(verb, "NAME --npc --secret", '"NAME"')
        return _either(verb, "EXPR --secret", 'EXPR --for "…"')
    if metavar != "TEXT":
        return None
    marker = re.search(_MARKER, text)
    if "--to" in given:
        return marker and _either(verb, "--secret …", '--to WHO "…"')
    if re.search(_LISTENER, text):
        return _either(verb, "--to WHO …", '"…"')
    return marker and _either(verb, _form_for(marker[0]), '"…"')


def misaddressed(verb: str, words: Sequence[str], lexicon: Lexicon) -> str | None:
    """The refusal of a public text that starts `to Mei`, two dashes away from a whisper."""
    if len(words) < 2 or not (found := re.match(_ADDRESS, _bare(words))):
        return None
    is_a_player = fit(found[1] or found[2], lexicon.players()) >= WHOLE_WORDS
    return _either(verb, "--to WHO …", '"…"') if is_a_player else None


def not_a_verb(word: str) -> UsageError | None:
    """The refusal of `whisper …` or `secret …`, with the form that works."""
    if not re.fullmatch(rf"(?i){_AROUND}(?:{_SECRET}|{_ASIDE}|w){_AROUND}", word):
        return None
    form = as_typed(_form_for("whisper" if word.lower().strip("/") == "w" else word))
    return UsageError(_("This is not a command. Write: {command}", command=f"note {form}"))


def unmarked(text: str) -> str:
    return re.sub(_MARKER, "", re.sub(_LISTENER, "", text)).strip()


def _bare(words: Sequence[str]) -> str:
    return normalised_in_pieces("NFC", " ".join("_" if is_quoted(w) else w for w in words))


def _form_for(marker: str) -> str:
    return "--to WHO …" if re.search(f"(?i){_WHISPER}", marker) else "--secret …"


def _either(verb: str, secret: str, as_it_is: str) -> str:
    return _(
        "This could be meant as a secret. If so, write {one}, or else {other}",
        one=f"{verb} {as_typed(secret)}",
        other=f"{verb} {as_typed(as_it_is)}",
    )
