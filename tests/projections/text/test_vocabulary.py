import re
from importlib import import_module

import pytest

import catalogue
from greffe.cli.terminal.completion.suggestions import suggest
from greffe.cli.terminal.dispatch import help, register
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.parsing.options import option_named
from greffe.cli.terminal.prompt.secret_lines import may_hold_a_secret
from greffe.domain.basics.names import fold
from greffe.domain.games import GAMES, game_named
from greffe.projections.text import vocabulary
from greffe.projections.text.language import speaking
from greffe.projections.text.vocabulary import in_french, terms
from support.gm import Gm
from support.processes import greffe

VERBS = [(game, verb) for game in (None, *GAMES) for _module, verb in register.all_verbs(game)]
# English verbs that are French words too.
FRENCH_TOO = {"export", "notes"}
BREAKABLE = re.compile(r"\S [:;!?](\s|$)|[^\W\d][:;!?](\s|$)")


def english_in(text):
    english = {term for term, french in terms().items() if term != french}
    english |= {verb.name.split()[0] for _game, verb in VERBS if verb.french != verb.name}
    english -= FRENCH_TOO | {verb.french.split()[0] for _game, verb in VERBS}
    return english.intersection(re.findall(r"[\w-]+", re.sub(r"\{[\w:]+\}|\$\w+", "", text)))


def long_options(verb):
    return [name for name in verb.options if name.startswith("--")]


def test_every_option_placeholder_and_house_rule_has_its_french():
    used = {rule.name for game in GAMES for rule in game_named(game).house_rules}
    for _game, verb in VERBS:
        used.update(long_options(verb))
        for parameter in (*verb.arguments, *verb.options.values()):
            used.update(re.findall("[A-Z]+", parameter.metavar or ""))
    assert used - set(terms()) == set()


@pytest.mark.parametrize("game", GAMES)
def test_a_term_has_one_french_whatever_the_game(game):
    own = import_module(f"greffe.projections.{game}.vocabulary").TERMS
    assert own.items() <= terms().items()
    assert vocabulary.TERMS.items() <= terms().items()


def test_each_spelling_of_an_option_names_that_option_and_no_other():
    for _game, verb in VERBS:
        for name in long_options(verb):
            assert in_french(name) not in ("--fichier", "--langue", "--aide")
            for spelling in (in_french(name), "--" + fold(in_french(name)).replace(" ", "-")):
                assert option_named(verb, spelling) is verb.options[name], verb.name


def test_no_french_message_holds_an_english_term_or_a_breakable_space():
    for message in filter(lambda message: message.id, catalogue.french()):
        for text in [message.string] if isinstance(message.string, str) else message.string:
            assert not english_in(text), text
            assert not BREAKABLE.search(text), text


def test_no_french_help_page_holds_an_english_term():
    for game, verb in VERBS:
        with speaking("fr"):
            rows = [" ".join(row) for row in help.parameters(verb)]
            page = " ".join([help.usage(verb, game), *rows, help.example(verb)])
        assert not english_in(page), page
    assert not english_in(Gm("unused", "fr").text("aide"))


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("french", "english"),
    [
        ("jet ada m --pour lire --dés 3, 4 --chargé", "roll ada m --for lire --dice 3,4 --charged"),
        ("jet ada m --DES=3,4 --contre theo", "roll ada m --dice 3,4 --vs theo"),
        ("jet ada m –de\u0301s 3,4", "roll ada m --dice 3,4"),
        ("porter crispin pèlerine --caché", "wear crispin pelerine --hidden"),
        ("regles hausses-cumulees oui", "rules rises-stack yes"),
        ("règles jauge 3", "rules gauge-after-hyde 3"),
    ],
)
def test_either_language_is_understood_in_both(hyde, language, french, english):
    hyde.language = language
    command = hyde(french)["command"]
    assert hyde.play("undo")(english)["command"] == command


def test_a_house_rule_is_shown_in_french_and_stored_in_english(tmp_path):
    gm = Gm.new(tmp_path / "essai.greffe", "dystopie")
    gm.language = "fr"
    assert "marge vaut désormais tous" in gm.text("règles marge tous")
    assert "marge\u00a0: tous · excédent par défaut" in gm.text("règles")
    assert gm("règles")["rules"]["margin"] == "all"
    assert re.search("valeurs.: excédent, tous", gm.refused("règles marge 3").message)


@pytest.mark.parametrize(
    ("command", "hint"),
    [
        ("monter", "Il manque QUI"),
        ("fiche ada --entrée", "--entrée doit être suivi"),
        ("jet", "Il manque QUI. Voir\u00a0: jet --aide"),
        ("jet ada m --pourr x", "Vouliez-vous dire --pour"),
        ("verdict 1 bof x", "maintenu, infirmé"),
        ("séance", "séance début, séance fin"),
        ("règles zzz", "contagion-en-chaîne"),
        ("modifier ada --déclencheur zzz", "haine, amour, rire, peur, honte."),
        ("note x --citation --à theo", "--citation doit être suivi"),
    ],
)
def test_a_french_refusal_gives_its_hint_in_french(hyde, command, hint):
    hyde.language = "fr"
    assert hint in hyde.refused(command).message


def test_the_options_of_every_command_have_french_names(hyde):
    shown = greffe(f"--langue fr --fichier {hyde.path.name} jet --aide", env={"PYTHONUTF8": "1"})
    assert "jet QUI TRAIT" in shown.stdout


@pytest.mark.parametrize(
    ("words", "started", "offered"),
    [
        ([], "regl", ["règles"]),
        (["seance"], "", ["début", "fin"]),
        (["jet", "ada", "m"], "--desa", ["--désavantage"]),
        (["jet", "ada", "m", "--contre"], "th", ["Theo Sutcliffe"]),
        (["verdict", "1"], "", ["maintenu", "infirmé"]),
        (["règles"], "jau", ["jauge-après-hyde"]),
    ],
)
def test_completion_offers_french_in_french(hyde, words, started, offered):
    with speaking("fr"), Context(hyde.path) as context:
        assert suggest(context, words, started) == offered


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ('noter "x" --à theo', True),
        ('ntoe "x" --a theo', True),
        ("séance début --graine x", True),
        ("séance début --grainne x", True),
        ('noter "x" --citation theo --séance 1', False),
        ("ada m 9 -a", False),
        ('modifier ada --à-propos "x"', False),
    ],
)
def test_the_prompt_knows_a_secret_option_by_its_french_name(line, secret):
    assert may_hold_a_secret(line, ()) is secret


@pytest.mark.parametrize(
    "words",
    [
        ["note", "--àAda Quinn"],
        ["note", "le majordome --à theo"],
        ["session", "start", "--grainex y"],
    ],
)
def test_a_french_secret_option_stuck_to_a_text_is_refused(hyde, words):
    assert "stuck to a text" in hyde.refused(words).message


@pytest.mark.parametrize("text", ["—Attention, Ada", "—À moi, Theo"])
def test_a_line_of_dialogue_is_no_whisper(hyde, text):
    assert hyde(["note", text])["command"]["text"] == text


@pytest.mark.parametrize("typed", ["lucja", "Łucja", "soren", "coeur", "cœur"])
def test_search_folds_letters_as_names_do(hyde, typed):
    hyde('note "Łucja et Søren ont du cœur"')
    assert "Łucja" in hyde.text(f"search {typed}")
