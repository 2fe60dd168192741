import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greffe import GreffeError
from greffe.cli.terminal.completion.suggestions import suggest
from greffe.cli.terminal.dispatch import help, register
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.parsing import words
from greffe.cli.terminal.parsing.lexicon import Lexicon
from greffe.cli.terminal.parsing.verb import Effect
from greffe.domain.games import GAMES
from greffe.projections.text.language import LANGUAGES, speaking

VERBS = [(game, verb) for game in (None, *GAMES) for _module, verb in register.all_verbs(game)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_verb_has_help_and_an_example_that_parses(hyde, language):
    hyde.language = language
    for game, verb in VERBS:
        with speaking(language):
            example = help.example(verb)
        assert (
            f"greffe {example}" in hyde.text(f"{game or ''} {verb.name} --help")
            or verb.name == "reveal"
        )
        found, rest = register.find(game, words.split(example))
        assert found is verb
        with Context(hyde.path) as context:
            assert verb.parse(rest, Lexicon(context)).effect is verb.effect


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("ada m 9 3,4", "hyde roll ada mental --dd 9 --dice 3,4"),
        ("Jet ADA physical -c 3 ; 4 11", "roll ada physique --charged --dd 11 --dice=3,4"),
        ("ada s -d 3 4 -b -1 -p x", "roll ada social --dice 3,4 --bonus=-1 --for x"),
        ("monter theo 2 --why x", "up theo 2 --why x"),
        ("ada m -cab2 -d 3,4,5", "roll ada m --charged --adv --bonus 2 --dice 3,4,5"),
        ("edit theo --trigger shame", "edit theo --trigger Honte"),
        ("règles partial oui", "rules partial-raises yes"),
    ],
)
def test_shorthand_and_french_give_the_same_command(hyde, short, long):
    command = hyde(short)["command"]
    assert hyde.play("undo")(long)["command"] == command


@pytest.mark.parametrize(
    ("typed", "day"),
    [("2026-1-31", "2026-01-31"), ("31/01/2026", "2026-01-31"), ("2.2.2026", "2026-02-02")],
)
def test_a_date_is_taken_when_it_can_be_read_one_way(hyde, typed, day):
    assert hyde.play("session end")(f"session start --date {typed}")["command"]["date"] == day


@pytest.mark.parametrize(
    ("command", "code", "fragment"),
    [
        ("roll adda m", "misspelt_name", "Did you mean Ada Quinn?"),
        ("adda m", "usage", "Ada Quinn"),
        ("rol ada m", "usage", "roll"),
        ("session", "usage", "session start, session end"),
        ("roll ada m --dice 3,7", "wrong_face", "no face 7"),
        ("roll ada m --dice 3", "two_dice_due", "2 dice, not 1"),
        ("roll ada m --dice a,b", "usage", "like 3,4"),
        ("roll ada m --dd", "usage", "needs a value"),
        ("roll ada", "usage", "TRAIT is missing"),
        ("roll ada m -cz", "usage", "no option -z"),
        ("counter ada pence +1,000", "usage", "no comma"),
        ("counter ada pence +1 000 wages", "usage", "or space"),
        ("odds --gm", "usage", "COMMAND is missing"),
        ("roll ada m --dd neuf", "usage", "whole number"),
        ("roll ada m --chargd", "usage", "--charged"),
        ("roll ada m --adv=1", "usage", "takes no value"),
        ("roll ada m --bonus 99999999999999999999999", "out_of_range", "-99 to 99"),
        ("audit 99999999999999999999999", "no_such_entry", "1 to 2"),
        ("attack ada theo", "other_game", "belongs to Dystopie"),
        ("add Ada_Quinn --mental 1", "usage", "--physique, --social"),
        ('add "ada quinn" --mental 1 --physique 1 --social 1', "name_taken", "edit"),
        ("rules gauge-after-hyde 8", "bad_rule_value", "0 to 7"),
        ("rules rises-stack 1", "bad_rule_value", "yes, no"),
        ("session start", "session_open", "session end"),
        ("amend status", "usage", "roll"),
        (f"scene {'x' * 201}", "too_long", "200"),
        (f"note {'x' * 20_001}", "too_long", "20000"),
        ("note \udcff", "usage", "not valid Unicode"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_bad_input_names_its_cause_and_records_nothing(hyde, command, code, fragment):
    error = hyde.refused(command)
    assert error.code == code
    assert fragment in error.message


VALUES = [
    *("ada", "kade", "nyx", "m", "agi", "tir", "x", "é", "all", "2d6", "a=1", "a=b,c"),
    *("0", "1", "3", "-1", "3,4", "9" * 30, "=", "-", "", " "),
]


@pytest.mark.parametrize("game", GAMES)
def test_no_words_make_a_verb_crash(request, game):
    gm = request.getfixturevalue(game)
    verbs = [verb for own, verb in VERBS if own in (None, game) and verb.effect is not Effect.OTHER]

    @settings(max_examples=600)
    @given(st.sampled_from(verbs), st.randoms())
    def check(verb, random):
        typed = random.choices(VALUES, k=random.randint(0, len(verb.arguments) + 2 * verb.wraps))
        for name in random.sample(list(verb.options), random.randint(0, min(2, len(verb.options)))):
            typed += [name] if verb.options[name].is_flag else [name, random.choice(VALUES)]
        with suppress(GreffeError):
            (gm if random.random() < 0.5 else gm.text)([*verb.name.split(), *typed])

    check()
    assert gm("verify")["ok"]


@pytest.mark.parametrize(
    ("game", "line", "expected"),
    [
        ("hyde", "jo", ["joker"]),
        ("hyde", "session ", ["start", "end"]),
        ("hyde", "roll sut", ["Theo Sutcliffe"]),
        ("hyde", "ada ", ["mental", "physique", "social"]),
        ("hyde", "amend roll ada m --ch", ["--charged"]),
        ("hyde", "odds --g", ["--gm"]),
        ("hyde", "wear crispin pe", ["pèlerine de l'orphelinat"]),
        ("hyde", "recap --format h", ["html"]),
        ("hyde", "rules con", ["contagion-chains"]),
        ("dystopie", "kade agi ", ["Tir", "Esquive"]),
        ("dystopie", "attack kade mil agi -w ", ["Pistolet"]),
        ("dystopie", "fight kade n", ["Nyx"]),
        ("dystopie", "edit ca", []),
        ("dystopie", "introduce ca", []),
    ],
)
def test_completion_comes_from_the_campaign_and_never_from_the_screen(
    request, game, line, expected
):
    gm = request.getfixturevalue(game)
    if game == "dystopie":
        gm("add Canari --npc --secret")
    *done, started = line.split(" ")
    with Context(gm.path) as context:
        assert suggest(context, done, started) == expected


def test_reveal_completes_those_who_have_a_hidden_act(hyde):
    hyde.play("ada +6 rage\n hide ada She crushed a cat")
    with Context(hyde.path) as context:
        assert suggest(context, ["reveal"], "") == ["Ada Quinn"]


@pytest.mark.parametrize("command", ["note", "search", "", "scene"])
def test_no_long_run_of_accents_is_normalised_whole(hyde, monkeypatch, command):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    hyde.refused([*command.split(), "a" + "\u0301\u0323" * 40_000, *["m"] * (not command)])
    assert 0 < max(lengths) <= 200


def test_a_text_is_measured_as_it_is_stored(hyde):
    assert hyde(["note", "e\u0301" * 20_000])["command"]["text"] == "é" * 20_000


def test_a_search_has_a_limit(hyde):
    assert "500" in hyde.refused(["search", "a " * 300]).message
