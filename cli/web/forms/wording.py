"""What a form calls each action and each of its fields. Each game adds its own."""

from collections.abc import Collection, Mapping
from typing import Protocol

from greffe.cli.web.forms.field_specs import FieldSpec, Stage
from greffe.cli.web.forms.model import Choice, Control, cast, named
from greffe.domain.games import part_of
from greffe.projections.text.language import N_, _, as_typed

# By a field's name, or by `kind:name` for one action alone. None is for a field with no control.
FieldSpecs = Mapping[str, FieldSpec | None]


class GameWording(Protocol):
    """`THROWS` have odds to preview. `LEFT_TO_ANSWER` are the fields that a call does not fix."""

    TITLES: Mapping[str, str]
    FIELDS: FieldSpecs
    THROWS: Collection[str]
    LEFT_TO_ANSWER: Collection[str]


_TITLES = {
    "session.start": N_("Start the session"),
    "session.end": N_("End the session"),
    "scene": N_("New scene"),
    "cut": N_("Split the party"),
    "enter": N_("Bring into the scene"),
    "leave": N_("Take out of the scene"),
    "absent": N_("Absent from now on"),
    "chapter.end": N_("End the chapter"),
    "scenario": N_("New scenario"),
    "word": N_("Mix a word into the dice"),
    "rules": N_("Change a house rule"),
    "note": N_("Write a note"),
    "note.secret": N_("Secret note"),
    "note.send": N_("Send a prepared whisper"),
    "note.reword": N_("Reword a secret note"),
    "note.retract": N_("Retract a secret note"),
    "note.reveal": N_("Reveal a secret note"),
    "note.move": N_("Move to another scene"),
    "adversaries.move": N_("Put adversaries in a scene"),
    "reword": N_("Reword"),
    "retract": N_("Retract"),
    "dice": N_("Other dice"),
    "dice.secret": N_("Secret roll"),
    "call": N_("Call for it"),
    "decline": N_("Withdraw a call"),
    "introduce": N_("Introduce"),
    "mark": N_("Add a mark"),
    "unmark": N_("Remove a mark"),
    "counter": N_("Move a counter"),
    "reveal": N_("Reveal"),
    "undo": N_("Undo"),
    "amend": N_("Amend"),
    "strike": N_("Take back for good"),
    "dispute": N_("Record a dispute"),
    "verdict": N_("Give the verdict"),
    "unseat": N_("Unseat"),
    "add": N_("New character"),
    "edit": N_("Change the sheet"),
}

PURPOSES = {
    "session.start": N_("To pick up the last scene as it was left, press Resume."),
    "session.end": N_("The recap is then ready, under Afterwards."),
    "introduce": N_(
        "The players get what is shown below. Each number is sealed until the dice use it."
    ),
    "note": N_("Everyone sees it."),
    "note.secret": N_("It stays behind the screen, unless it is whispered to someone."),
}


def others(stage: Stage) -> tuple[Choice, ...]:
    return cast(stage.others)


def players(stage: Stage) -> tuple[Choice, ...]:
    return cast(stage.table.players)


def either(yes: str, no: str) -> tuple[Choice, ...]:
    return Choice("true", yes), Choice("false", no)


_FIELDS: FieldSpecs = {
    "call": None,
    "revealed": None,
    "earlier": None,
    "who": FieldSpec(N_("Who"), lambda stage: cast(stage.table.active), control=Control.MENU),
    "also": FieldSpec(N_("With"), others),
    "cast": FieldSpec(N_("With"), others),
    "group": FieldSpec(N_("Who"), others),
    "absent": FieldSpec(N_("Absent"), players),
    "title": FieldSpec(N_("Title")),
    "resume": FieldSpec(N_("Resume")),
    "date": FieldSpec(N_("Date"), seldom=True, control=Control.DATE),
    "seed": FieldSpec(N_("Seed"), seldom=True),
    "word": FieldSpec(N_("Text")),
    "by": FieldSpec(N_("By")),
    "text": FieldSpec(N_("Text"), control=Control.PROSE),
    "speaker": FieldSpec(N_("Said by"), others),
    "to": FieldSpec(N_("Whisper to"), players),
    "scene": FieldSpec(N_("Scene"), lambda stage: named(stage.scenes), control=Control.MENU),
    **dict.fromkeys(("picture", "portrait", "genre", "markdown", "before")),
    "adversaries.move:group": FieldSpec(N_("Adversary"), lambda stage: cast(stage.hidden)),
    "session": FieldSpec(N_("Session"), seldom=True),
    "after": None,
    "summary": FieldSpec(N_("Sum the session up"), seldom=True),
    "note.secret:about": FieldSpec(
        N_("About whom"), lambda stage: cast([*stage.others, *stage.hidden])
    ),
    "entry": FieldSpec(N_("Entry"), required=True),  # "The last" may be another once it is sent.
    "number": FieldSpec(N_("Number of the note")),
    "upheld": FieldSpec(N_("The entry is"), lambda stage: either(_("Upheld"), _("Overturned"))),
    "why": FieldSpec(N_("Why"), required=False),
    "fixes": None,
    "expression": FieldSpec(N_("Dice"), hint="2d6+1"),
    "dd": FieldSpec(N_("Difficulty")),
    "dice": FieldSpec(N_("Physical dice"), seldom=True, hint="3,4"),
    "label": FieldSpec(N_("What for?")),
    "shown": FieldSpec(N_("Show me the result")),
    "name": FieldSpec(N_("Name")),
    "about": FieldSpec(N_("Description")),
    "open": FieldSpec(N_("Show players the whole sheet")),
    "introduce:group": FieldSpec(N_("Adversary"), lambda stage: cast(stage.hidden)),
    "alias": FieldSpec(N_("Under the name")),
    "mark": FieldSpec(N_("Mark")),
    "unmark:mark": FieldSpec(N_("Mark"), lambda stage: named(stage.character.marks)),
    "mark:count": FieldSpec(N_("Lasts")),
    "unit": FieldSpec(N_("Counted in"), lambda stage: _units()),
    "amount": FieldSpec(N_("Amount to add")),
    "sets": FieldSpec(N_("Set it to this amount instead")),
}


def of_game(game: str) -> GameWording:
    wording: GameWording = part_of(game, "greffe.cli.web.{game}.wording")
    return wording


def title(game: str, kind: str) -> str:
    return _({**_TITLES, **of_game(game).TITLES}.get(kind, kind))


def field_spec(game: str, kind: str, name: str) -> FieldSpec | None:
    """A field that has no wording still gets its control, under its own name."""
    known = {**_FIELDS, **of_game(game).FIELDS}
    return known.get(
        f"{kind}:{name}", known.get(name, FieldSpec(name.replace("_", " ").capitalize()))
    )


def value(word: str) -> str:
    return as_typed(word).capitalize()


def _units() -> tuple[Choice, ...]:
    return Choice("rounds", _("Rounds")), Choice("scenes", _("Scenes"))
