"""A refusal as a page gets it: its cause, the field at fault, and actions that would work."""

import re
import shutil
from contextlib import suppress

import msgspec
import pytest
from msgspec import inspect

from greffe.domain.games import GAMES
from greffe.projections.text.language import _, speaking
from greffe.projections.wording import games, refusals
from greffe.replays.actions.register import actions_of, read_action
from greffe.replays.application.roles import GM, Seat
from greffe.replays.application.service import Application
from greffe.replays.errors import GreffeError, refusals_worded

NUMBERS, TEXTS = (-(10**7), 10**10), ("nobody", "x" * 20_001)
# With these, an action gets past its first checks.
FAIR = {
    "hyde": {"who": "ada", "sheet": {"name": "Ed", "mental": 2, "physique": 2, "social": 2}},
    "dystopie": {"who": "c2", "target": "c4", "characteristic": "Agilité", "sheet": {"name": "Ed"}},
}
ROLL = {"type": "hyde.roll", "who": "ada", "trait": "mental"}
SCENE = {"type": "scene", "title": "Cave"}
NOTE = {"type": "note.secret", "text": "x"}
UNDO = {"type": "undo"}


def amend(action, entry=None):
    return {"type": "amend", "action": action, "entry": entry}


def send(gm, sent, actor=GM, path=None):
    with refusals_worded(), Application(path or gm.path, gm.world) as application:
        return application.record(actor, read_action(application.game, sent))


def refusal(gm, sent, actor=GM):
    with pytest.raises(GreffeError) as caught:
        send(gm, sent, actor)
    return caught.value


def fair(kind, game, name=""):
    if name in (known := FAIR[game] | {"expression": "2d6"}):
        return known[name]
    match kind:
        case inspect.StructType(fields=fields, tag=tag):
            required = {f.name: fair(f.type, game, f.name) for f in fields if f.required}
            return required | ({"type": tag} if tag else {})
        case inspect.LiteralType(values=values):
            return values[0]
        case inspect.EnumType(cls=members):
            return next(iter(members)).value
        case inspect.UnionType(types=types):
            return fair(types[0], game)
    plain = {inspect.StrType: "x", inspect.IntType: 2, inspect.BoolType: True}
    return plain.get(type(kind), [])


def spoilt(kind, value, game):
    """Each way to spoil one field of a value, with that field's path."""
    match kind:
        case inspect.StructType(fields=fields):
            value = value or fair(kind, game)
            for field in fields:
                for path, bad in spoilt(field.type, value.get(field.name), game):
                    yield (field.name, *path), value | {field.name: bad}
        case inspect.UnionType(types=types):
            yield from spoilt(types[0], value, game)
        case inspect.VarTupleType(item_type=item):
            yield from (((), [bad]) for _path, bad in spoilt(item, None, game))
        case inspect.DictType(key_type=inspect.StrType(), value_type=item):
            yield from (((), {"x": bad}) for _path, bad in spoilt(item, None, game))
        case inspect.IntType() | inspect.StrType():
            yield from (((), bad) for bad in (NUMBERS if type(kind) is inspect.IntType else TEXTS))


@pytest.mark.parametrize("game", GAMES)
def test_a_bad_value_is_blamed_on_its_own_field(request, game):
    gm, wrong, blamed = request.getfixturevalue(game), set(), set()

    class Tried(Exception):
        pass

    def error_of(sent):
        with suppress(Tried):
            try:
                with refusals_worded(), application.writing():
                    application.record(GM, read_action(game, sent))
                    raise Tried
            except GreffeError as error:
                return error

    with Application(gm.path, gm.world) as application:
        for tag, shape in actions_of(game).items():
            if tag in ("amend", "several"):
                continue
            kind = inspect.type_info(shape)
            anyway = error_of(sent := fair(kind, game))
            cases = list(spoilt(kind, sent, game))
            paths = {".".join(path).removeprefix("test.") for path, _bad in cases}
            for path, bad in cases:
                field, error = ".".join(path).removeprefix("test."), error_of(bad)
                if error and error.field:
                    assert any(f"{one}.".startswith(f"{error.field}.") for one in paths), tag
                if error and not (anyway and anyway.code == error.code):
                    blamed.add(error.field)
                    # A fair action that is refused too has another fault, which may come first.
                    is_its_own = f"{field}.".startswith(f"{error.field}.")
                    if not (is_its_own or (anyway and error.field)):
                        wrong.add((tag, field, error.field, error.code))
    assert not wrong
    assert {"who", "dice", "sheet.name", "lasts.count", "expression"} <= blamed


@pytest.mark.parametrize(
    "wrapped",
    [
        amend(ROLL | {"dd": 0}),
        {"type": "call", "test": ROLL | {"dd": 0}},
        {"type": "several", "actions": [SCENE, ROLL | {"dd": 0}]},
    ],
)
def test_the_field_is_that_of_the_inner_action(hyde, wrapped):
    assert refusal(hyde.play("roll ada mental"), wrapped).field == "dd"


