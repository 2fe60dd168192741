"""What could come next in a command, for the prompt and for shells. It never sees the screen."""

from collections.abc import Sequence
from contextlib import suppress

from greffe.cli.terminal.dispatch import register
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.parsing.lexicon import Lexicon
from greffe.cli.terminal.parsing.options import option_named
from greffe.cli.terminal.parsing.signatures import slot
from greffe.cli.terminal.parsing.verb import Verb
from greffe.cli.terminal.parsing.words import quote, split
from greffe.domain.basics import names
from greffe.domain.basics.notices import Refusal
from greffe.domain.games import GAMES
from greffe.projections.text.language import as_typed
from greffe.replays.errors import GreffeError


def suggest(context: Context, words: Sequence[str], started: str) -> list[str]:
    """The whole words that could follow `words` and fit the one `started`."""
    try:
        candidates = _candidates(context, list(words), started)
    except (GreffeError, Refusal):
        return []
    if started.startswith("-"):
        return [option for option in candidates if _begins(option, started)]
    return [
        word for word in dict.fromkeys(candidates) if not started or names.closeness(started, word)
    ]


def _begins(option: str, started: str) -> bool:
    letters = started.lstrip("-")
    return option.startswith("--") and (
        not letters
        or (started.startswith("--") and names.fold(option).startswith(names.fold(letters)))
    )


def _candidates(context: Context, words: list[str], started: str) -> list[str]:
    game = words.pop(0) if words and words[0] in GAMES else None
    table = None
    with suppress(GreffeError):
        table = context.table
        game = table.game
    if following := _verb_words(game, words):
        return following + (
            [character.name for character in table.active] if table and not words else []
        )
    found = (
        register.find(game, words)
        or register.find(None, words)
        or register.find(game, ["roll", *words])
    )
    if found is None:
        return []
    verb, rest = found
    if verb.wraps:
        inner = [word for word in rest if not option_named(verb, word)]
        inner = inner[1:] if inner[:1] and inner[0].isdecimal() else inner
        own = map(as_typed, verb.options) if started.startswith("-") else ()
        return [*own, *_candidates(context, inner, started)]
    given, waiting = _read(verb, rest)
    argument = slot(verb, len(given))
    metavar = waiting or (argument.metavar if argument else None)
    if started.startswith("-") or not metavar:
        return [as_typed(name) for name in (*verb.options, "--json", "--help") if name[1] == "-"]
    if "|" in metavar:
        return as_typed(metavar).split("|")
    return list(Lexicon(context).things(metavar, given[0] if given else ""))


def _verb_words(game: str | None, words: list[str]) -> list[str]:
    """The next word of each verb that these words begin."""
    spelled = [
        (spelling.split(), shown.split())
        for place in (game, None)
        for spelling, shown in register.shown_names(place).items()
    ]
    done = [names.fold(word) for word in words]
    following = [
        shown[len(done)]
        for typed, shown in spelled
        if typed[: len(done)] == done and shown[len(done) :]
    ]
    return following if game or words else [*following, *GAMES]


def _read(verb: Verb, words: list[str]) -> tuple[list[str], str | None]:
    """The arguments so far, and the metavar of an option that waits for its value."""
    arguments, waiting = [], None
    for word in words:
        if waiting:
            waiting = None
        elif option := option_named(verb, word):
            waiting = None if option.is_flag else option.metavar
        elif not word.startswith("-"):
            arguments.append(word)
    return arguments, waiting


def completions(context: Context, line: str) -> tuple[int, list[str]]:
    """Where the word being typed starts, and each that could take its place, ready to type."""
    in_quotes = line.count('"') % 2 == 1
    start = line.rfind('"') if in_quotes else line.rfind(" ") + 1
    try:
        done = split(line[:start])
    except GreffeError:
        return start, []
    return start, list(map(quote, suggest(context, done, line[start + in_quotes :])))
