"""A character as a card, as lines and as JSON, and what an entry changed in them."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from greffe.domain.character import AnyCharacter, CharacterId, Duration, Side, Unit
from greffe.domain.table import AnyTable
from greffe.projections.moments import Moment
from greffe.projections.text.language import _, labelled, plural
from greffe.projections.text.lines import Line, Tone, dotted, indented
from greffe.projections.wording import games
from greffe.projections.wording.cards import Card

# Between the items of a list, but not within an item's brackets.
_BETWEEN_ITEMS = re.compile(r", (?![^(]*\))")


def card_of(table: AnyTable, character: AnyCharacter) -> Card:
    card = games.sheets(table.game).card(table, character)
    player = character.sheet.player and _("played by {player}", player=character.sheet.player)
    counters = [(f"counter {name}", f"{name} {n}") for name, n in character.counters.items()]
    topics = (*_marks(character), *counters)
    facts = ((_("About"), character.sheet.about), *card.facts)
    sealed = character.is_sealed and _("sealed sheet")
    ally = character.side is Side.ALLY and _("ally")
    return replace(
        card,
        role=dotted(card.role, ally, sealed, player, character.retired and _("retired")),
        states=(*card.states, *(state for _topic, state in topics)),
        topics=(*card.topics, *topics),
        facts=tuple((label, text) for label, text in facts if text),
        portrait=character.sheet.portrait,
    )


def changed_characters(before: AnyTable, after: AnyTable) -> list[AnyCharacter]:
    """Those who are new or may have changed. A fold keeps the very same object for the others."""
    old, new = before.characters, after.characters
    return [] if old is new else [c for who, c in new.items() if c is not old.get(who)]


def stale_cards(before: AnyTable, after: AnyTable) -> set[CharacterId]:
    """Those whose cards must be drawn again to go from one table to the other."""
    affected = games.sheets(after.game).affected(before, after)
    return {*affected, *(character.id for character in changed_characters(before, after))}


def sheet_keys(table: AnyTable, character: AnyCharacter) -> dict[str, object]:
    return {
        "id": character.id,
        "name": character.name,
        "player": character.sheet.player,
        "npc": character.sheet.npc,
        "side": character.side,
        "retired": character.retired,
        "in_scene": character.id in table.scene.cast,
        "about": character.sheet.about,
        "portrait": character.sheet.portrait or None,
        "sealed": character.is_sealed,
        "marks": character.marks,
        "marks_left": {c.mark: {c.left.unit: c.left.count} for c in character.countdowns.values()},
        "counters": character.counters,
        **games.sheets(table.game).keys(table, character),
    }


def sheet_lines(card: Card) -> Iterator[Line]:
    yield Line(dotted(card.name, card.role), Tone.ALARM if card.alarm else Tone.HEADING)
    standing = labelled(card.caption, card.standing) if card.caption else card.standing
    details = [standing, *(labelled(label, text) for label, text in card.facts)]
    yield from indented(Line(text) for text in details if text)


def sheet_change(moment: Moment, who: CharacterId) -> list[Line]:
    """What an entry wrote on a sheet."""
    new = card_of(moment.after, moment.after.characters[who])
    if who not in moment.before.characters:
        return _presented(_("{name} joins the campaign", name=new.name), new, who)
    changes = [labelled(label, _became(old, now)) for label, old, now in _rewritten(moment, who)]
    heading = _("{name}: the sheet changes.", name=new.name)
    return [Line(heading, who=who), *(Line(text, Tone.QUIET, who=who) for text in changes)]


def edits(moment: Moment, who: CharacterId) -> Iterator[str]:
    """An edit in short: of a list, only the items that differ, and of prose, the new words."""
    for label, old, now in _rewritten(moment, who):
        if label == _("About"):
            yield labelled(label, now or "—")
            continue
        was, new = _BETWEEN_ITEMS.split(old), _BETWEEN_ITEMS.split(now)
        gone = ", ".join(item for item in was if item not in new)
        come = ", ".join(item for item in new if item not in was)
        if gone or come:
            yield labelled(label, _became(gone, come) if gone else f"+ {come}")


def _rewritten(moment: Moment, who: CharacterId) -> Iterator[tuple[str, str, str]]:
    """Each part of a sheet that differs, with its old words and its new."""
    old, now = (_written(card_of(at, at.characters[who])) for at in (moment.before, moment.after))
    for label in old | now:
        if old.get(label) != now.get(label):
            yield label, old.get(label, ""), now.get(label, "")


def _became(old: str, now: str) -> str:
    return f"{old or '—'} → {now or '—'}"


def sheet_opened(moment: Moment, who: CharacterId) -> list[Line]:
    card = card_of(moment.after, moment.after.characters[who])
    return _presented(_("{name}: the whole sheet is shown", name=card.name), card, who)


def _presented(heading: str, card: Card, who: CharacterId) -> list[Line]:
    facts = dotted(*(labelled(label, text) for label, text in card.facts))
    first = Line(dotted(heading, card.role), who=who)
    return [first, Line(facts, Tone.QUIET, who=who)] if facts else [first]


def changed_standings(moment: Moment) -> Iterator[Line]:
    """Where each character now stands, if an entry changed that."""
    stale = stale_cards(moment.before, moment.after)
    for character in moment.after.active:
        if character.id in stale and (earlier := moment.before.characters.get(character.id)):
            now = card_of(moment.after, character).standing
            if now and now != card_of(moment.before, earlier).standing:
                yield Line(dotted(character.name, now), who=character.id)


def lasting(mark: str, duration: Duration | None) -> str:
    """A mark, with the time that it has to run."""
    if duration is None:
        return mark
    if duration.unit is Unit.ROUNDS:
        left = plural("{n} round", "{n} rounds", duration.count)
    else:
        left = plural("{n} scene", "{n} scenes", duration.count)
    return f"{mark} ({left})"


def _marks(character: AnyCharacter) -> Iterator[tuple[str, str]]:
    left = {countdown.mark: countdown.left for countdown in character.countdowns.values()}
    return ((f"mark {mark}", lasting(mark, left.get(mark))) for mark in character.marks)


def _written(card: Card) -> dict[str, str]:
    return {_("Name"): card.name, _("Role"): card.role, **dict(card.facts)}