@pytest.mark.parametrize(
    ("game", "script", "sent", "kinds"),
    [
        ("hyde", "session end", SCENE, "session.start"),
        ("hyde", "", {"type": "session.start"}, "session.end"),
        ("hyde", "absent ada", {"type": "absent", "who": "ada"}, "enter"),
        ("hyde", "", {"type": "verdict", "entry": 2, "upheld": True, "text": "x"}, "dispute"),
        ("hyde", "", {"type": "hyde.hide", "who": "ada", "text": "x"}, "note.secret"),
        (
            "hyde",
            "up ada 6 --why x",
            {"type": "hyde.resist", "who": "ada", "text": "x"},
            "hyde.revert",
        ),
        ("hyde", "note x --to ada --scene Cave", {"type": "note.reveal", "number": 1}, "note.send"),
        ("hyde", "scene x\n unseat ada", UNDO, "undo"),
        ("hyde", "note x --secret\n unseat ada", UNDO, "undo"),
        ("hyde", "roll ada mental\n scene x", amend(ROLL), "amend"),
        ("hyde", "roll ada mental", amend(SCENE), "several"),
        ("hyde", "roll ada mental", amend(NOTE), "several"),
        ("hyde", "note x --secret", amend(SCENE), "several"),
        ("hyde", "scene x\n note x --secret", amend(SCENE), "amend"),
        ("hyde", "scene x\n amend scene y", amend(SCENE, 3), "amend"),
        ("hyde", "scene x", {"type": "strike", "entry": 3}, "several"),
        ("hyde", "note x\n session end", UNDO | {"entry": 3}, "strike"),
        ("hyde", "scene x\n session end", UNDO | {"entry": 3}, "reword"),
        ("hyde", "word w", UNDO | {"entry": 3}, "note"),
        ("hyde", "roll ada mental --dice 3,4\n joker ada", UNDO | {"entry": 3}, "several"),
        ("hyde", "up ada --why x\n dice d6 --secret\n reveal 4", UNDO | {"entry": 3}, "hyde.down"),
        ("dystopie", "wound kade 5\n wound kade 3", UNDO | {"entry": 7}, "dystopie.heal"),
        ("dystopie", "", {"type": "dystopie.next"}, "dystopie.fight"),
        (
            "dystopie",
            "fight nyx",
            {"type": "dystopie.surge", "who": "c2", "points": {}},
            "dystopie.fight",
        ),
    ],
)
def test_a_remedy_is_recorded_once_its_blank_is_filled(request, game, script, sent, kinds):
    gm = request.getfixturevalue(game).play(script)
    assert taken(gm, refusal(gm, sent)) == [kinds]


def taken(gm, error):
    """The kinds of the remedies, each of which is recorded in a copy of the campaign."""
    remedies = [msgspec.json.decode(msgspec.json.encode(remedy)) for remedy in error.remedies]
    for place, remedy in enumerate(remedies):
        filled = remedy | ({"text": "words"} if remedy.get("text") == "" else {})
        send(gm, filled, path=shutil.copy(gm.path, gm.path.with_name(f"{place}.bak")))
    return [remedy["type"] for remedy in remedies]


@pytest.mark.parametrize(("sent", "entries"), [(UNDO, [5, 4]), (amend(ROLL), [5, 3])])
def test_after_a_seats_entry_the_gm_gets_a_choice(hyde, sent, entries):
    send(hyde.play("roll mei mental\n mark mei x"), ROLL, Seat("ada"))
    error = refusal(hyde, sent)
    assert [remedy.entry for remedy in error.remedies] == entries
    assert taken(hyde, error) == [sent["type"]] * 2


def test_a_seat_gets_no_remedy_that_is_the_gms(hyde):
    error = refusal(hyde.play("session end"), ROLL, Seat("ada"))
    assert (error.message, error.remedies) == ("No session is open.", ())


def test_only_the_terminal_says_what_to_type(hyde):
    assert refusal(hyde.play("session end"), SCENE).message == "No session is open."
    assert hyde.refused("scene x").message == "No session is open. Open one with: session start"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_cause_holds_an_option_or_a_verb_to_type(language):
    tables = (refusals.WORDS, *(games.messages(game).WORDS for game in GAMES))
    command = r"--|\b(WHO|TEXT|QUI|TEXTE)\b|(See|Use|use|with|Run|run|Voir|avec|tilisez)\s?:"
    with speaking(language):
        for cause in (cause for table in tables for cause in table.values()):
            blank = dict.fromkeys(re.findall(r"{(\w+)", cause), "X")
            assert not re.search(command, _(cause, **blank))


def test_undoing_twice_is_not_answered_by_bringing_the_entry_back(hyde):
    assert not hyde.play("scene x\n undo 3").refused("undo 3").remedies
