"""Where each verb lives. A module is imported only when one of its verbs is typed."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from greffe.cli.errors import UsageError
from greffe.cli.terminal.parsing.verb import Verb
from greffe.domain.basics import names
from greffe.domain.basics.names import fold
from greffe.domain.games import GAMES, part_of
from greffe.projections.text.language import _, spoken

# Each module, with each of its verbs and the French for it. The first French is the one shown.
Vocabulary = Mapping[str, Mapping[str, Sequence[str]]]

SHARED: Vocabulary = {
    "campaigns": {"demo": ("démo",), "new": ("nouvelle", "créer"), "backup": ("sauvegarder",)},
    "consoles": {"play": ("jouer",), "run": ("exécuter",), "completion": ("complétion",)},
    "serving": {"app": ("appli",), "serve": ("servir",), "unseat": ("déloger",)},
    "sessions": {
        "session start": ("séance début", "session début"),
        "session end": ("séance fin", "session fin"),
        "scene": ("scène",),
        "cut": ("couper",),
        "enter": ("entrer",),
        "leave": ("sortir",),
        "absent": ("absent", "absente"),
        "chapter end": ("chapitre fin",),
        "scenario": ("scénario",),
        "word": ("mot",),
        "rules": ("règles",),
    },
    "notes": {
        "note": ("note", "noter"),
        "summary": ("synopsis",),
        "notes": ("carnet",),
        "send": ("envoyer",),
        "reword": ("reformuler",),
        "retract": ("retirer",),
        "brief": ("rappel",),
    },
    "imports": {"import": ("importer",)},
    "dice": {"dice": ("dés",), "decline": ("décliner",)},
    "story": {
        "introduce": ("présenter",),
        "mark": ("marquer",),
        "unmark": ("démarquer",),
        "counter": ("compteur",),
        "reveal": ("révéler",),
    },
    "corrections": {
        "undo": ("annuler",),
        "amend": ("corriger",),
        "strike": ("rayer",),
        "dispute": ("contester",),
        "verdict": (),
    },
    "sheets": {
        "status": ("état",),
        "sessions": ("séances",),
        "sheet": ("fiche",),
        "why": ("pourquoi",),
    },
    "journal": {"log": ("journal",), "search": ("chercher",), "replay": ("rejouer",)},
    "documents": {"recap": ("résumé",), "export": ("exporter",)},
    "proofs": {"audit": (), "verify": ("vérifier",)},
    "chances": {"odds": ("chances",), "fairness": ("équité",)},
}


class Place(Protocol):
    VERBS: Vocabulary
    SIGNS: Mapping[str, str]


def vocabulary(game: str | None) -> Vocabulary:
    return cast(Place, part_of(game, "greffe.cli.terminal.{game}")).VERBS if game else SHARED


def signs(game: str) -> Mapping[str, str]:
    """The verbs that `+1` and `-1` stand for after a name."""
    return cast(Place, part_of(game, "greffe.cli.terminal.{game}")).SIGNS


@cache
def spellings(game: str | None) -> dict[str, tuple[str, str]]:
    """Each way to type a game's own verbs, or the shared ones, with the verb's module and name."""
    return {
        fold(spelling): (module, name)
        for module, verbs in vocabulary(game).items()
        for name, french in verbs.items()
        for spelling in (name, *french)
    }


def find(game: str | None, words: Sequence[str]) -> tuple[Verb, list[str]] | None:
    """The verb that the words start with, and the words after it."""
    if length := verb_length(game, words):
        return _load(game, *spellings(game)[_spelling(words, length)]), list(words[length:])
    return None


def verb_length(game: str | None, words: Sequence[str]) -> int:
    """How many of the first words spell a verb, which is not loaded."""
    return next(
        (n for n in (2, 1) if len(words) >= n and _spelling(words, n) in spellings(game)), 0
    )


def all_verbs(game: str | None) -> Iterator[tuple[str, Verb]]:
    """A game's own verbs, or the shared ones, each with its module."""
    for module, verbs in vocabulary(game).items():
        yield from ((module, _load(game, module, name)) for name in verbs)


def french_for(game: str | None, verb: Verb) -> Sequence[str]:
    return vocabulary(game)[spellings(game)[verb.name][0]][verb.name]


def shown_names(game: str | None) -> dict[str, str]:
    """Each way to type a verb, with the name that the reader knows it by."""
    return {
        spelling: _french(game, module, name) if spoken() == "fr" else name
        for spelling, (module, name) in spellings(game).items()
    }


def _french(game: str | None, module: str, name: str) -> str:
    return next(iter(vocabulary(game)[module][name]), name)


def _spelling(words: Sequence[str], length: int) -> str:
    return " ".join(fold(word[:30]) for word in words[:length])


def _load(game: str | None, module: str, name: str) -> Verb:
    verb: Verb = import_module(f"greffe.cli.terminal.{game or 'commands'}.{module}").verbs[name]
    verb.french = _french(game, module, name)
    return verb


def unknown_verb(words: Sequence[str], cast: Sequence[str] = ()) -> UsageError:
    from difflib import get_close_matches

    typed = names.fold(words[0][:30]) if words else ""
    places = (shown_names(game).items() for game in (None, *GAMES))
    known = {spelling: name for some in places for spelling, name in some}
    endings = [name for spelling, name in known.items() if spelling.startswith(f"{typed} ")]
    known |= {word: name for name in cast for word in names.fold(name).split()}
    if near := endings or [known[word] for word in get_close_matches(typed, known, 2, 0.7)]:
        nearest = ", ".join(dict.fromkeys(near))
        return UsageError(_("This is not a command. Did you mean: {nearest}?", nearest=nearest))
    return UsageError(_("This is neither a command nor a character. For the list, see: help"))
