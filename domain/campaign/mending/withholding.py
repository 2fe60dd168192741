"""What is withheld of an entry that was taken back or reworded. Outputs and `verify` ask here."""

from greffe.domain.campaign.mending.rewording import Retitle, Reword, new_words, words_of
from greffe.domain.log import prose
from greffe.domain.log.entry import Entry, Past
from greffe.domain.log.taken_back import is_taken_back, sequels, taken_back
from greffe.domain.log.withheld import may_be_withheld


def is_withheld_whole(past: Past, entry: Entry) -> bool:
    """Names are hashed with their line, as all words were before version 3."""
    command = entry.command
    hashes_words = command.holds_names or entry.rules < prose.SINCE
    return hashes_words and may_be_withheld(type(command)) and is_taken_back(past, entry.entry)


def standing_for(past: Past, owner: Entry, reference: str) -> str | None:
    """What players get for one of an entry's texts: itself, its rewording, or nothing."""
    if isinstance(command := owner.command, Reword | Retitle):
        return reference if _rewording(past, past.entry(command.entry)) == reference else None
    if not _is_held(past, owner, reference):
        return None
    return (reference == words_of(command) and _rewording(past, owner)) or reference


def _rewording(past: Past, entry: Entry) -> str | None:
    """The latest words given to an entry, unless what they replace is itself gone."""
    if (words := new_words(past, past.about(entry.entry)).get(entry.entry)) is None:
        return None
    return words if _is_held(past, entry, words_of(entry.command)) else None


def _is_held(past: Past, owner: Entry, text: str) -> bool:
    """Whether an entry stands, or an amendment that has kept this text of its own.

    An answer, an edit or a cut may hold it too, but then no correction can take it back.
    """
    family = sequels(past, owner.entry)
    gone = taken_back(past, family)
    heirs = (entry for entry in family if entry.amends and entry.entry not in gone)
    kept = prose.owner_of(text) and any(text in prose.texts_in(heir.command) for heir in heirs)
    return owner.entry not in gone or bool(kept)
