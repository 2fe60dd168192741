"""The French of what is typed in Dystopie alone."""

_OPTIONS = {
    "--addiction": "--accoutumance",
    "--against": "--contre",
    "--armour": "--armure",
    "--corpus": "--corpus",
    "--cost": "--coût",
    "--damage": "--dégâts",
    "--edge": "--avantage",
    "--end": "--fin",
    "--energie": "--énergie",
    "--extra": "--dés-en-plus",
    "--health": "--santé",
    "--implant": "--implant",
    "--kind": "--catégorie",
    "--manoeuvre": "--manœuvre",
    "--nature": "--nature",
    "--need": "--requis",
    "--physical": "--physique",
    "--power": "--pouvoir",
    "--recovery": "--récupération",
    "--skill": "--compétence",
    "--spiritus": "--spiritus",
    "--steps": "--paliers",
    "--velocity": "--vélocité",
    "--weapon": "--arme",
}
_PLACEHOLDERS = {
    "CHARACTERISTIC": "CARACTÉRISTIQUE",
    "DAMAGE": "DÉGÂTS",
    "DRUG": "DROGUE",
    "MANOEUVRE": "MANŒUVRE",
    "POINTS": "POINTS",
    "POWER": "POUVOIR",
    "SKILL": "COMPÉTENCE",
    "STEPS": "PALIERS",
    "TARGET": "CIBLE",
    "WEAPON": "ARME",
}
_VALUES = {
    "complex": "complexe",
    "eveille": "éveillé",
    "excess": "excédent",
    "human": "humain",
    "melee": "mêlée",
    "movement": "mouvement",
    "shooting": "tir",
    "transfigure": "transfiguré",
}
_HOUSE_RULES = {
    "margin": "marge",
    "rest-points": "points-de-repos",
    "skip-fallen": "passer-ceux-à-terre",
    "superficial-wound": "blessure-superficielle",
    "untrained-skill": "sans-compétence",
    "withdrawal-dice": "dés-de-manque",
}
TERMS = _OPTIONS | _PLACEHOLDERS | _VALUES | _HOUSE_RULES
