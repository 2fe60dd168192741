"""Which verb a line names, in the game that is being played."""

from collections.abc import Sequence
from typing import Protocol

from greffe.cli.dispatch import register
from greffe.cli.grammar.errors import UsageError
from greffe.cli.grammar.texts import Order
from greffe.cli.grammar.verb import Effect, Verb
from greffe.domain.basics import names
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.games import GAMES
from greffe.domain.log.entry import Throw
from greffe.domain.table import AnyTable
from greffe.projections import games
from greffe.projections.text.language import _
from greffe.replays.application.scope import Scope
from greffe.replays.errors import GreffeError


class Setting(Protocol):
    @property
    def game(self) -> str: ...

    @property
    def table(self) -> AnyTable: ...


def inner_order(scope: Scope, words: Sequence[str]) -> Order:
    """A command that another one takes, as `amend` does."""
    verb, rest = look_up(scope, words)
    if verb.effect is Effect.RECORDS and not verb.wraps:
        call = verb.parse(rest)
        if call.effect is Effect.RECORDS:
            order: Order = call.run(scope)
            return order
    raise UsageError(_("{verb} is not a command that can go here, such as roll.", verb=verb.name))


def numbered(scope: Scope, words: list[str]) -> tuple[int | None, list[str]]:
    """The number of an entry, if one comes before a command, and that command.

    `3 force` is still a roll for Garde 3.
    """
    if not (words[0].isdecimal() and words[0].isascii() and len(words[0]) <= 12):
        return None, words
    cast = _cast(scope)
    is_verb = any(register.verb_length(game, words[1:]) for game in (None, *GAMES))
    is_command = is_verb or (len(words) > 2 and (words[1] in GAMES or names.fit(words[1], cast)))
    if not is_command and words[1:] and names.fit(words[0], cast):
        return None, words
    if not words[1:]:
        raise UsageError(_("{parameter} is missing.", parameter="COMMAND"))
    return int(words[0]), words[1:]


def supposed_roll(scope: Scope, words: Sequence[str]) -> Throw:
    """The roll that `odds` or `--instead` asks about."""
    command = inner_order(scope, words)
    if not isinstance(command, Throw):
        raise Refusal(Why.NOT_A_ROLL)
    if command.dice is not None:
        raise UsageError(_("No dice are thrown here. Leave out --dice."))
    return command


def look_up(setting: Setting, words: Sequence[str]) -> tuple[Verb, list[str]]:
    if words and (named := words[0].lower()) in GAMES:
        words = words[1:]
        if named != setting.game:
            raise _other_game(setting, named, named)
    own = register.games_with(words)
    if found := register.find(setting.game, words) if own else None:
        return found
    if found := register.find(None, words):
        return found
    if own:
        raise _other_game(setting, words[0], own[0])
    cast = _cast(setting) if words[1:] else []
    if any(names.closeness(words[0], name) for name in cast):
        return look_up(setting, ["roll", *words])
    raise register.unknown_verb(words, cast)


def _cast(setting: Setting) -> list[str]:
    """The names that a line may start with, since `ada m 9` is a roll."""
    try:
        return [character.name for character in setting.table.active]
    except GreffeError as error:
        if error.code != "no_campaign":
            raise
        return []


def _other_game(setting: Setting, word: str, game: str) -> GreffeError:
    message = _(
        "{word} belongs to {other}, and this campaign plays {game}. For its commands, see: help",
        word=word,
        other=games.messages(game).TITLE,
        game=games.messages(setting.game).TITLE,
    )
    return GreffeError("other_game", message)
