"""The verbs of Hyde 1888."""

VERBS = {
    "characters": {"add": ("ajouter",), "edit": ("modifier",), "wear": ("porter",)},
    "rolls": {"roll": ("jet", "test", "lancer"), "joker": ("joker", "relancer")},
    "calls": {"call": ("appeler", "demander"), "answer": ("répondre",)},
    "gauge": {
        "up": ("monter",),
        "down": ("baisser",),
        "resist": ("résister",),
        "humanity": ("humanité",),
        "prolong": ("prolonger",),
        "revert": ("revenir",),
    },
    "acts": {"hide": ("cacher",), "reveal": ("révéler",), "acts": ("actes",)},
}


SIGNS = {"+": "up", "-": "down"}
