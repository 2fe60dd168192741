"""The characters of Hyde 1888 on the GM's board."""

from collections.abc import Hashable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from greffe.cli.web.forms.answers import called_test
from greffe.cli.web.forms.model import Shortcut, shortcut
from greffe.cli.web.hyde.gm import next_act, reveal, stamped
from greffe.cli.web.pages.gm.board import Person, person
from greffe.cli.web.pages.kept import Kept
from greffe.cli.web.pages.rendering import draw, redraw
from greffe.domain.campaign.calls import Call
from greffe.domain.character import CharacterId
from greffe.domain.hyde.joker import gauge_after_joker, joker_can_help, joker_is_open
from greffe.domain.hyde.resolution import LOWEST_TOTAL, Outcome
from greffe.domain.hyde.rolls import RollTest
from greffe.domain.hyde.sheet import Trait
from greffe.domain.hyde.state import GAUGE_TOP, HydeCharacter, HydeTable
from greffe.projections.hyde import labels
from greffe.projections.hyde.sheets import pacing
from greffe.projections.reports.calls import CallView
from greffe.projections.reports.stamps import stamp
from greffe.projections.text.language import _
from greffe.projections.text.lines import signed
from greffe.projections.wording.entries import scene_title
from greffe.replays.application.view import View

# How far back the last difficulty is looked for.
_RECALLED = 100

Named = tuple[tuple[CharacterId, str], ...]


class Score(Struct, frozen=True):
    trait: Trait
    value: int
    is_secret: bool


class Terms(Struct, frozen=True):
    """What a character's test starts from, and may be given."""

    difficulty: int
    opponents: Named
    assets: tuple[str, ...]


class Joker(Struct, frozen=True):
    """One that may be spent. `gauge` is where its price leaves the character."""

    dice: tuple[int, ...]
    gauge: int
    can_help: bool
    seen: str


class Waiting(Struct, frozen=True):
    call: CallView
    answer: RollTest
    seen: str


class Worn(Struct, frozen=True):
    name: str
    effects: str
    is_visible: bool


class Player(Struct, frozen=True):
    """`terms` is None between sessions. `form_seen` stamps what acts on the transformation."""

    person: Person
    scores: tuple[Score, ...]
    terms: Terms | None
    gear: tuple[Worn, ...]
    emotion: str
    has_trigger: bool
    gauge: int
    joker_is_spent: bool
    waiting: Waiting | None
    is_hyde: bool
    is_prolonged: bool
    form_seen: str
    next_act: str
    acts: tuple[tuple[str, Shortcut], ...]
    top: int = GAUGE_TOP


class Adversary(Struct, frozen=True):
    """A walk-on has no `scores`."""

    person: Person
    scores: tuple[Score, ...]
    terms: Terms
    gear: tuple[Worn, ...]
    about: str
    rank: str
    defence: int
    rank_is_secret: bool
    defence_is_secret: bool
    is_sealed: bool


def draw_cast(view: View, cast: Sequence[HydeCharacter], kept: Kept) -> str:
    table = view.table
    assert isinstance(table, HydeTable)
    if not table.in_session:
        cards = [_redraw("player", _player(view, table, one, None, None), None) for one in cast]
        return draw("before_play", cards, library="hyde/board")
    difficulty = _last_difficulty(view)
    calls = {call.who: call for call in view.calls()}

    def card(one: HydeCharacter, here: Sequence[HydeCharacter]) -> str:
        def drawn() -> str:
            terms = Terms(difficulty, _opponents(one, here), tuple(one.sheet.assets))
            if not one.is_player:
                return _redraw("adversary", _adversary(view, one, terms))
            joker = _joker(table, one) if joker_is_open(table, one.id) else None
            return _redraw("player", _player(view, table, one, terms, calls.get(one.id)), joker)

        return kept.made(table, one.id, (difficulty, calls.get(one.id)), drawn)

    scenes = []
    for scene in (table.scene, *table.beside):
        here = [one for one in cast if one.id in scene.cast]
        players = [card(one, here) for one in here if one.is_player]
        adversaries = [card(one, here) for one in here if not one.is_player]
        if here or scene is table.scene:
            scenes.append((scene.place, scene_title(scene), players, adversaries))
    party = tuple((one.id, one.name) for one in table.players_in_scene)
    chapter = shortcut(_("End the chapter"), "chapter.end")
    together = _redraw("together", party, difficulty, tuple(pacing(table)), chapter)
    return draw("cast", scenes, bool(party), together, library="hyde/board")


