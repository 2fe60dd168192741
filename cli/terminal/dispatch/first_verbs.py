"""The one-word verbs of greffe 1.0, in both languages. Any other word could then be a name."""

_WORDS = """
act actes action acts add agir ajouter amend annuler attack attaque attaquer audit backup
baisser blesser blessure cacher catalogue chances chercher combat completion contester corriger
creer declencher defend defendre defense demarquer demo des dice dispute dose down edit enter
entrer equite etat executer export exporter fairness fiche fight heal hide humanite humanity
ignorer initiative introduce jet joker jouer journal lancer leave log mark marquer modifier
monter mot new next note noter nouvelle odds play porter pourquoi presenter prolong prolonger
recap recuperer regles rejouer relancer replay repos resist resister rest restore resume retirer
retract reveal reveler revenir revert roll rules run sauvegarder scenario scene seances search
sessions sevrer sheet shrug soigner sortir status suivant surge sursaut test undo unmark up use
utiliser verdict verifier verify wean wear why word wound
"""
FIRST_VERBS = frozenset(_WORDS.split())
