"""Where each die came from, and what that does and does not prove."""

from collections.abc import Iterable

from msgspec import Struct

from greffe.domain.campaign.sessions import RenewDice
from greffe.domain.dice.ledger import DiceThrown, Ledger
from greffe.projections.moments import Moment
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _, quoted
from greffe.projections.wording import games
from greffe.projections.wording.dice import Die


class Proof(Struct, frozen=True):
    """All that is needed to work out a draw's faces, and to tie them to the anchor.

    `nonce` is a seat's, which counts as one last word.
    """

    entry: int
    anchor: str
    index: int
    link: str
    words: tuple[str, ...]
    nonce: str | None
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    seeded: bool


class Fixed(Struct, frozen=True):
    """A sealed value that an entry used, and the `entry` that had fixed it."""

    who: str
    name: str
    value: str
    entry: int

    @property
    def claim(self) -> str:
        return _(
            "Proved: this value ({name}, {value}) was sealed in entry {entry}, and used as sealed.",
            name=self.name,
            value=self.value,
            entry=self.entry,
        )


def sealed_values(moment: Moment) -> list[Fixed]:
    found: list[Fixed] = []
    for who, key, words in () if moment.is_unsure else games.audit(moment.game).values_read(moment):
        character = moment.after.characters.get(who)
        if character and (sealing := character.sealing):
            seals = (
                seal for seal, value in sealing.opened.items() if key == (value.name or value.field)
            )
            found += (Fixed(who, character.name, words, sealing.since[seal]) for seal in seals)
    return list(dict.fromkeys(found))


def proof_of(episode: Episode, number: int) -> Proof | None:
    moment = episode.at(number)
    thrown, ledger = moment.entry.find(DiceThrown), moment.ledger
    if thrown is None or thrown.draw is None:
        return None
    return Proof(
        entry=number,
        anchor=ledger.anchor,
        index=thrown.draw.index,
        link=thrown.draw.link,
        words=ledger.words,
        nonce=moment.entry.last_word or None,
        sides=thrown.sides[thrown.given :],
        faces=thrown.faces[thrown.given :],
        seeded=ledger.seeded,
    )


class Origins:
    """Traces an episode's dice back through its amendments, and remembers what it found."""

    def __init__(self, episode: Episode) -> None:
        self._episode = episode
        self._renewals = [m.number for m in episode.moments if type(m.entry.command) is RenewDice]
        self._traced: dict[tuple[int, int], tuple[int, int] | None] = {}
        self._rerolls: dict[int, list[tuple[int, int]]] = {}
        for pair in episode.rerolls.items():
            for number in pair:
                self._rerolls.setdefault(number, []).append(pair)

    def drawn_at(self, die: Die) -> tuple[int, int] | None:
        """The entry whose draw gave a die, and the die's place in that draw."""
        number, place = die.entry, die.place
        while (number, place) not in self._traced:
            entry = self._episode.at(number).entry
            thrown = entry.find(DiceThrown)
            if thrown is None or place < thrown.declared:
                self._traced[number, place] = None
            elif place >= thrown.carried or entry.amends is None:
                self._traced[number, place] = number, place - thrown.given
            else:
                number = entry.amends
        origin = self._traced[die.entry, place] = self._traced[number, place]
        return origin

    def proofs(self, dice: Iterable[Die]) -> list[Proof]:
        """The draws that gave these dice, the latest first."""
        draws = sorted({origin[0] for die in dice if (origin := self.drawn_at(die))}, reverse=True)
        return [proof for number in draws if (proof := proof_of(self._episode, number))]

    def renewals(self, number: int) -> list[int]:
        """The entries of the session, up to this one, at which its dice were renewed."""
        return [renewal for renewal in self._renewals if renewal <= number]

    def rerolls(self, number: int) -> list[tuple[int, int]]:
        """The free rerolls that an entry is part of: the entry set aside, and the one after."""
        return self._rerolls.get(number, [])


def drawn_claims(ledger: Ledger) -> list[str]:
    if not ledger.words:
        sequence = _("Not proved: no player had given a word, so the GM could pick the sequence.")
    else:
        by = f" ({ledger.last_word_by})" if ledger.last_word_by else ""
        sequence = _(
            "If a player did give the latest word, {word}, the GM could not pick the sequence.",
            word=quoted(ledger.words[-1]) + by,
        )
    return [
        _("Proved: the drawn faces were fixed by the anchor and the recorded words."),
        sequence,
        _(
            "Not proved: the GM can peek at coming dice on a copy of the file. Steering them then"
            " takes an extra roll or word, which the log shows."
        ),
    ]


def reroll_note(first: int, again: int) -> str:
    return _(
        "Dice of entry {first} were set aside, then rolled again in entry {again}: a free reroll.",
        first=first,
        again=again,
    )
