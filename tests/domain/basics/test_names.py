import unicodedata

import pytest

from greffe.domain.basics.names import pick
from greffe.domain.basics.notices import Noun, Refusal, Why

NAMES = ["Anne", "Annette", "Éloïse Marchand", "Jean-Luc", "L'Inconnu", "Sœur Marie", "Marie"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("anne", "Anne"),
        ("annet", "Annette"),
        ("ELOISE", "Éloïse Marchand"),
        (unicodedata.normalize("NFD", "éloïse"), "Éloïse Marchand"),
        ("march", "Éloïse Marchand"),
        ("luc", "Jean-Luc"),
        ("inconnu", "L'Inconnu"),
        ("l’inconnu", "L'Inconnu"),
        ("soeur", "Sœur Marie"),
        ("marie", "Marie"),
    ],
)
def test_the_whole_name_wins_then_a_whole_word_then_a_prefix(typed, name):
    assert pick(typed, NAMES, Noun.CHARACTER) == name


@pytest.mark.parametrize(
    ("typed", "reason", "facts"),
    [
        ("ann", Why.AMBIGUOUS_NAME, {"names": ("Anne", "Annette")}),
        ("eloize", Why.MISSPELT_NAME, {"nearest": "Éloïse Marchand"}),
        ("zzz", Why.UNKNOWN_NAME, {"names": tuple(NAMES)}),
        (" ", Why.EMPTY_TEXT, {}),
    ],
)
def test_a_name_that_fits_none_or_several_is_refused_with_the_way_out(typed, reason, facts):
    with pytest.raises(Refusal) as caught:
        pick(typed, NAMES, Noun.CHARACTER)
    assert caught.value.reason is reason
    assert facts.items() <= caught.value.facts.items()
