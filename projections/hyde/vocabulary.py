"""The French of what is typed in Hyde 1888 alone."""

_OPTIONS = {
    "--adv": "--avantage",
    "--bonus": "--bonus",
    "--charged": "--chargé",
    "--combat": "--combat",
    "--die": "--position",
    "--dis": "--désavantage",
    "--hidden": "--caché",
    "--hobby": "--hobby",
    "--not-recurring": "--non-récurrent",
    "--physique": "--physique",
    "--rank": "--rang",
    "--recurring": "--récurrent",
    "--social": "--social",
    "--talent": "--talent",
    "--trade": "--métier",
    "--trigger": "--déclencheur",
    "--using": "--atout",
    "--visible": "--visible",
    "--vision": "--vision",
    "--vs": "--contre",
}
_PLACEHOLDERS = {
    "ASSET": "ATOUT",
    "FACE": "FACE",
    "GEAR": "ÉQUIPEMENT",
    "RANK": "RANG",
    "TRAIT": "TRAIT",
    "TRIGGER": "ÉMOTION",
}
_HOUSE_RULES = {
    "contagion-chains": "contagion-en-chaîne",
    "critical-failure-raises": "hausse-sur-échec-critique",
    "criticals-stand": "critiques-maintenus",
    "gauge-after-hyde": "jauge-après-hyde",
    "partial-raises": "hausse-sur-succès-partiel",
    "rises-stack": "hausses-cumulées",
}
TERMS = _OPTIONS | _PLACEHOLDERS | _HOUSE_RULES
