"""Making campaign files: `demo`, `new` and `backup`."""

from pathlib import Path
from typing import Annotated

from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.parsing.parameters import argument, flag, one_of, option
from greffe.cli.terminal.parsing.texts import clean_text
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.domain.basics.limits import check_name
from greffe.domain.games import GAMES, game_named
from greffe.projections.text.language import N_, _
from greffe.projections.text.lines import Line
from greffe.replays.application import campaigns
from greffe.replays.application.campaigns import SUFFIX
from greffe.replays.errors import GreffeError

verbs = Verbs()


@verbs.other(
    "demo", N_("Play the example campaigns into a folder, and write their recaps."), "demo"
)
def demo(
    context: Context,
    folder: Annotated[Path, argument("DIR", N_("greffe-demo if left out."))] = Path("greffe-demo"),
) -> Reply:
    from greffe.cli.terminal.scripts.demo import play_examples

    return play_examples(folder, context.world)


@verbs.other(
    "new", N_("Create a campaign, in the file NAME.greffe."), N_("new london --game hyde --pregens")
)
def new(
    context: Context,
    name: Annotated[Path, argument("NAME")],
    game: Annotated[str, option("--game", "|".join(GAMES), N_("The game that it plays."))],
    pregens: Annotated[bool, flag("--pregens", N_("Add the ready-made characters."))] = False,
) -> Reply:
    game = one_of(game, GAMES, "--game")
    if pregens and not game_named(game).pregens:
        raise GreffeError(
            "no_pregens", _("This game has no ready-made characters. Leave out --pregens.")
        )
    title = clean_text(name.name.removesuffix(SUFFIX))
    check_name(title)
    path = context.file or name.with_name(name.name.removesuffix(SUFFIX) + SUFFIX)
    result = campaigns.create(path, title, game, context.world, pregens=pregens)
    advice = _("{path} is yours alone: it will hold your secrets. Next: session start", path=path)
    return Reply({**result.keys(), "file": path}, [*result.lines(), Line(), Line(advice)])


@verbs.other(
    "backup",
    N_("Make a consistent copy of the campaign, even while it is in use."),
    N_("backup copy.greffe.bak"),
)
def backup(
    context: Context, file: Annotated[Path, argument("FILE", N_("A file that does not exist yet."))]
) -> Reply:
    context.application.back_up(file)
    return Reply({"file": file}, [Line(_("Wrote {path}. It holds the GM's secrets.", path=file))])
