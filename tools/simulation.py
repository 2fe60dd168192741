"""Simulated campaigns, for the benchmark. They are recorded through the application.

Each session has a new adversary, who retires at its end, and about a quarter of its entries are
notes. Every 50 sessions, the party retires and another takes over.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign import characters, scenes, sessions
from greffe.domain.campaign.free_dice import RollFreely
from greffe.domain.campaign.mending import disputes
from greffe.domain.campaign.notes import Note
from greffe.domain.dystopie import catalogue, drugs, fights, points, powers, state, wounds
from greffe.domain.dystopie import rolls as pools
from greffe.domain.dystopie.sheet import DystopieSheet, Nature, Points
from greffe.domain.hyde import emotions
from greffe.domain.hyde.joker import SpendJoker
from greffe.domain.hyde.rolls import RollTest
from greffe.domain.hyde.sheet import PREGENS, Trait
from greffe.domain.table import AnyTable
from greffe.replays.actions.action import AnyAction
from greffe.replays.actions.corrections import Undo
from greffe.replays.actions.hyde import Hide
from greffe.replays.actions.notebook import NoteSecretly
from greffe.replays.actions.seals import OpenSeal, OpenSession
from greffe.replays.application import campaigns
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from greffe.replays.recording.world import World

SESSION_LENGTH = 150
USUAL_SESSIONS = 50

Move = AnyAction

_WORDS = "la porte cède sous le brouillard et personne ne sait qui a crié dans l'escalier".split()  # noqa: SIM905
_MERCENARY = DystopieSheet(
    "",
    physical={"Agilité": 3, "Force": 3},
    mental={"Volonté": 3},
    skills={"Tir": 6, "Esquive": 5, "Piratage": 5},
    velocity=2,
    maximum=Points(4, 4, 3),
    nature=Nature.EVEILLE,
    weapons={"Pistolet": 2},
    armour=1,
    health=20,
)
_PARTIES: dict[str, list[Any]] = {
    "hyde": list(PREGENS.values()),
    "dystopie": [replace(_MERCENARY, name=name) for name in ("Kade", "Nyx", "Brume", "Vesna")],
}
_PREPARATION: dict[str, list[Move]] = {
    "hyde": [],
    "dystopie": [
        catalogue.DefinePower("Écho", state.Power(state.PowerKind.PSYCONSCIENCE, 1)),
        catalogue.DefineDrug("Flash", state.Drug(1, 0, 1, 3)),
    ],
}


def simulate(path: Path, game: str, count: int) -> None:
    """Create a campaign of `count` sessions, of which the last is left open."""
    random = Random(count)
    world = World(random_bytes=random.randbytes)
    campaigns.create(path, "Simulation", game, world)
    with Application(path, world) as application, application.writing():
        application.makes_backups = False
        for number in range(count):
            for move in _preparation(game, application.table, number):
                application.record(GM, move)
            while application.entries < (number + 1) * SESSION_LENGTH - 2:
                with suppress(Refusal):
                    application.record(
                        GM, _move(game, application.table, application.entries, random)
                    )
            if number + 1 < count:
                active = application.whole_table.active
                (foe,) = (character for character in active if not character.is_player)
                application.record(GM, characters.Edit(foe.id, foe.sheet, retire=True))
                application.record(GM, sessions.EndSession())


def _preparation(game: str, table: AnyTable, number: int) -> Iterator[Move]:
    if number == 0:
        yield from _PREPARATION[game]
    if number % USUAL_SESSIONS == 0:
        for player in table.players:
            yield from map(OpenSeal, player.seals)
            yield characters.Edit(player.id, player.sheet, retire=True)
        yield from map(characters.Add, _PARTIES[game])
    foe = replace(_PARTIES[game][1], name=f"Adversaire {number + 1}", npc=True)
    yield characters.Add(foe)
    yield OpenSession(f"Soirée {number + 1}")
    yield sessions.GiveWord(f"mot {number}", "Mei")


def _move(game: str, table: AnyTable, head: int, random: Random) -> Move:
    def text(words: int) -> str:
        return " ".join(random.choices(_WORDS, k=words))

    who = random.choice(table.players).id
    shared: dict[float, Callable[[], Move]] = {
        0.22: lambda: Note(text(18), random.choice([None, who])),
        0.24: lambda: NoteSecretly(text(12), to=random.choice([(), (who,)])),
        0.28: lambda: scenes.StartScene(text(3)),
        0.30: lambda: RollFreely("2d6+1", text(3)),
        0.31: lambda: Undo() if head % SESSION_LENGTH > 30 else Note(text(18)),
        0.313: lambda: disputes.Dispute(head, text(8), "Theo"),
    }
    draw = random.random()
    if make := next((make for below, make in shared.items() if draw < below), None):
        return make()
    foe = next(character.id for character in table.active if not character.is_player)
    return (_hyde_move if game == "hyde" else _dystopie_move)(table, who, foe, text, random)


def _hyde_move(table: Any, who: str, foe: str, text: Callable[[int], str], random: Random) -> Move:
    character, draw = table.characters[who], random.random()
    if character.acts_to_write and draw < 0.5:
        return Hide(who, text(14))
    if character.seals and draw < 0.1:
        return OpenSeal(character.seals[0])
    if draw > 0.94:
        return SpendJoker(who)
    if draw > 0.84:
        return random.choice([emotions.Up(who, 1, text(4)), emotions.Resist(who, text(6))])
    return RollTest(
        who,
        random.choice(list(Trait)),
        dd=random.choice([None, 9, 11]),
        versus=foe if draw < 0.2 else None,
        charged=random.random() < 0.3,
        label=text(4) if random.random() < 0.6 else "",
    )


def _dystopie_move(
    table: Any, who: str, foe: str, text: Callable[[int], str], random: Random
) -> Move:
    spent, draw = Points(corpus=int(random.random() < 0.2)), random.random()
    if table.fight is None:
        between: list[Move] = [
            fights.RollInitiative((*(player.id for player in table.players), foe)),
            points.Rest(),
            wounds.Heal(who),
            random.choice([drugs.Dose(who, "Flash"), drugs.Wean(who, "Flash")]),
            powers.UsePower(who, "Écho", Points(spiritus=1)),
        ]
        test = pools.RollTest(who=who, characteristic="Force", need=2, points=spent, label=text(4))
        return random.choice(between) if draw < 0.5 else test
    if draw < 0.45:
        attacker = table.fight.turn
        target = who if attacker == foe else foe
        return pools.Attack(
            who=attacker,
            target=target,
            characteristic="Agilité",
            skill="Tir",
            weapon="Pistolet",
            points=spent,
        )
    if draw < 0.55:
        return pools.Defend(who=who, characteristic="Agilité", skill="Esquive")
    return fights.NextTurn() if draw < 0.97 else fights.EndFight()
