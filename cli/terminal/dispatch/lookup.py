"""Which verb a line names, in the game that is being played."""

import re
from collections.abc import Sequence

from greffe.cli.errors import UsageError
from greffe.cli.terminal.dispatch import register
from greffe.cli.terminal.dispatch.lexicon import CampaignLexicon, Setting
from greffe.cli.terminal.parsing.secrecy import is_quoted, not_a_verb
from greffe.cli.terminal.parsing.shorthand import reads_word_by_word
from greffe.cli.terminal.parsing.spaced_names import goes_on
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import Effect, Verb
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
        call = verb.parse(rest, CampaignLexicon(scope))
        if call.effect is Effect.RECORDS:
            order: Order = call.run(scope)
            return order
    raise UsageError(_("{verb} is not a command that can go here, such as roll.", verb=verb.shown))


def numbered(scope: Scope, words: list[str]) -> tuple[int | None, list[str]]:
    """The number of an entry, if one comes before a command, and that command.

    `3 force` is still a roll for Garde 3.
    """
    if not (words[0].isdecimal() and words[0].isascii() and len(words[0]) <= 12):
        return None, words
    cast = CampaignLexicon(scope).cast()
    is_verb = any(register.verb_length(game, words[1:]) for game in (None, *GAMES))
    is_command = is_verb or (len(words) > 2 and (words[1] in GAMES or names.fit(words[1], cast)))
    if not is_command and words[1:] and names.fit(words[0], cast):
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


def look_up(setting: Setting, words: Sequence[str]) -> tuple[Verb, list[str]]:
    if words and (named := words[0].lower()) in GAMES:
        words = words[1:]
        if named != setting.game:
            raise _other_game(setting, named, named)
    if _was_a_roll(setting, words):
        return _roll(setting, words)
    own = register.games_with(words)
    if found := (register.find(setting.game, words) if own else None) or register.find(None, words):
        return _roll(setting, found[1]) if found[0].name == "roll" else _for_all(setting, *found)
    if own:
        raise _other_game(setting, words[0], own[0])
    cast = CampaignLexicon(setting).cast()
    if words[1:] and (names.fit(words[0], cast) or names.fold(words[0]) in names.EVERYONE):
        _refuse_name_before_verb(setting, words)
        return _signed(setting, words) or _roll(setting, words)
    if words and looks_like_dice(words[0]):
        return look_up(setting, ["dice", *words])
    if dice := _from_a_chat(words):
        return look_up(setting, ["dice", *dice])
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


def _roll(setting: Setting, words: Sequence[str]) -> tuple[Verb, list[str]]:
    """`roll all m 9` and `roll 2d6`, unless someone is called so."""
    found = register.find(setting.game, ["roll", *words])
    assert found is not None, "every game has a verb called roll"
    if not words or names.fit(words[0], CampaignLexicon(setting).cast()):
        return found
    if looks_like_dice(words[0]):
        return look_up(setting, ["dice", *words])
    return _for_all(setting, *found)


def _for_all(setting: Setting, verb: Verb, words: list[str]) -> tuple[Verb, list[str]]:
    """`all` in place of a name stands for `--all`, unless someone is called so."""
    is_all = verb.for_all and words and names.fold(words[0]) in names.EVERYONE
    if is_all and not names.fit(words[0], CampaignLexicon(setting).cast()):
        return verb, ["--all", *words[1:]]
    return verb, words


def _refuse_name_before_verb(setting: Setting, words: Sequence[str]) -> None:
    """`kade attack garde`. The rest of the line is not repeated, as it may be secret."""
    lexicon = CampaignLexicon(setting)
    length = 2 if words[2:] and goes_on(words[0], words[1], lexicon, eager=True) else 1
    name, rest = " ".join(words[:length]), words[length:]
    place = setting.game if register.verb_length(setting.game, rest) else None
    if not register.verb_length(place, rest):
        return
    test = _roll(setting, words)[0].arguments[1]
    if not lexicon.knows(str(test.metavar), rest[0], name):
        raise UsageError(
            _("The command comes before the name. Write: {verb} {name} …", verb=rest[0], name=name)
        )


def _signed(setting: Setting, words: Sequence[str]) -> tuple[Verb, list[str]] | None:
    """`ada +1 Tom weeps`, in a game that gives the signs a meaning."""
    signed = re.fullmatch(r"([-+])([0-9]{1,12})", words[1])
    if signed and (verb := register.signs(setting.game).get(signed[1])):
        return register.find(setting.game, [verb, words[0], signed[2], *words[2:]])
    return None


def _was_a_roll(setting: Setting, words: Sequence[str]) -> bool:
    """`cut m 9` rolled for someone called Cut before `cut` was a verb, and so it still does."""
    if not words[1:] or not register.is_recent(words):
        return False
    lexicon = CampaignLexicon(setting)
    if len(names.best(words[0], ((name, name) for name in lexicon.cast()))) != 1:
        return False
    return reads_word_by_word(*_roll(setting, words), lexicon)


def _other_game(setting: Setting, word: str, game: str) -> GreffeError:
    message = _(
        "{word} belongs to {other}, and this campaign plays {game}. For its commands, see: help",
        word=word,
        other=games.messages(game).TITLE,
        game=games.messages(setting.game).TITLE,
    )
    return GreffeError("other_game", message)
