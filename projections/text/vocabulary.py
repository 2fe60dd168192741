"""The French of all that is typed but the verbs: options, placeholders, values and house rules.

Each game adds its own `TERMS`. A term is listed even where its French is the same, so that one
which was forgotten can be told from one which needs no change.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Protocol, cast

from greffe.domain.basics.names import fold
from greffe.domain.games import GAMES, part_of

_OPTIONS = {
    "--about": "--à-propos",
    "--absent": "--absent",
    "--after": "--après",
    "--all": "--tous",
    "--as": "--alias",
    "--at": "--entrée",
    "--by": "--par",
    "--count": "--nombre",
    "--counts": "--décompte",
    "--date": "--date",
    "--dd": "--dd",
    "--delimiter": "--séparateur",
    "--dice": "--dés",
    "--drawn-only": "--dés-tirés",
    "--drop": "--ôter",
    "--dry-run": "--essai",
    "--each": "--chacun",
    "--earlier": "--précédente",
    "--file": "--fichier",
    "--fingerprint": "--empreinte",
    "--fixes": "--rectifie",
    "--for": "--pour",
    "--format": "--format",
    "--from": "--de",
    "--game": "--jeu",
    "--gear": "--équipement",
    "--gm": "--mj",
    "--help": "--aide",
    "--install": "--installer",
    "--instead": "--plutôt",
    "--json": "--json",
    "--lan": "--réseau",
    "--lang": "--langue",
    "--letter": "--lettre",
    "--memory": "--souvenir",
    "--mental": "--mental",
    "--name": "--nom",
    "--no-browser": "--sans-navigateur",
    "--ally": "--allié",
    "--foe": "--ennemi",
    "--npc": "--pnj",
    "--output": "--sortie",
    "--picture": "--image",
    "--player": "--joueur",
    "--port": "--port",
    "--portrait": "--portrait",
    "--pregens": "--prétirés",
    "--quote": "--citation",
    "--resume": "--reprendre",
    "--retire": "--retraite",
    "--rolls": "--jets",
    "--rounds": "--rounds",
    "--scene": "--scène",
    "--scenes": "--scènes",
    "--secret": "--secret",
    "--open": "--ouverte",
    "--seed": "--graine",
    "--session": "--séance",
    "--step": "--pas-à-pas",
    "--story": "--récit",
    "--table": "--table",
    "--to": "--à",
    "--url": "--url",
    "--version": "--version",
    "--who": "--qui",
    "--why": "--motif",
    "--with": "--avec",
}
_PLACEHOLDERS = {
    "ADVERSARY": "ADVERSAIRE",
    "ALIAS": "ALIAS",
    "BASE": "BASE",
    "CHANGE": "VARIATION",
    "COMMAND": "COMMANDE",
    "DAY": "JOUR",
    "DIR": "DOSSIER",
    "EXPR": "EXPR",
    "FACES": "FACES",
    "FILE": "FICHIER",
    "FOLDER": "DOSSIER",
    "HEX": "HEX",
    "ITEM": "ÉLÉMENT",
    "K": "K",
    "LABEL": "INTITULÉ",
    "LIST": "LISTE",
    "MARK": "MARQUE",
    "N": "N",
    "NAME": "NOM",
    "RULE": "RÈGLE",
    "SCRIPT": "SCRIPT",
    "SN": "SN",
    "TEST": "TEST",
    "TEXT": "TEXTE",
    "TITLE": "TITRE",
    "VALUE": "VALEUR",
    "WHO": "QUI",
}
_VALUES = {
    "all": "tous",
    "comma": "virgule",
    "log": "journal",
    "no": "non",
    "overturned": "infirmé",
    "semicolon": "point-virgule",
    "tab": "tabulation",
    "upheld": "maintenu",
    "yes": "oui",
}
TERMS = _OPTIONS | _PLACEHOLDERS | _VALUES

# Understood, but never shown.
_SYNONYMS = {"genre": "--kind", "type": "--kind"}

_TERM = r"[\w-]+"


class Glossary(Protocol):
    TERMS: Mapping[str, str]


@cache
def terms() -> Mapping[str, str]:
    own = (cast(Glossary, part_of(game, "greffe.projections.{game}.vocabulary")) for game in GAMES)
    return TERMS | {term: french for game in own for term, french in game.TERMS.items()}


def in_french(syntax: str) -> str:
    """A term, or a piece of syntax such as `--gear NAME=N`. It is not for anyone's own words."""
    return re.sub(_TERM, lambda found: terms().get(found[0], found[0]), syntax)


def meant(typed: str, among: Iterable[str]) -> str | None:
    """The term that was typed, in either language, whatever its case and accents."""
    wanted = fold(_SYNONYMS.get(fold(typed), typed))
    return next((term for term in among if wanted in (fold(term), fold(in_french(term)))), None)
