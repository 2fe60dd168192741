import ast
import re
from string import Formatter

import pytest

import catalogue
from greffe.domain.basics.notices import Noun, Why
from greffe.domain.dystopie.notices import DystopieNoun, DystopieWhy
from greffe.domain.games import GAMES, game_named
from greffe.domain.hyde.notices import HydeNoun, HydeWhy
from greffe.projections.wording import games, refusals
from support.gm import Gm
from support.processes import greffe

WORDED = ("Line", "Beat", "Section", "GreffeError", "UsageError", "labelled", "dotted", "argument")


def forms(text):
    return text if isinstance(text, tuple | list) else (text,)


def fields(text):
    return {field for _text, field, _spec, _conversion in Formatter().parse(text) if field}


def test_every_message_is_translated_with_the_same_fields():
    french = catalogue.french()
    for message, path in catalogue.messages():
        entry = french.get(forms(message)[0])
        assert entry, f"{path}: run tools/catalogue.py for {message!r}"
        assert not entry.fuzzy
        assert all(forms(entry.string)), message
        assert [*map(fields, forms(entry.string))] == [*map(fields, forms(message))], message


def test_the_compiled_catalogue_is_up_to_date():
    assert catalogue.COMPILED.read_bytes() == catalogue.compiled(catalogue.french())


def test_no_sentence_reaches_a_line_or_an_error_unmarked():
    for path in catalogue.sources():
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in WORDED:
                for argument in call.args:
                    parts = argument.values if isinstance(argument, ast.JoinedStr) else [argument]
                    texts = [str(part.value) for part in parts if isinstance(part, ast.Constant)]
                    assert not re.search("[a-z]{2} [a-z]{2}", "".join(texts)), (path, call.lineno)


@pytest.mark.parametrize("kind", [Why, Noun, HydeWhy, HydeNoun, DystopieWhy, DystopieNoun])
def test_every_reason_has_words(kind):
    worded = {*refusals.WORDS, *(reason for game in GAMES for reason in games.messages(game).WORDS)}
    assert set(kind) <= worded


@pytest.mark.parametrize("game", GAMES)
def test_every_house_rule_is_explained(game):
    assert list(games.messages(game).HOUSE_RULES) == [r.name for r in game_named(game).house_rules]


@pytest.mark.parametrize(
    ("option", "environment", "word"),
    [
        ("", {"LANG": "fr_FR.UTF-8"}, "échec critique"),
        ("", {"LANG": "fr_FR.UTF-8", "LC_ALL": "C.UTF-8"}, "critical failure"),
        ("", {"GREFFE_LANG": "fr"}, "échec critique"),
        ("", {"GREFFE_LANG": "en", "LANG": "fr_FR.UTF-8"}, "critical failure"),
        ("--lang fr", {"GREFFE_LANG": "en"}, "échec critique"),
        ("", {"LANG": "de_DE.UTF-8"}, "critical failure"),
    ],
)
def test_the_language_comes_from_the_option_then_the_variable_then_the_locale(
    hyde, option, environment, word
):
    assert word in greffe(f"{option} ada s 1,1", env=environment | {"PYTHONUTF8": "1"}).stdout


def test_french_reaches_sheets_refusals_usage_errors_and_help(hyde):
    hyde.language = "fr"
    assert "Jauge d'Émotion" in hyde.text("fiche ada")
    assert "Vouliez-vous dire Ada Quinn" in hyde.refused("jet adda m").message
    assert "Il manque TRAIT" in hyde.refused("jet ada").message
    assert "Exemple" in hyde.text("aide jet")


@pytest.mark.parametrize("game", GAMES)
def test_the_french_demo_is_the_same_game_and_json_is_the_same_in_both_languages(demo, game):
    english = demo(game)
    Gm("unused", "fr")("demo fr")
    french = Gm(f"fr/{game}.greffe", "fr")
    logs = [gm("log --rolls")["entries"] for gm in (english, french)]
    dice = [[entry.get("roll", {}).get("dice") for entry in log] for log in logs]
    assert dice[0] == dice[1]
    for command in ("status", "log", "sheet", "sessions", "verify", "fairness"):
        assert Gm(english.path, "fr")(command) == english(command)
