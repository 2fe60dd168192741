"""The frame of play: sessions, scenes, chapters, scenarios, words and house rules."""

import re
from contextlib import suppress
from datetime import date
from typing import Annotated

from greffe.cli.errors import UsageError
from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.parsing.parameters import (
    By,
    Text,
    Who,
    argument,
    flag,
    option,
    spelled,
    whole_number,
)
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.domain.basics import limits, names
from greffe.domain.basics.notices import Noun
from greffe.domain.campaign import cuts, scenes
from greffe.domain.campaign.house_rules import ChangeRule
from greffe.domain.campaign.sessions import EndSession, GiveWord
from greffe.domain.games import game_named
from greffe.domain.table import AnyTable, RuleValue
from greffe.projections.text.language import N_, _
from greffe.projections.text.vocabulary import meant
from greffe.replays.actions.seals import OpenSession
from greffe.replays.application.scope import Scope
from greffe.replays.errors import GreffeError

verbs = Verbs()

Title = Annotated[str, argument("TITLE")]
Several = Annotated[list[str], argument("WHO")]

# What `status` calls the untitled scene with which a session opens.
_OPENING = ("opening", "ouverture")
_SHORTEST_PREFIX = 3
_YES_OR_NO = dict.fromkeys(("yes", "oui", "true", "on"), True) | dict.fromkeys(
    ("no", "non", "false", "off"), False
)


@verbs.recording(
    "session start",
    N_("Open a session, and print its dice anchor."),
    N_('session start "The orphanage" --absent mei'),
)
def start_session(
    scope: Scope,
    title: Title = "",
    absent: Annotated[
        list[str] | None, option("--absent", "WHO", N_("A character whose player is away."))
    ] = None,
    resume: Annotated[bool, flag("--resume", N_("Go on with the last scene as it stood."))] = False,
    day: Annotated[
        str | None,
        option("--date", "DAY", N_("The day of play, as 2026-01-31. Today if left out.")),
    ] = None,
    seed: Annotated[
        str | None, option("--seed", "TEXT", N_("Make the dice repeatable. Every audit says so."))
    ] = None,
) -> Order:
    return OpenSession(title, scope.group(absent), resume, None if day is None else _iso(day), seed)


@verbs.recording(
    "session end",
    N_("Close the session, and print the fingerprint for players to keep."),
    "session end",
)
def end_session(scope: Scope) -> Order:
    return EndSession()


@verbs.recording("scene", N_("Start a scene."), N_('scene "The parlour" --with ada --with theo'))
def scene(
    scope: Scope,
    title: Title,
    cast: Annotated[
        list[str] | None,
        option("--with", "WHO", N_("Who is in it. Every player character, unless some are named.")),
    ] = None,
) -> Order:
    return scenes.StartScene(title, scope.group(cast, scope.table.present))


@verbs.recording(
    "cut",
    N_("Open a scene beside this one, or return to an open one. Nothing ends."),
    N_('cut "The cellar" --with mei'),
)
def cut(
    scope: Scope,
    title: Annotated[str, argument("TITLE", N_("The session's opening scene if left out."))] = "",
    cast: Annotated[
        list[str] | None,
        option(
            "--with", "WHO", N_("Who goes there. To a new scene, everyone unless some are named.")
        ),
    ] = None,
) -> Order:
    table = scope.table
    table.require_session()
    if not cuts.titled(table, title):
        title = _scene_meant(table, title, in_full=bool(cast))
    return cuts.Cut(title, scope.group(cast, table.present))


