"""What each reader's book and notebook hold, and what they do not."""

import re

import pytest

from greffe.cli.web.pages.rendering import draw
from greffe.projections.book.mentions import Mentions
from greffe.replays.application.roles import EVERYONE, GM, Seat
from greffe.replays.application.service import Application

EVENING = """
    add "Mr Harrowby" --npc --secret --recurring --mental 5 --physique 3 --social 2
    add Voss --npc --secret --mental 6 --physique 3 --social 5
    scene "The parlour"
    introduce Harrowby --as Stranger --about "Grey gloves"
    note "Good evening, children" --quote stranger
    note "The ledger is signed Harrowby"
    note "The Stranger smells of phenol" --to theo
    note "The Stranger is your uncle" --to theo --scene "The ward"
    note "The Stranger owes money" --secret
    note "The Stranger drinks, a slip"
    undo
    note "A footprint in the soot" --secret --about stranger
    reveal S4
"""
PUBLIC = {"Good evening", "signed Harrowby", "footprint", "Grey gloves"}
WORDS = PUBLIC | {"phenol", "uncle", "owes money", "a slip", "Mr Harrowby", "Voss", "Mental 5"}


def book_of(gm, reader):
    with Application(gm.path) as application:
        return application.view(reader).book()


def named(book, name):
    return next(one for one in book.people if one.card.name == name)


def texts(facts):
    return [fact.text for fact in facts]


@pytest.mark.parametrize(
    ("reader", "option", "held"),
    [
        (EVERYONE, "", PUBLIC),
        (Seat("ada"), "--for ada", PUBLIC),
        (Seat("theo"), "--for theo", PUBLIC | {"phenol"}),
        (GM, "--gm", WORDS - {"a slip"}),
    ],
)
def test_a_book_and_a_notebook_hold_their_readers_words_and_no_others(hyde, reader, option, held):
    page = hyde.play(EVENING).text(f"recap --all {option} --format html")
    assert {words for words in WORDS if words in page} == held
    assert set(re.findall(r'href="#(who-[^"]+|[st]\d+)"', page)) <= set(
        re.findall(r' id="([^"]+)"', page)
    )
    if isinstance(reader, Seat):
        notebook = draw("notebook", book_of(hyde, reader), library="book")
        assert {words for words in WORDS if words in notebook} == held


def test_what_names_someone_under_an_alias_joins_their_page_once_they_are_unmasked(hyde):
    masked = named(book_of(hyde.play(EVENING), Seat("theo")), "Stranger")
    assert texts(masked.facts) == ["Good evening, children", "The Stranger smells of phenol"]
    assert {str(fact.place) for fact in masked.facts} == {"Session 1 · The parlour"}
    assert [place.scene for place in masked.seen] == ["The parlour"]

    hyde.play("edit stranger --name Harrowby\n retract S1\n session end\n session start")
    unmasked = named(book_of(hyde, Seat("theo")), "Harrowby")
    assert unmasked.former_names == ["Stranger"]
    assert texts(unmasked.facts) == ["Good evening, children", "The ledger is signed Harrowby"]


def test_the_gm_sees_what_the_players_know_apart_from_the_rest(hyde):
    hyde.play(EVENING)
    own, theirs = (named(book_of(hyde, reader), "Stranger") for reader in (GM, EVERYONE))
    assert (own.card, own.facts, theirs.behind) == (theirs.card, theirs.facts, None)
    assert own.behind.real_name == "Mr Harrowby"
    assert texts(own.behind.hints) == ["The ledger is signed Harrowby", "A footprint in the soot"]
    assert [text.split()[-1] for text in texts(own.behind.secrets)] == ["phenol", "uncle", "money"]


def test_a_name_that_was_taken_back_is_in_no_book(hyde):
    hyde.play("""
        add Porter --npc --mental 1 --physique 1 --social 1
        edit porter --name Ripper
        undo
        add Jekyll --npc --mental 1 --physique 1 --social 1
        undo
    """)
    assert [(one.card.name, one.former_names) for one in book_of(hyde, EVERYONE).met] == [
        ("Porter", [])
    ]


def test_a_fighters_page_has_the_fight_and_the_fall(demo):
    told = [" ".join(texts(one.facts)) for one in book_of(demo("dystopie"), EVERYONE).met]
    assert any("A fight" in page and "is down" in page for page in told)


@pytest.mark.parametrize(
    ("text", "entry", "who"),
    [
        ("VOSS’s carriage, and *Élise*", 1, {"voss", "elise"}),
        ("Doctor Jekyll sees a black smoke", 1, set()),
        ("One of the Marsh girls", 1, set()),
        ("a drone, the black cat", 6, {"first", "cat"}),
        ("The drone", 9, {"second"}),
    ],
)
def test_a_text_names_someone_by_their_name_or_by_a_word_that_is_theirs_alone(text, entry, who):
    names = {"voss": "Doctor Voss", "elise": "Elise Marsh", "ann": "Ann Marsh", "cat": "Black Cat"}
    cast = [(1, name, key) for key, name in names.items()]
    mentions = Mentions([*cast, (5, "Drone", "first"), (8, "Drone", "second")])
    assert mentions.named_in(text, entry) == who
