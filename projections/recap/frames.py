"""The frames of a page's replay: the cards that each entry changed, as the fold gave them."""

from greffe.domain.table import AnyCharacter, AnyTable, CharacterId
from greffe.projections.describe.cards import card_of, changed_characters, stale_cards
from greffe.projections.episodes.episode import Episode
from greffe.projections.models.moments import Moment
from greffe.projections.views.status import on_stage, whereabouts


def frames(episode: Episode) -> dict[str, object]:
    """A step names only the cards that changed, by their place in `cards`; null takes one away."""
    stage = _Stage(episode.moments[0].before)
    place = ""
    steps = []
    for moment in episode.moments:
        step: dict[str, object] = {"entry": moment.number}
        steps.append(step)
        if episode.withdrawn(moment):
            continue
        if changed := stage.advance(moment):
            step["cards"] = changed
        if (here := whereabouts(moment.after)) != place:
            step["place"] = place = here
    return {"cards": list(stage.cards), "facts": list(stage.facts), "steps": steps}


class _Stage:
    """The cards on show. Only those that an entry may have changed are drawn again."""

    def __init__(self, table: AnyTable) -> None:
        self.cards: dict[object, int] = {}
        self.facts: dict[object, int] = {}
        self._table = table
        self._shown: dict[CharacterId, int] = {}
        self._settled = False

    def advance(self, moment: Moment) -> dict[CharacterId, int | None]:
        """The cards that come, change or go with an entry."""
        before, table, shown = self._table, moment.after, self._shown
        self._table = table
        stale = stale_cards(before, table)
        # Someone who is hurt from outside the scene is shown for that entry.
        known = moment.before.characters
        touched = [
            c for c in changed_characters(moment.before, table) if c.id in known and not c.retired
        ]
        same_cast = before.scene is table.scene and len(before.characters) == len(table.characters)
        if self._settled and same_cast and not stale and not touched:
            return {}
        cast = on_stage(table)
        now = self._shown = {
            c.id: shown[c.id] if c.id in shown and c.id not in stale else self._draw(c)
            for c in (*cast, *touched)
        }
        self._settled = len(now) == len(cast)
        return {who: now.get(who) for who in shown | now if shown.get(who) != now.get(who)}

    def _draw(self, character: AnyCharacter) -> int:
        card = card_of(self._table, character)
        meters = tuple((m.key, m.label, m.value, m.top) for m in card.meters)
        written = self.facts.setdefault(card.facts, len(self.facts))
        look = (card.name, card.role, meters, card.states, card.alarm, written)
        return self.cards.setdefault(look, len(self.cards))
