"""Which verb a line names, in the game that is being played."""

import re
from collections.abc import Sequence

from greffe.cli.errors import UsageError
from greffe.cli.terminal.dispatch import register
from greffe.cli.terminal.parsing.lexicon import Lexicon, TableSource
from greffe.cli.terminal.parsing.spaced_names import goes_on
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.unquoted import not_a_verb
from greffe.cli.terminal.parsing.verb import Effect, Verb
from greffe.cli.terminal.parsing.words import Quoted, is_quoted
from greffe.domain.basics import names
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.dice.notation import looks_like_dice
from greffe.domain.games import GAMES
from greffe.domain.log.entry import Throw
from greffe.projections.text.language import _
from greffe.projections.wording import games
from greffe.replays.application.scope import Scope
from greffe.replays.errors import GreffeError


def inner_order(scope: Scope, words: Sequence[str]) -> Order:
    """A command that another one takes, as `amend` does."""
    verb, rest = look_up(scope, words)
    if verb.effect is Effect.RECORDS and not verb.wraps:
        call = verb.parse(rest, Lexicon(scope))
        if call.effect is Effect.RECORDS:
            order: Order = call.run(scope)
            return order
    raise UsageError(_("{verb} is not a command that can go here, such as roll.", verb=verb.shown))


def numbered(words: list[str]) -> tuple[int | None, list[str]]:
    """The number of an entry, if one comes before a command, and that command."""
    if not re.fullmatch("[0-9]{1,12}", words[0]):
        return None, words
    if not words[1:]:
        raise UsageError(_("{parameter} is missing.", parameter="COMMAND"))
    return int(words[0]), words[1:]


def supposed_roll(order: Order) -> Throw:
    """The roll that `odds` or `--instead` asks about."""
    if not isinstance(order, Throw):
        raise Refusal(Why.NOT_A_ROLL)
    if order.dice is not None:
        raise UsageError(_("No dice are thrown here. Leave out --dice."))
    return order


def look_up(source: TableSource, words: Sequence[str]) -> tuple[Verb, list[str]]:
    if words and (named := words[0].lower()) in GAMES:
        words = words[1:]
        if named != source.game:
            raise _other_game(source, named, named)
    own = [game for game in GAMES if register.verb_length(game, words)]
    if found := (register.find(source.game, words) if own else None) or register.find(None, words):
        return _roll(source, found[1]) if found[0].name == "roll" else _for_all(*found)
    if own:
        raise _other_game(source, words[0], own[0])
    cast = Lexicon(source).cast()
    if words[1:] and (names.fit(words[0], cast) or names.fold(words[0]) in names.EVERYONE):
        _refuse_name_before_verb(source, words)
        return _signed(source, words) or _roll(source, words)
    if words and looks_like_dice(words[0]):
        return look_up(source, ["dice", *words])
    if dice := _from_a_chat(words):
        return look_up(source, ["dice", *dice])
    if words and (refusal := not_a_verb(words[0])):
        raise refusal
    raise register.unknown_verb(words, cast if words[1:] else ())


def _from_a_chat(words: Sequence[str]) -> Sequence[str]:
    """The dice of `/r 2d6`, `!roll 2d6` or `[[2d6]]`, as chat rollers take them."""
    if words and re.fullmatch(r"(?i)[/!]r(oll)?", words[0]):
        return words[1:]
    if words and words[0].startswith("[["):
        bare = (w if is_quoted(w) else w.removeprefix("[[").removesuffix("]]") for w in words)
        return list(filter(None, bare))
    return ()


def _roll(source: TableSource, words: Sequence[str]) -> tuple[Verb, list[str]]:
    """`roll all m 9` is for everyone, and `roll 2d6` is a free roll unless someone is called so."""
    found = register.find(source.game, ["roll", *words])
    assert found is not None, "every game has a verb called roll"
    if words and not names.fit(words[0], Lexicon(source).cast()) and looks_like_dice(words[0]):
        return look_up(source, ["dice", *words])
    return _for_all(*found)


def _for_all(verb: Verb, words: list[str]) -> tuple[Verb, list[str]]:
    """`all` in place of a name stands for `--all`."""
    is_all = verb.for_all and words and names.fold(words[0]) in names.EVERYONE
    if is_all and not isinstance(words[0], Quoted):
        return verb, ["--all", *words[1:]]
    return verb, words


def _refuse_name_before_verb(source: TableSource, words: Sequence[str]) -> None:
    """`kade attack garde`. The rest of the line is not repeated, as it may be secret."""
    lexicon = Lexicon(source)
    length = 2 if words[2:] and goes_on(words[0], words[1], lexicon.cast()) else 1
    name, rest = " ".join(words[:length]), words[length:]
    place = source.game if register.verb_length(source.game, rest) else None
    if not register.verb_length(place, rest):
        return
    test = _roll(source, words)[0].arguments[1]
    if not names.fit(rest[0], lexicon.things(str(test.metavar), name)):
        raise UsageError(
            _("The command comes before the name. Write: {verb} {name} …", verb=rest[0], name=name)
        )


def _signed(source: TableSource, words: Sequence[str]) -> tuple[Verb, list[str]] | None:
    """`ada +1 Tom weeps`, in a game that gives the signs a meaning."""
    signed = re.fullmatch(r"([-+])([0-9]{1,12})", words[1])
    if signed and (verb := register.signs(source.game).get(signed[1])):
        return register.find(source.game, [verb, words[0], signed[2], *words[2:]])
    return None


def _other_game(source: TableSource, word: str, game: str) -> GreffeError:
    message = _(
        "{word} belongs to {other}, and this campaign plays {game}. For its commands, see: help",
        word=word,
        other=games.messages(game).TITLE,
        game=games.messages(source.game).TITLE,
    )
    return GreffeError("other_game", message)
