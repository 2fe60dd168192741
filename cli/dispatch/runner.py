"""From words to a reply: find the verb, run it, and record what it asks for."""

from collections.abc import Collection, Sequence

from greffe.cli.dispatch import register
from greffe.cli.dispatch.context import Desk
from greffe.cli.grammar.errors import UsageError
from greffe.cli.grammar.verb import Call, Effect, Verb
from greffe.cli.grammar.words import take_flag
from greffe.cli.output.reply import Reply
from greffe.cli.output.results import result_of
from greffe.domain.basics import names
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.games import GAMES
from greffe.domain.log.entry import Throw
from greffe.projections import games
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError

_HELP = ("help", "aide")


def perform(desk: Desk, words: Sequence[str], allowed: Collection[Effect] = tuple(Effect)) -> Reply:
    desk.clear()
    words = list(words)
    asks_for_help = take_flag(words, "--help", "-h") or not words
    if words and words[0].lower() in _HELP:
        asks_for_help, words = True, words[1:]
    if asks_for_help or words == ["--version"] or words in ([game] for game in GAMES):
        if Effect.READS not in allowed:
            raise UsageError(_("This is not a command that records anything."))
        from greffe.cli.dispatch.help import help_for

        return help_for(desk, words)
    call = interpret(desk, words, allowed)
    # The verb runs before the lock is taken, since it may wait for a secret to be typed.
    if isinstance(outcome := call(desk), Reply):
        return outcome
    with desk.campaign.writing() as others_wrote:
        if others_wrote and isinstance(outcome := call(desk), Reply):
            return outcome
        recorded = desk.service.record(outcome)
    return result_of(recorded, desk)


def interpret(desk: Desk, words: Sequence[str], allowed: Collection[Effect]) -> Call:
    verb, rest = _look_up(desk, words)
    if verb.effect not in allowed:
        raise UsageError(
            _("{verb} cannot be used here. Run it as a command of its own.", verb=verb.name)
        )
    return verb.parse(rest)


def inner_command(desk: Desk, words: Sequence[str]) -> Call:
    """A command that another one takes, as `amend` does."""
    verb, rest = _look_up(desk, words)
    if verb.effect is not Effect.RECORDS or verb.wraps:
        raise UsageError(
            _("{verb} is not a command that can go here, such as roll.", verb=verb.name)
        )
    return verb.parse(rest)


def supposed_roll(desk: Desk, typed: list[str]) -> Throw:
    """The roll that `odds` or `--instead` asks about."""
    command = inner_command(desk, typed)(desk)
    if not isinstance(command, Throw):
        raise Refusal(Why.NOT_A_ROLL)
    if command.dice is not None:
        raise UsageError(_("No dice are thrown here. Leave out --dice."))
    return command


def _look_up(desk: Desk, words: Sequence[str]) -> tuple[Verb, list[str]]:
    if words and (named := words[0].lower()) in GAMES:
        words = words[1:]
        if named != desk.game:
            raise _other_game(desk, named, named)
    own = register.games_with(words)
    if found := register.find(desk.game, words) if own else None:
        return found
    if found := register.find(None, words):
        return found
    if own:
        raise _other_game(desk, words[0], own[0])
    cast = _cast(desk) if words[1:] else []
    if any(names.closeness(words[0], name) for name in cast):
        return _look_up(desk, ["roll", *words])
    raise unknown_verb(words, cast)


def unknown_verb(words: Sequence[str], cast: Sequence[str] = ()) -> UsageError:
    from difflib import get_close_matches

    typed = names.fold(words[0][:30]) if words else ""
    spellings = (register.spellings(game).items() for game in (None, *GAMES))
    known = {spelling: name for some in spellings for spelling, (_module, name) in some}
    endings = [name for spelling, name in known.items() if spelling.startswith(f"{typed} ")]
    known |= {word: name for name in cast for word in names.fold(name).split()}
    if near := endings or [known[word] for word in get_close_matches(typed, known, 2, 0.7)]:
        nearest = ", ".join(dict.fromkeys(near))
        return UsageError(_("This is not a command. Did you mean: {nearest}?", nearest=nearest))
    return UsageError(_("This is neither a command nor a character. For the list, see: help"))


def _cast(desk: Desk) -> list[str]:
    """The names that a line may start with, since `ada m 9` is a roll."""
    try:
        return [character.name for character in desk.table.active]
    except GreffeError as error:
        if error.code != "no_campaign":
            raise
        return []


def _other_game(desk: Desk, word: str, game: str) -> GreffeError:
    message = _(
        "{word} belongs to {other}, and this campaign plays {game}. For its commands, see: help",
        word=word,
        other=games.messages(game).TITLE,
        game=games.messages(desk.game).TITLE,
    )
    return GreffeError("other_game", message)
