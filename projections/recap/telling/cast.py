"""What befalls characters in any game: comings and goings, marks and counters, a run at a time."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from msgspec.structs import replace

from greffe.domain.basics.names import fold
from greffe.domain.campaign import characters, counters, marks, scenes
from greffe.domain.table import CharacterId
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind, capitalised, ended, sentence
from greffe.projections.recap.runs import company, others, runs
from greffe.projections.text.language import N_, _, labelled, listing, varied

# Each wording, for one character and for several.
_JOINS = ((N_("{name} joins the story."),), (N_("{names} join the story."),))
_ENTERS = (
    (N_("{name} enters the scene."), N_("{name} arrives."), N_("{name} appears.")),
    (N_("{names} enter the scene."), N_("{names} arrive."), N_("{names} appear.")),
)
_LEAVES = (
    (N_("{name} leaves the scene."), N_("{name} is no longer there.")),
    (N_("{names} leave the scene."), N_("{names} are no longer there.")),
)
_EXCUSED = ((N_("{name} is absent from now on."),), (N_("{names} are absent from now on."),))


def cast_beats(moments: Sequence[Moment]) -> Iterator[Beat]:
    for who_moves, wordings in (
        (_joining, _JOINS),
        (_entering, _ENTERS),
        (_leaving, _LEAVES),
        (_excused, _EXCUSED),
    ):
        yield from _movements(moments, who_moves, wordings)
    yield from map(_marked, runs(moments, _mark))
    yield from filter(None, map(_counted, _counter_runs(moments)))


def _joining(moment: Moment) -> list[CharacterId]:
    added = moment.entry.all(characters.CharacterAdded) if moment.before.in_session else ()
    return [event.who for event in added if not event.sheet.npc]


def _entering(moment: Moment) -> list[CharacterId]:
    announced = isinstance(moment.entry.command, scenes.Enter | characters.Introduce)
    return [event.who for event in moment.entry.all(scenes.Entered)] if announced else []


def _leaving(moment: Moment) -> list[CharacterId]:
    announced = isinstance(moment.entry.command, scenes.Leave)
    return [event.who for event in moment.entry.all(scenes.Left)] if announced else []


def _excused(moment: Moment) -> list[CharacterId]:
    return [event.who for event in moment.entry.all(scenes.Excused)]


def _movements(
    moments: Sequence[Moment],
    who_moves: Callable[[Moment], list[CharacterId]],
    wordings: tuple[Sequence[str], Sequence[str]],
) -> Iterator[Beat]:
    for run in runs(moments, lambda moment: bool(who_moves(moment)) or None):
        group = tuple(dict.fromkeys(who for moment in run for who in who_moves(moment)))
        names = company(map(run[-1].name, group))
        wording = varied(run[0].number, *wordings[len(group) > 1])
        yield _beat(run, capitalised(_(wording, name=names, names=names)), group)


def _mark(moment: Moment) -> str | None:
    marked = moment.entry.find(marks.Marked)
    return marked.mark if marked else None


def _marked(run: Sequence[Moment]) -> Beat:
    """A mark may be a noun or an adjective of either gender, so no verb leads up to it."""
    group = tuple(event.who for moment in run for event in moment.entry.all(marks.Marked))
    return _beat(run, ended(labelled(company(map(run[-1].name, group)), _mark(run[0]))), group)


def _counter_runs(moments: Sequence[Moment]) -> Iterator[list[Moment]]:
    """The moves that share a reason, and then a whole scene's moves that give none.

    Setting a counter, with no reason given, is bookkeeping.
    """
    yield from runs(moments, _explained)
    unexplained = defaultdict(list)
    for moment in moments:
        move, table = moment.entry.find(counters.CounterMoved), moment.after
        if move and not move.why and not getattr(moment.entry.command, "sets", False):
            unexplained[table.in_session, table.scene.entry, fold(move.label)].append(moment)
    yield from unexplained.values()


def _explained(moment: Moment) -> Hashable:
    move = moment.entry.find(counters.CounterMoved)
    return (fold(move.label), move.why) if move and move.why else None


def _counted(run: Sequence[Moment]) -> Beat | None:
    """A counter's name has no known number or gender, so nothing is made to agree with it."""
    moves = [move for moment in run for move in moment.entry.all(counters.CounterMoved)]
    net: dict[CharacterId, int] = defaultdict(int)
    for move in moves:
        net[move.who] += move.after - move.before
    by_amount = defaultdict(list)
    for who, amount in net.items():
        by_amount[amount].append(run[-1].name(who))
    changes = [_change(names, amount) for amount, names in by_amount.items() if amount]
    if not changes:
        return None
    counter = counters.spelling(run[0].after.characters[moves[0].who], moves[0].label)
    text = _("The count of {counter} {changes}.", counter=counter, changes=listing(changes))
    text = f"{sentence(moves[0].why)} {text}" if moves[0].why else text
    return replace(_beat(run, text, tuple(net)), at=run[-1].number)


def _change(names: Sequence[str], amount: int) -> str:
    wording = N_("goes up by {n} for {names}") if amount > 0 else N_("goes down by {n} for {names}")
    return _(wording, n=abs(amount), names=company(names))


def _beat(run: Sequence[Moment], text: str, who: tuple[CharacterId, ...]) -> Beat:
    return Beat(Kind.EVENT, run[0].number, text, who, also=others(run))
