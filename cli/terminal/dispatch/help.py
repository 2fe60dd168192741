"""The help, from the same signatures as the grammar, in the user's language."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

import greffe
from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch import register
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.output.terminal import formatted
from greffe.cli.terminal.parsing.verb import Verb
from greffe.domain.basics.names import fold
from greffe.domain.games import GAMES
from greffe.projections.text.language import N_, _, as_typed, labelled, spoken
from greffe.projections.text.lines import Line, Tone
from greffe.projections.wording import games
from greffe.replays.errors import GreffeError

_LOOKING_BACK = ("sheets", "listings", "documents", "proofs", "chances")
_COLUMN = 22
_SYNOPSIS = "greffe [-f FILE] [--lang en|fr] COMMAND [--json]"
EVERYWHERE = {
    "-f, --file FILE": N_("The campaign or players' log. Else GREFFE_FILE, or the only one here."),
    "--lang en|fr": N_("The language. Else GREFFE_LANG, or the locale's."),
    "--json": N_("Print one JSON object and nothing else."),
    "-h, --help": N_("Show a command's options and an example."),
    "--version": N_("Show greffe's version."),
}


def help_for(context: Context, words: Sequence[str]) -> Reply:
    if list(words) == ["--version"]:
        return Reply({"version": greffe.__version__}, [Line(f"greffe {greffe.__version__}")])
    shown: Sequence[str] = GAMES
    if words and words[0].lower() in GAMES:
        shown, words = [words[0].lower()], words[1:]
    else:
        with suppress(GreffeError):
            shown = [context.game] if words else GAMES
    lines = list(_about(shown, words) if words else overview(shown))
    return Reply({"help": "\n".join(formatted(line, None, False) for line in lines)}, lines)


def overview(shown: Sequence[str]) -> Iterator[Line]:
    yield Line(labelled(_("Usage"), as_typed(_SYNOPSIS)), Tone.HEADING)
    yield Line()
    yield Line(_("The session record for Hyde 1888 and Dystopie. To see it at work: greffe demo"))
    for title, _game, verbs in chapters(shown):
        yield from _table(
            title, [(verb.shown, _(verb.summary).split(". ")[0].rstrip(".")) for verb in verbs]
        )
    everywhere = [(as_typed(name), _(text)) for name, text in EVERYWHERE.items()]
    yield from _table(_("With any command"), everywhere)
    yield Line()
    yield Line(_("A game's commands live under its name, which a campaign at hand makes optional."))


def chapters(shown: Sequence[str]) -> Iterator[tuple[str, str | None, list[Verb]]]:
    shared = list(register.all_verbs(None))
    yield _("Running a campaign"), None, [v for module, v in shared if module not in _LOOKING_BACK]
    for game in shown:
        title = f"{games.messages(game).TITLE} (greffe {game} …)"
        yield title, game, [verb for _module, verb in register.all_verbs(game)]
    yield _("Looking back"), None, [v for module, v in shared if module in _LOOKING_BACK]


def usage(verb: Verb, game: str | None) -> str:
    parts = []
    for argument in verb.arguments:
        name = f"{argument.metavar}{'…' if argument.nargs != 1 else ''}"
        parts.append(name if argument.required else f"[{name}]")
    options = dict.fromkeys(verb.options.values())
    parts += [f"{option.opts[0]} {option.metavar}" for option in options if option.required]
    if any(not option.required for option in options):
        parts.append("[OPTIONS]")
    return " ".join(
        filter(None, ["greffe", game and f"[{game}]", verb.shown, *map(as_typed, parts)])
    )


def example(verb: Verb) -> str:
    """The catalogue translates an example's own words, where it has any, and this its syntax."""
    line = _(verb.example)
    if spoken() != "fr":
        return line
    takes_a_command = verb.wraps or any(o.metavar == "COMMAND" for o in verb.options.values())
    places = (None, *GAMES) if takes_a_command else ()
    verbs = {name: shown for game in places for name, shown in register.shown_names(game).items()}
    if line.startswith(verb.name) and not line.startswith(verb.french):
        line = verb.french + line.removeprefix(verb.name)
    return re.sub(r"[\w.-]+", lambda word: as_typed(verbs.get(word[0], word[0])), line)


def parameters(verb: Verb) -> list[tuple[str, str]]:
    rows = [
        (str(argument.metavar), _(argument.help)) for argument in verb.arguments if argument.help
    ]
    for option in dict.fromkeys(verb.options.values()):
        names = " | ".join([", ".join(reversed(option.opts)), *option.secondary_opts])
        value = "" if option.is_flag else f" {option.metavar}{'…' * option.multiple}"
        rows.append((names + value, _(option.help or "")))
    return [(as_typed(name), text) for name, text in rows]


def _about(shown: Sequence[str], words: Sequence[str]) -> Iterator[Line]:
    found = _verbs_like(shown, words) or _verbs_like([None], words) or _verbs_like(GAMES, words)
    if not found:
        raise register.unknown_verb(words)
    for place, (game, verb) in enumerate(found):
        yield from [Line()] * bool(place)
        yield Line(labelled(_("Usage"), usage(verb, game)), Tone.HEADING)
        yield Line()
        yield Line(_(verb.summary))
        if spoken() == "fr" and (french := register.french_for(game, verb)[1:]):
            yield Line(labelled(_("Also spelled"), ", ".join(french)))
        yield from _table("", parameters(verb))
        yield Line()
        yield Line(labelled(_("Example"), f"greffe {example(verb)}"))


def _verbs_like(
    places: Sequence[str | None], words: Sequence[str]
) -> list[tuple[str | None, Verb]]:
    """The verb that the words start with or, for `session` alone, all that start with it."""
    found = []
    for game in places:
        spelled = (
            s.split() for s in register.spellings(game) if s.startswith(f"{fold(words[0][:30])} ")
        )
        for typed in [words] if register.verb_length(game, words) else spelled:
            if verb := register.find(game, typed):
                found.append((game, verb[0]))
    return list(dict.fromkeys(found))


def _table(title: str, rows: list[tuple[str, str]]) -> Iterator[Line]:
    if rows:
        yield from [Line(), Line(title, Tone.HEADING)] if title else [Line()]
    column = min(max((len(name) for name, _text in rows), default=0), _COLUMN)
    for name, text in rows:
        if len(name) > column:
            yield Line(f"  {name}")
        yield Line(text, margin=f"  {name if len(name) <= column else '':<{column}}")