def _scene_meant(table: AnyTable, typed: str, *, in_full: bool) -> str:
    """The title of the open scene that some of its words stand for, or else that of a new one."""
    if names.fold(typed) in _OPENING and cuts.titled(table, ""):
        return ""
    titles = [scene.title for scene in table.scenes if scene.title]
    if not typed:
        message = _(
            "Give the title of a new scene, or of an open one: {titles}.", titles=", ".join(titles)
        )
        raise UsageError(message)
    if in_full:
        return typed
    limits.check_name(typed)
    words = names.fold(typed).split()
    fitting = [title for title, _same in names.best(typed, zip(titles, titles, strict=True))] or [
        title for title in titles if all(names.closeness(word, title) for word in words)
    ]
    # `Cellar 2` and `Room B` are not short for `Cellar 21` and `Room by the stairs`.
    if len(words[-1]) < _SHORTEST_PREFIX:
        fitting = [t for t in fitting if names.closeness(words[-1], t) >= names.WHOLE_WORDS]
    if len(fitting) > 1:
        message = _(
            "Several open scenes fit: {titles}. Type more of the title, or add {option} to open"
            " a new one.",
            titles=", ".join(fitting),
            option="--with",
        )
        raise GreffeError("ambiguous_name", message)
    return fitting[0] if fitting else typed


@verbs.recording("enter", N_("Bring characters into the scene."), "enter mei theo")
def enter(scope: Scope, who: Several) -> Order:
    elsewhere = [one for one in scope.table.present if one not in scope.party]
    first, *others = scope.group(who, elsewhere or scope.party)
    return scenes.Enter(first, tuple(others))


@verbs.recording("leave", N_("Take characters out of their scene."), "leave mei theo")
def leave(scope: Scope, who: Several) -> Order:
    first, *others = scope.group(who, scope.party)
    return scenes.Leave(first, tuple(others))


@verbs.recording(
    "absent",
    N_("Take a player character out of the session, until they enter or roll."),
    "absent mei",
)
def absent(scope: Scope, who: Who) -> Order:
    return scenes.Excuse(scope.who(who))


@verbs.recording("chapter end", N_("End a chapter."), N_('chapter end "The fog lifts"'))
def end_chapter(scope: Scope, title: Title = "") -> Order:
    return scenes.EndChapter(title)


@verbs.recording(
    "scenario", N_("Start a scenario, which may span sessions."), N_('scenario "The ledger"')
)
def scenario(scope: Scope, title: Title) -> Order:
    return scenes.StartScenario(title)


@verbs.recording(
    "word", N_("Mix a player's word into every later draw of the session."), N_("word fog --by Mei")
)
def word(scope: Scope, text: Text, by: By = "") -> Order:
    return GiveWord(text, by)


def show_rules(context: Context, name: str | None) -> Reply:
    from greffe.projections.reports.status import house_rule_lines, house_rules

    table = context.view().table
    rule = None if name is None else _rule(table, name)
    return Reply({"rules": house_rules(table)}, house_rule_lines(table, rule))


@verbs.recording(
    "rules",
    N_("Show the house rules, or change one from now on."),
    "rules partial-raises yes",
    bare=show_rules,
)
def rules(
    scope: Scope,
    name: Annotated[str | None, argument("RULE")] = None,
    value: Annotated[str | None, argument("VALUE", N_("yes, no, a number or a word."))] = None,
) -> Order:
    words = (
        c for rule in game_named(scope.game).house_rules for c in rule.choices if isinstance(c, str)
    )
    return ChangeRule(
        _rule(scope.table, name or ""), meant(value or "", words) or _rule_value(value or "")
    )


def _rule(table: AnyTable, typed: str) -> str:
    known = {rule.name: rule.name for rule in game_named(table.game).house_rules}
    return names.match(typed, spelled(typed, known), Noun.RULE)


def _rule_value(typed: str) -> RuleValue:
    number = whole_number(typed)
    return _YES_OR_NO.get(typed.lower(), typed.lower()) if number is None else number


def _iso(typed: str) -> str:
    """An ISO date, or one with its year last if day and month cannot be mistaken for each other."""
    readings = []
    if found := re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", typed):
        readings = [found.group(1, 2, 3)]
    elif found := re.fullmatch(r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4})", typed):
        readings = [found.group(3, 2, 1), found.group(3, 1, 2)]
    days = set()
    for reading in readings:
        with suppress(ValueError):
            days.add(date(*map(int, reading)).isoformat())
    if len(days) > 1:
        raise UsageError(
            _(
                "This date could be {one} or {other}. Write it as one of them.",
                one=min(days),
                other=max(days),
            )
        )
    if not days:
        raise UsageError(_("--date takes a day of the calendar, written like 2026-01-31."))
    return days.pop()
