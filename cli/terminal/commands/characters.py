"""What `add` and `edit` share in every game, hidden adversaries included."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any, TypeVar

from msgspec.structs import replace

from greffe.cli.terminal.parsing.parameters import argument, flag, not_both, option
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import OptionGroup
from greffe.domain.basics import names
from greffe.domain.basics.notices import Noun
from greffe.domain.character import Sheet, Side
from greffe.projections.text.language import N_, _, as_typed
from greffe.projections.text.vocabulary import meant
from greffe.replays.actions.characters import AddCharacter, EditCharacter, discreetly
from greffe.replays.application.scope import Scope
from greffe.replays.errors import GreffeError

S = TypeVar("S", bound=Sheet)
V = TypeVar("V")

Name = Annotated[str, argument("NAME")]
Count = Annotated[
    int | None, option("--count", "N", N_("A group of N adversaries, each with a number."))
]


Open = Annotated[bool, flag("--open", N_("Show players the adversary's whole sheet."))]


class Casting(OptionGroup, frozen=True, kw_only=True):
    player: Annotated[str | None, option("--player", "NAME", N_("Who plays the character."))] = None
    about: Annotated[
        str | None, option("--about", "TEXT", N_("A description, which players see."))
    ] = None
    portrait: Annotated[
        Path | None, option("--portrait", "FILE", N_("A picture of the character."))
    ] = None
    npc: Annotated[
        bool, flag("--npc", N_("An adversary. Its numbers are sealed until the dice use them."))
    ] = False
    ally: Annotated[bool, flag("--ally", N_("An adversary on the party's side."))] = False
    foe: Annotated[
        bool, flag("--foe", N_("An adversary against the party, as it is unless said."))
    ] = False
    secret: Annotated[
        bool, flag("--secret", N_("An adversary that stays behind the screen until introduced."))
    ] = False
    open: Open = False


class Editing(OptionGroup, frozen=True, kw_only=True):
    name: Annotated[str | None, option("--name", "NAME", N_("A new name."))] = None
    drop: Annotated[
        list[str] | None, option("--drop", "ITEM", N_("Take something off the sheet."))
    ] = None
    retire: Annotated[bool, flag("--retire", N_("The character leaves the campaign."))] = False


def add(scope: Scope, sheet: Sheet, casting: Casting, count: int | None) -> Order:
    sheet = replace(sheet, npc=casting.ally or casting.foe)
    return AddCharacter(_cast(scope, sheet, casting), count, casting.secret, casting.open)


def edit(
    scope: Scope, typed: str, casting: Casting, editing: Editing, revise: Callable[[S], S]
) -> Order:
    character = scope.hidden.edited(typed, secret=casting.secret)
    with nullcontext() if character.id in scope.table.characters else discreetly():
        sheet = replace(_cast(scope, revise(character.sheet), casting), **given(name=editing.name))
    return EditCharacter(character.id, sheet, editing.retire, casting.open)


def given(**values: object) -> dict[str, Any]:
    """Those of these options that were typed."""
    return {name: value for name, value in values.items() if value is not None}


def dropped(typed: Iterable[str], **lists: Collection[str]) -> dict[str, set[str]]:
    """What `--drop` takes from each list, which goes by the name of the option that fills it."""
    gone: dict[str, set[str]] = {kind: set() for kind in lists}
    for item in typed:
        prefix, _equals, rest = item.partition("=")
        chosen = (meant(prefix, (f"--{kind}" for kind in lists)) or "").removeprefix("--")
        kinds, wanted = ([chosen], rest) if rest and chosen in lists else (list(lists), item)
        found = names.match(
            wanted, ((name, names.fold(name)) for kind in kinds for name in lists[kind]), Noun.ITEM
        )
        holders = [kind for kind in kinds if found in map(names.fold, lists[kind])]
        if len(holders) > 1:
            message = _(
                "Several things on the sheet have this name. Write one of: {options}",
                options=", ".join(f"--drop {as_typed(f'--{kind}')[2:]}=…" for kind in holders),
            )
            raise GreffeError("ambiguous_name", message)
        gone[holders[0]].add(found)
    return gone


def without(items: Mapping[str, V], gone: Iterable[str]) -> dict[str, V]:
    folded = set(map(names.fold, gone))
    return {name: value for name, value in items.items() if names.fold(name) not in folded}


def _cast(scope: Scope, sheet: S, casting: Casting) -> S:
    not_both(ally=casting.ally, foe=casting.foe)
    side = Side.ALLY if casting.ally else Side.FOE if casting.foe else None
    return replace(
        sheet,
        **given(player=casting.player, about=casting.about, npc=casting.npc or None, side=side),
        **given(portrait=scope.picture(casting.portrait, is_portrait=True)),
    )
