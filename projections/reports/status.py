"""The table at a glance, and its house rules."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.character import AnyCharacter
from greffe.domain.games import game_named
from greffe.domain.table import AnyTable, Scene
from greffe.projections.reports.calls import CallView
from greffe.projections.reports.notebook import note_line
from greffe.projections.sessions.notes import NoteView
from greffe.projections.text.language import _, as_typed, labelled, listing, plural
from greffe.projections.text.lines import Line, Tone, dotted, section
from greffe.projections.wording import games
from greffe.projections.wording.entries import scene_title, session_heading
from greffe.projections.wording.refusals import phrase
from greffe.projections.wording.sheets import card_of, sheet_keys

_NAME_COLUMN = 24


def on_stage(table: AnyTable) -> list[AnyCharacter]:
    """Every player character, then the adversaries in any open scene."""
    cast = (table.characters[who] for scene in table.scenes for who in scene.cast)
    return table.players + [character for character in cast if not character.is_player]


def whereabouts(table: AnyTable) -> str:
    if not table.session:
        return _("No session yet")
    session = session_heading(table.session, table.session_title)
    if not table.in_session:
        return dotted(session, _("closed"))
    return dotted(session, table.scene.title and labelled(_("Scene"), table.scene.title))


def roster(table: AnyTable) -> Iterator[Line]:
    """One line for each character on stage, in the order of play if there is one."""
    turns = games.sheets(table.game).turns(table)
    characters = [table.characters[who] for who in turns]
    characters += [character for character in on_stage(table) if character.id not in turns]
    width = min(max((len(character.name) for character in characters), default=0), _NAME_COLUMN)
    blank = " " * max(map(len, turns.values()), default=0)
    for character in characters:
        card = card_of(table, character)
        away = table.in_session and character.id not in table.scene.cast
        place = away and _place_of(table, character)
        text = f"{card.name:<{width}}  {dotted(card.standing or card.role, place)}"
        tone = Tone.ALARM if card.alarm else Tone.QUIET if away else Tone.PLAIN
        yield Line(text, tone, margin=turns.get(character.id, blank) if turns else None)


def _place_of(table: AnyTable, character: AnyCharacter) -> str:
    if scene := table.scene_of(character.id):
        return scene_title(scene)
    return _("elsewhere") if character.id in table.present else _("absent")


def _scene_in_brief(table: AnyTable, scene: Scene) -> str:
    cast = ", ".join(table.characters[who].name for who in scene.cast)
    text = labelled(scene_title(scene), cast or "—")
    return f"▶ {text}" if scene is table.scene else text


def headline(table: AnyTable) -> Line:
    return Line(dotted(table.name, games.messages(table.game).TITLE, table.scenario), Tone.HEADING)


def glance(table: AnyTable) -> Iterator[Line]:
    """What the prompt keeps in view."""
    situation = games.sheets(table.game).situation(table)[0]
    yield Line(dotted(whereabouts(table), *situation[:1]), Tone.HEADING)
    if table.in_session and table.beside:  # The party is split.
        yield Line("  │  ".join(_scene_in_brief(table, scene) for scene in table.scenes))
    yield from roster(table)


def status_keys(table: AnyTable) -> dict[str, object]:
    return {
        "campaign": table.name,
        "game": table.game,
        "session": table.session,
        "in_session": table.in_session,
        "scenario": table.scenario,
        "scene": table.scene.title,
        "scenes": [
            {"title": scene.title, "cast": scene.cast, "current": scene is table.scene}
            for scene in table.scenes
            if table.session
        ],
        "sheets": [sheet_keys(table, character) for character in on_stage(table)],
        **games.sheets(table.game).situation(table)[1],
    }


def house_rules(table: AnyTable) -> dict[str, object]:
    return {rule.name: rule.on(table) for rule in game_named(table.game).house_rules}


def house_rule_lines(table: AnyTable, only: str | None = None) -> Iterator[Line]:
    for rule in game_named(table.game).house_rules:
        if only in (None, rule.name):
            value = rule.on(table)
            changed = value != rule.default and _(
                "default {value}", value=as_typed(phrase(rule.default))
            )
            yield Line(
                dotted(labelled(as_typed(rule.name), as_typed(phrase(value))), changed),
                Tone.HEADING,
            )
            yield Line(_(games.messages(table.game).HOUSE_RULES[rule.name]), margin="")


class Status(Struct, frozen=True):
    """`waiting` names the adversaries not yet introduced, and is None for all but the GM.

    `prepared` holds the notes written for the scene that is on.
    """

    table: AnyTable
    entries: int
    fingerprint: str
    waiting: list[str] | None = None
    prepared: list[NoteView] = []
    calls: list[CallView] = []

    def keys(self) -> dict[str, object]:
        keys = status_keys(self.table) | {"entries": self.entries, "fingerprint": self.fingerprint}
        keys["calls"] = self.calls
        if self.waiting is not None:
            keys |= {"advice": self._advice(), "hidden_adversaries": self.waiting}
        return keys

    def lines(self) -> Iterator[Line]:
        table = self.table
        yield headline(table)
        yield from glance(table)
        if not table.active:
            yield Line(_("No character yet. To add one, see: add --help"))
        if away := len(table.active) - len(on_stage(table)):
            text = plural("{n} adversary is off stage.", "{n} adversaries are off stage.", away)
            yield Line(text, Tone.QUIET)
        yield from games.sheets(table.game).situation(table)[0][1:]
        called = (replace(call.line, margin=str(call.entry)) for call in self.calls)
        yield from section(_("Rolls called for"), called)
        count = plural("{n} entry", "{n} entries", self.entries)
        yield from (Line(), Line(dotted(count, self.fingerprint), Tone.QUIET))
        if self.waiting is not None:
            advice = self._advice() or [_("Nothing is pending.")]
            yield from section(_("Behind the screen"), (Line(text, Tone.SECRET) for text in advice))

    def _advice(self) -> list[str]:
        advice = [dotted(note.id, note_line(replace(note, scene=""))) for note in self.prepared]
        advice += games.sheets(self.table.game).advice(self.table)
        if self.waiting:
            advice.append(labelled(_("Not introduced yet"), listing(self.waiting)))
        return advice
