"""Unquoted words that could be a text, or could say more than a text does. Both are shown."""

import re
from collections.abc import Sequence

from greffe.cli.errors import UsageError
from greffe.cli.terminal.parsing.signatures import Lexicon, Signature
from greffe.domain.basics import names
from greffe.projections.text.language import _, as_typed

_SPELLED = {
    word: number
    for words in ("un deux trois quatre cinq six", "one two three four five six", "une")
    for number, word in enumerate(words.split(), 1)
}
_DURATION = re.compile(r" (?P<count>\w+) (?:(?P<rounds>round|tour|turn)|scene)s?$")
_ADVANTAGE = re.compile(r" (?:avec|with) (?:l |un |an? )?(?P<against>d[ei]s)?ad?vantage$")
_BY = ("de", "by")
_WITH = ("avec", "with")


def count_in(word: str) -> int | None:
    """A number in figures, or a small one in letters."""
    return int(word) if re.fullmatch(r"[0-9]{1,12}", word) else _SPELLED.get(names.fold(word))


def count_after_by(word: str, following: str) -> int | None:
    """`de 2`, `by two`."""
    return count_in(following) if word.lower() in _BY else None


def refuse_amount_in_reason(words: Sequence[str]) -> None:
    """`up mei two rats appear`. With `one`, both readings move the gauge alike."""
    amounts = [count_in(words[0])]
    if len(words) > 1:
        amounts.append(count_after_by(words[-2], words[-1]))
        amounts.append(count_in(words[-1][1:]) if words[-1].startswith(("+", "-")) else None)
    if amount := next((n for n in amounts if n and n > 1), None):
        raise UsageError(
            _(
                "{number} could be the amount, or part of the reason. Write {number} just after"
                " the name for the one, or put the reason in quotes for the other.",
                number=amount,
            )
        )


def refuse_option_in_text(verb: Signature, words: Sequence[str], lexicon: Lexicon) -> None:
    """`mark kade prone for 1 round`, `scene The parlour with Ada`, `… with advantage`."""
    for option, value in _options_in(words, lexicon):
        if option in verb.options:
            raise UsageError(
                _(
                    "The end of this text could mean {meaning}. Write that in its place, or put"
                    " the whole text in quotes to keep it as it is.",
                    meaning=f"{as_typed(option)} {value}".strip(),
                )
            )


def _options_in(words: Sequence[str], lexicon: Lexicon) -> list[tuple[str, str]]:
    found = []
    ending = f" {names.fold(' '.join(words[-4:]))}"
    if (lasts := _DURATION.search(ending)) and (count := count_in(lasts["count"])):
        found.append(("--rounds" if lasts["rounds"] else "--scenes", str(count)))
    if advantage := _ADVANTAGE.search(ending):
        found += [("--dis", "")] if advantage["against"] else [("--adv", ""), ("--edge", "")]
    for place, word in enumerate(words[:-1]):
        if word.lower() in _WITH and lexicon.is_someone(words[place + 1].partition(",")[0]):
            return [*found, ("--with", " ".join(words[place + 1 :]))]
    return found
