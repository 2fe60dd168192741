"""A table of Dystopie, for tests of the domain alone."""

from msgspec.structs import replace

from greffe.domain.campaign.characters import Add, Edit
from greffe.domain.campaign.sessions import EndSession, StartSession
from greffe.domain.dystopie.rolls import Attack, Defend, RollTest
from greffe.domain.dystopie.sheet import DystopieSheet, Nature, Points
from support.playtest import Playtest

KADE, NYX, MILICIEN, DRONE = "c3", "c4", "c5", "c6"
SHEETS = (
    DystopieSheet(
        name="Kade",
        physical={"Agilité": 3},
        mental={"Volonté": 2},
        skills={"Tir": 6},
        velocity=3,
        maximum=Points(spiritus=2, corpus=4),
        weapons={"Pistolet": 3},
        health=8,
    ),
    DystopieSheet(
        name="Nyx",
        physical={"Agilité": 2},
        mental={"Volonté": 4},
        skills={"Tir": 7},
        velocity=2,
        maximum=Points(3, 3, 3),
        nature=Nature.EVEILLE,
    ),
    DystopieSheet(
        name="Milicien", npc=True, physical={"Agilité": 2}, skills={"Tir": 5}, velocity=1, armour=1
    ),
    DystopieSheet(name="Drone", npc=True, physical={"Agilité": 2}, velocity=1),
)


class DystopieTest(Playtest):
    """Kade, Nyx and two adversaries, in an open session."""

    def __init__(self):
        super().__init__("dystopie")
        self.given(*map(Add, SHEETS))
        self.next_session()

    def next_session(self, **options):
        self.given(EndSession(), StartSession("2026-02-07", self.link(0, 0), **options))

    def edit(self, who, **changes):
        if (sheet := replace(self[who].sheet, **changes)) != self[who].sheet:
            self.when(Edit(who, sheet))


def roll(who=KADE, characteristic="Agilité", skill="Tir", **options):
    return RollTest(who=who, characteristic=characteristic, skill=skill, **options)


def attack(who=KADE, target=MILICIEN, **options):
    return Attack(who=who, target=target, characteristic="Agilité", skill="Tir", **options)


def defend(who=KADE, **options):
    return Defend(who=who, characteristic="Agilité", skill="Tir", **options)
