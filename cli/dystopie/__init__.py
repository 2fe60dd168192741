"""The verbs of Dystopie."""

VERBS = {
    "characters": {"add": ("ajouter",), "edit": ("modifier",)},
    "rolls": {
        "roll": ("jet", "test", "lancer"),
        "attack": ("attaque", "attaquer"),
        "defend": ("defense", "defendre"),
    },
    "fights": {
        "fight": ("combat", "initiative"),
        "next": ("suivant",),
        "act": ("action", "agir"),
        "surge": ("sursaut",),
    },
    "upkeep": {
        "wound": ("blessure", "blesser"),
        "heal": ("soigner",),
        "shrug": ("ignorer",),
        "rest": ("repos",),
        "restore": ("recuperer",),
    },
    "catalogue": {
        "define manoeuvre": ("definir manoeuvre",),
        "define power": ("definir pouvoir", "definir capacite"),
        "define drug": ("definir drogue",),
        "catalogue": (),
        "use": ("utiliser", "declencher"),
        "dose": (),
        "wean": ("sevrer",),
    },
}


SIGNS: dict[str, str] = {}
