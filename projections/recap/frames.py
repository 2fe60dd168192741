"""The frames of a page's replay: the cards that each entry changed, as the fold gave them."""

from greffe.domain.campaign.characters import Add, Edit, Introduce, Mark
from greffe.domain.campaign.notes import Note
from greffe.projections.describe.cards import card_of
from greffe.projections.episodes.episode import Episode
from greffe.projections.models.moments import Moment
from greffe.projections.views.status import on_stage, whereabouts


def is_veiled(episode: Episode, moment: Moment) -> bool:
    """Whether the GM wrote something here and took it back, perhaps having forgotten --secret."""
    written = isinstance(moment.entry.command, Note | Add | Introduce | Edit | Mark)
    return written and (moment.number in episode.voided or moment.number in episode.retracted)


def frames(episode: Episode) -> dict[str, object]:
    """A step names only the cards that changed, by their place in `cards`; null takes one away."""
    cards: dict[object, int] = {}
    facts: dict[object, int] = {}
    shown: dict[str, int] = {}
    place = ""
    steps = []
    for moment in episode.moments:
        step: dict[str, object] = {"entry": moment.number}
        steps.append(step)
        if is_veiled(episode, moment):
            continue
        table, now = moment.after, {}
        # Someone who is hurt from outside the scene is shown for that entry.
        touched = [c for c in table.active if c is not moment.before.characters.get(c.id, c)]
        for character in (*on_stage(table), *touched):
            card = card_of(table, character)
            meters = tuple((m.key, m.label, m.value, m.top) for m in card.meters)
            written = facts.setdefault(card.facts, len(facts))
            look = (card.name, card.role, meters, card.states, card.alarm, written)
            now[character.id] = cards.setdefault(look, len(cards))
        if changed := {who: now.get(who) for who in shown | now if shown.get(who) != now.get(who)}:
            step["cards"] = changed
        if (here := whereabouts(table)) != place:
            step["place"] = here
        shown, place = now, here
    return {"cards": list(cards), "facts": list(facts), "steps": steps}
