"""The verbs of Hyde 1888."""

VERBS = {
    "characters": {"add": ("ajouter",), "edit": ("modifier",), "wear": ("porter",)},
    "rolls": {"roll": ("jet", "test", "lancer"), "joker": ("relancer",)},
    "gauge": {
        "up": ("monter",),
        "down": ("baisser",),
        "resist": ("resister",),
        "humanity": ("humanite",),
        "prolong": ("prolonger",),
        "revert": ("revenir",),
    },
    "acts": {"hide": ("cacher",), "reveal": ("reveler",), "acts": ("actes",)},
}


SIGNS = {"+": "up", "-": "down"}
