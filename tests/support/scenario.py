"""A scenario with one of each thing that a GM writes, and its pictures."""

from support.pictures import saved

SCENARIO = """\
---
title: "Le phare éteint"
tags: [brouillon]
---

## La jetée

Le gardien ment. Voir [[Notes/Le complot|ses raisons]].

> [!quote] À lire
> La mer est **noire**.

![La jetée de nuit](images/la%20jetée.jpg)

- Une botte flotte %%celle du gardien%%
- La lampe est froide
    - Depuis mardi

| Nom | Nombre | Mental | Physique | Social | Son secret |
|---|---|---|---|---|---|
| Maître Orsini | | 3 | 3 | 4 | Il paie les naufrageurs |
| Naufrageur | 3 | 2 | 3 | 1 | |

## La lanterne

> Cent douze marches.

![[lanterne.png]]

1. [ ] Le registre est déchiré

> [!warning] Piège
> La rampe cède.

## Plus tard
"""


def written(folder, text=SCENARIO):
    saved(folder / "images" / "la jetée.jpg", 1)
    saved(folder / "images" / "lanterne.png", 2, form="PNG")
    (path := folder / "phare.md").write_text(text, encoding="utf-8")
    return path
