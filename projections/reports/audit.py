"""All that an audit says of an entry, short of deciding it again."""

from collections.abc import Iterator

from greffe.domain.campaign.free_dice import RollSealed, RollShown
from greffe.domain.campaign.seals import Sealed, SealOpened
from greffe.domain.dice.ledger import DiceThrown
from greffe.projections.moments import Moment, Record
from greffe.projections.reports.gist import gist
from greffe.projections.reports.status import house_rules, whereabouts
from greffe.projections.sessions import provenance
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _, as_typed, labelled, listing, quoted
from greffe.projections.text.lines import Line, Tone, dotted, indented, section
from greffe.projections.wording import games
from greffe.projections.wording.entries import entry_keys, tell
from greffe.projections.wording.refusals import phrase
from greffe.projections.wording.rolls import roll_keys, roll_of, source_of
from greffe.projections.wording.sheets import card_of, sheet_keys, sheet_lines

Fact = tuple[str, str]


class Audit:
    """Audits of one episode may share their `origins`, and stop `depth` sequels down a chain."""

    def __init__(
        self,
        episode: Episode,
        number: int,
        origins: provenance.Origins | None = None,
        depth: int | None = None,
    ) -> None:
        origins = origins or provenance.Origins(episode)
        self._episode = episode
        self.moment = moment = episode.at(number)
        self.roll = episode.rolls.get(number)
        self.voided_by = episode.voided.get(number)
        self.sequels = [episode.at(later) for later in _sequels(episode.record, number, depth)]
        self.proofs = origins.proofs(self.roll.dice if self.roll else ())
        self.rerolls = origins.rerolls(number)
        self.rerolled_as = episode.rerolls.get(number)
        self.reroll_of = next((first for first, again in self.rerolls if again == number), None)
        self.seeded = moment.ledger.after(moment.entry.events).seeded
        self.renewals = origins.renewals(number) if self.proofs else []
        party = [*self.roll.who, self.roll.opponent] if self.roll else []
        known = moment.before.characters
        self.party = [known[who] for who in party if who in known]
        self.struck_by = episode.struck.get(number)
        self.corrected = episode.corrected(number)
        self.sealed_values = provenance.sealed_values(episode.as_told(moment).own)
        self.gist = gist(episode, number)
        if self.gist and self.corrected:
            self.gist = labelled(_("As it now counts"), self.gist)

    def facts(self) -> list[Fact]:
        """The dice, and all else that went into the result."""
        if self.roll is None:
            return []
        return [(_("Dice"), self._origin()), *games.audit(self.moment.game).terms(self.moment)]

    def rules(self) -> list[Fact]:
        """Those that read the dice, if a game's did."""
        rules = (f"{name} = {phrase(v)}" for name, v in house_rules(self.moment.before).items())
        rule = games.audit(self.moment.game).rule(self.moment) if self.roll else ""
        return [(_("Rule"), rule), (_("House rules"), as_typed(", ".join(rules)))] if rule else []

    def standing(self) -> list[str]:
        """Whether the entry still counts, and any free reroll that it is part of."""
        notes = []
        if by := self.voided_by:
            amended = self._episode.at(by).entry.amends
            notes.append(
                _("Void: replaced by entry {entry}.", entry=by)
                if amended
                else _("Void: undone by entry {entry}.", entry=by)
            )
        if self.struck_by:
            notes.append(_("Struck by entry {entry}.", entry=self.struck_by))
        return notes + [provenance.reroll_note(*pair) for pair in self.rerolls]

    def claims(self) -> Iterator[str]:
        """What is proved, and what is not."""
        if self.seeded:
            yield _(
                "This session's dice come from a chosen seed: whoever knew it could foresee them."
            )
        for renewal in self.renewals:
            yield _(
                "The dice were renewed in entry {entry}, when a backup was restored. Not proved:"
                " that the GM tried no other chain first, or what was played after that backup was"
                " made.",
                entry=renewal,
            )
        entry = self.moment.entry
        if entry.by:
            seat = self.moment.before.characters.get(entry.by)
            yield _(
                "Sent through this seat's link: {name}. That does not prove who sent it, since the"
                " GM holds every link.",
                name=seat.name if seat else entry.by,
            )
        if any(proof.nonce for proof in self.proofs):
            yield _(
                "Proved: the drawn faces were fixed by the anchor, the recorded words and the"
                " nonce."
            )
            yield _(
                "If the player's own device made the nonce, the GM could not foresee these dice."
                " Only that device can tell."
            )
        if plain := [proof for proof in self.proofs if not proof.nonce]:
            yield from provenance.drawn_claims(self._episode.at(plain[0].entry).ledger)
        if (thrown := entry.find(DiceThrown)) and thrown.declared:
            yield _("Not proved: declared dice were read off the table, and rest on the GM's word.")
        yield from (fixed.claim for fixed in self.sealed_values)
        if entry.find(SealOpened) or any(later.entry.find(SealOpened) for later in self.sequels):
            yield _("Proved: the secret was written when it was sealed, and never changed.")
        elif entry.find(Sealed):
            yield _("The seal is closed: only a reveal can show what it covers.")
        if entry.find(RollSealed) or entry.find(RollShown):
            yield _("Not proved: a secret roll does not draw on the anchor.")

    def lines(self) -> Iterator[Line]:
        moment = self.moment
        recorded = _("recorded {time} UTC", time=moment.entry.at.replace("T", " ").rstrip("Z"))
        entry = _("Entry {entry}", entry=moment.number)
        yield Line(
            dotted(entry, whereabouts(moment.after), moment.entry.at and recorded), Tone.HEADING
        )
        yield from indented([Line(self.gist)] if self.gist else [])
        yield from indented(tell(moment), moment.number)
        yield from indented(Line(note, Tone.WARNING) for note in self.standing())
        if self.corrected:
            yield from section(_("As it now counts, after a correction"), tell(self.corrected))
        if amended := moment.entry.amends:
            yield from section(_("What it replaces"), tell(self._episode.at(amended)))
        proofs = dict.fromkeys(fact for proof in self.proofs for fact in _proof_facts(proof))
        facts = [*self.facts(), *self.rules(), *proofs]
        yield from section(_("How it was reached"), [Line(labelled(*fact)) for fact in facts])
        cards = [card_of(moment.before, character) for character in self.party]
        sheets = [line for card in cards for line in sheet_lines(card)]
        yield from section(_("The sheets just before"), sheets)
        since = (line for later in self.sequels for line in indented(tell(later), later.number))
        yield from section(_("What touches it since"), since)

    def keys(self) -> dict[str, object]:
        moment = self.moment
        keys = entry_keys(moment) | {
            "gist": self.gist,
            "voided": self.voided_by is not None,
            "voided_by": self.voided_by,
            "struck_by": self.struck_by,
            "corrected": entry_keys(self.corrected) if self.corrected else None,
            "replaces": entry_keys(self._episode.at(n)) if (n := moment.entry.amends) else None,
            "rerolled_as": self.rerolled_as,
            "reroll_of": self.reroll_of,
            "seeded": self.seeded,
            "renewals": self.renewals,
            "house_rules": house_rules(moment.before),
            "sheets": [sheet_keys(moment.before, character) for character in self.party],
            "sequels": [entry_keys(later) for later in self.sequels],
            "proof": self.proofs[0] if self.proofs else None,
            "proofs": self.proofs,
            "sealed_values": self.sealed_values,
            "claims": list(self.claims()),
        }
        keys.setdefault("roll", self._revealed_roll())
        return keys

    def _revealed_roll(self) -> dict[str, object] | None:
        for later in self.sequels:
            if later.entry.find(RollShown) and (roll := roll_of(later)):
                return roll_keys(roll, source_of(later))
        return None

    def _origin(self) -> str:
        moment: Moment = self.moment
        if (thrown := moment.entry.find(DiceThrown)) is None:
            return _("thrown in secret, then sealed")
        sources = {
            _("read off physical dice"): thrown.declared,
            _("drawn earlier"): thrown.given - thrown.declared,
            _("drawn by greffe"): len(thrown.faces) - thrown.given,
        }
        origin = ", ".join(f"{source} (×{count})" for source, count in sources.items() if count)
        kept = thrown.carried and _("kept from entry {entry}", entry=moment.entry.amends)
        return dotted(origin, kept)


def _sequels(record: Record, number: int, depth: int | None) -> list[int]:
    """What touches an entry, then what touches those, and so on `depth` times or to the end."""
    found, seen = [(number, 0)], {number}
    for earlier, distance in found:
        if distance != depth:
            fixes = record.amended_into_fixes(range(earlier, earlier + 1))
            touching = {e.entry for e in (*record.about(earlier), *fixes)}
            found += ((later, distance + 1) for later in touching - seen)
            seen |= touching
    return sorted(later for later, _distance in found[1:])


def _proof_facts(proof: provenance.Proof) -> list[Fact]:
    link = _("Link {index} (entry {entry})", index=proof.index, entry=proof.entry)
    words = listing(map(quoted, proof.words)) or _("none")
    nonce = [(_("Nonce mixed in"), proof.nonce)] if proof.nonce else []
    return [
        (_("Dice anchor"), proof.anchor),
        (_("Words mixed in"), words),
        *nonce,
        (link, proof.link),
    ]
