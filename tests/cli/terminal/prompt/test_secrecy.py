"""Lines that may be secret: how they are refused, wiped, and offered again."""

import pytest

from greffe.cli.terminal.prompt import kept_text
from greffe.cli.terminal.prompt.loop import Prompt

SECRETS = [
    "note en secret CANARI ment",
    "note in secret CANARI ment",
    "note secrète CANARI ment",
    "note (secret) CANARI ment",
    "note [GM] CANARI ment",
    "note MJ : CANARI ment",
    "note GM only: CANARI ment",
    "note privé : CANARI ment",
    "note CANARI (secret) ment",
    "note CANARI ment, secret",
    "note CANARI ment -- secret",
    "note CANARI ment — secret",
    "note CANARI ment en secret",
    "note CANARI ment secret",
    "note CANARI ment SECRET !",
    "note CANARI ment secrètement",
    "note CANARI ment secretly",
    'note "CANARI ment" secret',
    'note secret "CANARI ment"',
]
WHISPERS = [
    "note chuchoté : CANARI ment",
    "note @theo CANARI ment",
    "note CANARI ment @theo",
    "note CANARI @Théo ment",
    "note CANARI ment @teho @mei",
]
OTHERS = [
    "secret CANARI ment",
    "dés 1d20 en secret perception de CANARI",
    "1d20 CANARI secret",
    "roll 1d20 hidden CANARI",
    "/r 1d20 secret CANARI",
    "dice secret 1d20 CANARI",
    "ajouter Lord CANARI secret --pnj",
    "add Lord CANARI (hidden) --npc",
]


@pytest.fixture
def obey(hyde, capsys, monkeypatch):
    """Type a line, press Enter on whatever text is offered, and return what was printed."""
    monkeypatch.setattr(kept_text, "ask", lambda _from_input, kept: kept)
    prompt = Prompt(hyde.path, hyde.world)

    def typed(line):
        prompt.obey(line)
        return "".join(capsys.readouterr())

    return typed


@pytest.mark.parametrize("line", SECRETS + WHISPERS + OTHERS)
def test_a_possible_secret_is_refused_with_the_form_that_works_and_wiped(hyde, obey, line):
    english, french = ("--to", "--à") if line in WHISPERS else ("--secret", "--secret")
    assert english in hyde.refused(line).message
    hyde.language = "fr"
    assert french in hyde.refused(line).message
    assert "CANARI" not in obey(line)


@pytest.mark.parametrize(
    "line",
    [
        "note CANARI ment --mj",
        "note --for theo CANARI ment",
        "note CANARI ment --to theo mei",
        "note whispered to Mei CANARI ment",
        "note to mei CANARI ment",
        'note to Mei "CANARI ment"',
        "note à Théo : CANARI ment",
        "note Pour Ada, CANARI ment",
        "note Theo only: CANARI ment",
        "note Mei seule : CANARI ment",
        "murmure theo CANARI ment",
        'whisper mei "CANARI ment"',
    ],
)
def test_a_secret_that_is_asked_for_wrongly_is_refused_and_wiped(hyde, obey, line):
    assert hyde.refused(line).code == "usage"
    assert "CANARI" not in obey(line)


@pytest.mark.parametrize("line", SECRETS + WHISPERS)
def test_a_kept_text_comes_back_without_its_marker_or_listeners(hyde, obey, line):
    assert "kept" in obey(line)
    obey("note --to mei")
    assert [note["text"] for note in hyde("notes --gm")["notes"]] == ["CANARI ment"]


@pytest.mark.parametrize("other", ["cacher ada", "note", "note --after 3"])
def test_a_kept_text_goes_to_no_other_verb_and_to_no_public_note(hyde, obey, other):
    hyde("ada +6 fureur")
    obey("note CANARI ment --secrète")
    obey(other)
    assert "CANARI" not in hyde.text("log --gm")
    obey("note --secret")
    assert hyde("notes --gm")["notes"][0]["text"] == "CANARI ment"


def test_a_text_that_an_option_cuts_in_two_is_not_kept(obey):
    assert "kept" not in obey("note le pasteur --to ada ment")


@pytest.mark.parametrize(
    "text",
    [
        "Un passage secret mène à la cave",
        "Write to voss@example.org or https://example.org/@voss",
        "Tickets @ 3 pence",
        'He mouths "secret"',
        "Le secret de Voss est éventé",
        "Secrétaire et valet se taisent",
        "Ada part en secret pour Londres",
        "Caché derrière le rideau, Theo attend",
        "Murmures dans le couloir",
        "Theo seul dans la cave allume une bougie",
        "Ada donne la clé à Theo",
        "À minuit : la cloche sonne",
        "A guard comes in",
        "To the cellar, Mei",
        "Mei murmure à Theo un adieu",
    ],
)
def test_a_sentence_that_marks_nothing_is_a_public_note(hyde, text):
    hyde.play(f"add Guard --npc\n note {text}")
    assert text in hyde.text("log")


@pytest.mark.parametrize("text", ["MJ : Voss ment", "à Theo, adieu", "Voss ment, secret"])
def test_a_text_in_quotes_is_taken_as_it_is(hyde, text):
    hyde(f'note "{text}"')
    hyde(["note", text])
    assert hyde.text("log").count(text) == 2


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("note --à theo Mei te ment", "Mei te ment"),
        ("note --to theo mei", "mei"),
        ('note --to theo "et mei"', "et mei"),
        ("note --secret Secret de famille", "Secret de famille"),
    ],
)
def test_a_note_that_is_plainly_private_keeps_all_its_words(hyde, line, text):
    hyde(line)
    assert hyde("notes --gm")["notes"][0]["text"] == text


@pytest.mark.parametrize("line", ["aide ajouter", "aide combat", "help hide", "aide carnet"])
def test_asking_for_help_is_no_secret(obey, line):
    assert f"greffe> {line}" in obey(line)