def _redraw(macro: str, *data: Hashable) -> str:
    return redraw(macro, *data, library="hyde/board")


def _last_difficulty(view: View) -> int:
    for command in (entry.command for entry in view.latest_entries(_RECALLED)):
        test = command.test if isinstance(command, Call) else command
        if isinstance(test, RollTest) and test.dd is not None and test.call is None:
            return test.dd
    return LOWEST_TOTAL[Outcome.PARTIAL]


def _opponents(character: HydeCharacter, scene: Sequence[HydeCharacter]) -> Named:
    """The other side first."""
    others = (one for one in scene if one is not character and not one.sheet.walk_on)
    ordered = sorted(others, key=lambda one: one.is_player == character.is_player)
    return tuple((one.id, one.name) for one in ordered)


def _player(
    view: View,
    table: HydeTable,
    character: HydeCharacter,
    terms: Terms | None,
    call: CallView | None,
) -> Player:
    who, form = character.id, character.transformation
    sealed = zip(character.hidden_acts, view.secrets.sealed(character), strict=True)
    return Player(
        person(view, character),
        _scores(character),
        terms,
        tuple(_gear(character)),
        labels.emotion(character.sheet),
        has_trigger=character.sheet.trigger is not None,
        gauge=character.gauge,
        joker_is_spent=who in table.jokers,
        waiting=Waiting(call, called_test(view, who), stamp(table, "calls", who)) if call else None,
        is_hyde=character.is_hyde,
        is_prolonged=form is not None and form.last_scene > form.scene,
        form_seen=stamp(table, *stamped("hyde.hide", who)),
        next_act=next_act(character) if character.acts_to_write else "",
        acts=tuple((aside.text, reveal(act)) for act, aside in sealed),
    )


def _joker(table: HydeTable, character: HydeCharacter) -> Joker:
    who = character.id
    test = table.tests[who]
    gauge = gauge_after_joker(table, who)
    seen = stamp(table, *stamped("hyde.joker", who))
    return Joker(test.dice, gauge, joker_can_help(table, who), seen)


def _adversary(view: View, character: HydeCharacter, terms: Terms) -> Adversary:
    sheet = character.sheet
    return Adversary(
        person(view, character),
        () if sheet.walk_on else _scores(character),
        terms,
        tuple(_gear(character)),
        sheet.about,
        sheet.rank.title() if sheet.rank else "",
        sheet.defence,
        rank_is_secret=any(_is_secret(character, trait) for trait in Trait),
        defence_is_secret=_is_secret(character, "defence"),
        is_sealed=character.is_sealed,
    )


def _scores(character: HydeCharacter) -> tuple[Score, ...]:
    score = character.sheet.score
    return tuple(Score(trait, score(trait), _is_secret(character, trait)) for trait in Trait)


def _is_secret(character: HydeCharacter, field: str) -> bool:
    """Whether the players have yet to learn it. The GM's own view knows every field."""
    sealing = character.sealing and replace(character.sealing, lifted=False)
    return not replace(character, sealing=sealing).knows(field)


def _gear(character: HydeCharacter) -> Iterator[Worn]:
    """Only what changes a test while it shows."""
    for name, item in character.sheet.gear.items():
        if item.while_visible:
            effects = (f"{trait.title()} {signed(n)}" for trait, n in item.while_visible.items())
            yield Worn(name, ", ".join(effects), name in character.visible_gear)
