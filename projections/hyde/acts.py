"""Hidden acts: those that came to light, those still sealed and, for the GM, what they say."""

from collections.abc import Iterator

from msgspec import Struct

from greffe.domain.hyde.acts import pace
from greffe.domain.hyde.state import HiddenAct, HydeCharacter, HydeTable
from greffe.projections.hyde.sheets import acts_to_write, pace_of
from greffe.projections.sessions.asides import Secrets
from greffe.projections.text.language import _, labelled
from greffe.projections.text.lines import Line, Tone


class Acts(Struct, frozen=True):
    """`texts` holds, by entry, the sealed acts that the reader may see."""

    table: HydeTable
    characters: list[HydeCharacter]
    texts: dict[int, str]
    for_gm: bool

    def keys(self) -> dict[str, object]:
        return {"characters": list(map(self._character_keys, self.characters))}

    def lines(self) -> list[Line]:
        lines = [line for character in self.characters for line in self._lines(character)]
        return lines or [Line(_("Nobody has been Hyde yet."))]

    def _character_keys(self, character: HydeCharacter) -> dict[str, object]:
        return {
            "name": character.name,
            "sealed": list(map(self._act_keys, character.hidden_acts)),
            "revealed": character.revealed_acts,
            "to_write": character.acts_to_write,
        }

    def _act_keys(self, act: HiddenAct) -> dict[str, object]:
        keys: dict[str, object] = {"entry": act.entry, "place": act.place}
        if text := self.texts.get(act.entry):
            keys |= {"text": text, "pace": pace(self.table, act).name.lower()}
        return keys

    def _lines(self, character: HydeCharacter) -> Iterator[Line]:
        yield Line(character.name, Tone.HEADING)
        for revealed in character.revealed_acts:
            yield Line(labelled(_("Came to light"), revealed), margin="")
        for act in character.hidden_acts:
            if text := self.texts.get(act.entry):
                yield Line(labelled(pace_of(self.table, act), text), Tone.SECRET, margin=_("GM"))
            else:
                sealed = _("Still hidden (sealed in entry {entry})", entry=act.entry)
                yield Line(sealed, Tone.QUIET, margin="")
        if self.for_gm and character.acts_to_write:
            yield Line(acts_to_write(character.acts_to_write), Tone.WARNING, margin=_("GM"))


def acts(table: HydeTable, secrets: Secrets) -> Acts:
    marked = [character for character in table.characters.values() if character.transformation]
    texts = {aside.after: aside.text for character in marked for aside in secrets.sealed(character)}
    return Acts(table, marked, texts, secrets.is_gm)
