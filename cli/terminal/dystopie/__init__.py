"""The verbs of Dystopie."""

VERBS = {
    "characters": {"add": ("ajouter",), "edit": ("modifier",)},
    "rolls": {
        "roll": ("jet", "test", "lancer"),
        "attack": ("attaque", "attaquer"),
        "defend": ("défense", "défendre"),
    },
    "calls": {"call": ("appeler", "demander"), "answer": ("répondre",)},
    "fights": {
        "fight": ("combat", "initiative"),
        "next": ("suivant",),
        "delay": ("retarder", "temporiser"),
        "act": ("action", "agir"),
        "surge": ("sursaut",),
    },
    "upkeep": {
        "wound": ("blessure", "blesser"),
        "heal": ("soigner",),
        "shrug": ("ignorer",),
        "rest": ("repos",),
        "restore": ("récupérer",),
    },
    "catalogue": {
        "define manoeuvre": ("définir manœuvre",),
        "define power": ("définir pouvoir", "définir capacité"),
        "define drug": ("définir drogue",),
        "catalogue": (),
        "use": ("utiliser", "déclencher"),
        "dose": (),
        "wean": ("sevrer",),
    },
}


SIGNS: dict[str, str] = {}
