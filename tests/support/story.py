"""A model of what players may know of a campaign. It imports none of greffe's rules."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

MARK = re.compile(r"zq\d{3}z", re.IGNORECASE)


def marks_in(*values):
    return {mark.capitalize() for mark in MARK.findall(str(values))}


@dataclass
class Words:
    """One text, which several entries may share, and the entries that reworded it."""

    first: str = ""
    later: dict[int, str] = field(default_factory=dict)


@dataclass
class Move:
    """A line to type. `names` are its public marks other than `words`.

    `does` plays it on the adversaries, given them by id and the JSON of the entry as it now counts.
    `once` is told its entry's number.
    """

    line: str
    words: Words = field(default_factory=Words)
    names: str = ""
    does: Callable = lambda foes, told: None
    once: Callable = lambda entry: None
    values: dict | None = None
    target: "Foe | None" = None
    kind: str = ""
    place: tuple = ()
    replaces: int | None = None
    undoes: int | None = None
    retracts: int | None = None


@dataclass
class Foe:
    """`values` go by (field, name). `shown` has the places of those that players know."""

    id: str
    name: str
    values: dict
    shown: set = field(default_factory=set)
    has_seals: bool = True
    damage: int = 0
    worn: set = field(default_factory=set)
    # All that was shown at any point, as (id, field, name, value), and what the dice used of it.
    ever: list = field(default_factory=list)
    thrown: list = field(default_factory=list)

    def items(self, *fields):
        return [name for held, name in self.values if held in fields]

    def show(self, *places):
        self.shown |= set(places)
        self.ever += [(self.id, *place, self.values[place]) for place in places]

    def use(self, *places):
        self.show(*places)
        self.thrown += [(place, self.values[place]) for place in places]

    def edit(self, values, derived):
        """Once anything is sealed, so is what the sheet's parts add up to."""
        changed = {place for place in values if self.values.get(place, ...) != values[place]}
        self.shown -= changed | ({derived} if changed and not self.has_seals else set())
        self.has_seals |= bool(changed)
        self.values = self.values | values


class Story:
    def __init__(self):
        self.moves, self.struck = {}, set()

    def stands(self, number):
        later = self.moves.items()
        return number not in self.struck and not any(
            (number in (move.replaces, move.undoes, move.retracts)) and not self.is_undone(entry)
            for entry, move in later
        )

    def is_undone(self, number):
        return any(m.undoes == number and not self.is_undone(n) for n, m in self.moves.items())

    def standing(self, *kinds):
        """In the story's order."""
        found = (n for n, m in self.moves.items() if m.kind in kinds or not kinds)
        return sorted(filter(self.stands, found), key=lambda number: self.moves[number].place)

    def reads(self, words):
        return [words.first, *(text for n, text in words.later.items() if self.stands(n))][-1]

    def foes(self, told):
        foes = {}
        for number in self.standing():
            self.moves[number].does(foes, told.get(number))
        return foes

    def live(self):
        moves = map(self.moves.get, self.standing())
        return marks_in([(self.reads(move.words), move.names) for move in moves])
