"""The demo: each bundled campaign, played as a user's script would be."""

from importlib.resources import files
from pathlib import Path

from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.dispatch.runner import perform
from greffe.cli.terminal.output import pasting
from greffe.cli.terminal.scripts.reading import decode_text
from greffe.domain.games import GAMES
from greffe.projections.text.language import _, plural, spoken
from greffe.projections.text.lines import Line, Tone, dotted
from greffe.projections.wording import games
from greffe.replays.application import campaigns
from greffe.replays.application.campaigns import SUFFIX, require_free
from greffe.replays.errors import using
from greffe.replays.recording.world import World

FOLDER = Path("greffe-demo")

_RECAPS = (".html", ".md")
_SCRIPT = ".txt"
_EXAMPLES = files("greffe.replays") / "examples"


def play_examples(folder: Path, world: World) -> Reply:
    paths = [folder / f"{game}{SUFFIX}" for game in GAMES]
    written = [path.with_suffix(suffix) for path in paths for suffix in (SUFFIX, *_RECAPS, _SCRIPT)]
    scenarios = [folder / _scenario(game) for game in GAMES]
    with using(folder):
        for path in (*written, *scenarios):
            require_free(path)
        folder.mkdir(parents=True, exist_ok=True)
    lines = [
        line for game, path in zip(GAMES, paths, strict=True) for line in _play(game, path, world)
    ]
    first, last = (
        f"{pasting.program()} -f {pasting.quoted(path)}" for path in (paths[0], paths[-1])
    )
    tries = {
        f"{first} {_('serve')}": _("the GM's screen, in your browser"),
        f"{first} {_('replay 1')}": _("the first evening, entry by entry"),
        f"{first} {_('acts --gm')}": _("what the players do not know yet"),
        f"{first} {_('fairness')}": _("how the dice have fallen"),
        f"{last} {_('recap 1')}": _("a recap, in Markdown"),
        f"{last} {_('play')}": _("the prompt for game night"),
    }
    lines.append(
        Line(
            _("Open {path} in a browser, or try:", path=paths[0].with_suffix(".html")), Tone.HEADING
        )
    )
    for command, what in tries.items():
        # A command stands alone on its line, since zsh takes no comment at its prompt.
        lines += [Line(f"  {what}", Tone.QUIET), Line(f"    {command}", Tone.COMMAND)]
    return Reply({"campaigns": paths, "files": [*written, *scenarios]}, lines)


def _play(game: str, path: Path, world: World) -> list[Line]:
    source = (_EXAMPLES / f"{game}.{spoken()}.txt").read_bytes()
    script = path.with_suffix(_SCRIPT)
    with using(script):
        script.write_bytes(source)
    scenario = _copy_scenario(game, path.parent)
    title = decode_text(source).partition("\n")[0].removeprefix("# ")
    campaigns.create(path, title, game, world, pregens=True)
    with Context(path, world) as context:
        context.application.makes_backups = False
        perform(context, ["run", "--", str(script)])
        for suffix in _RECAPS:
            perform(context, ["recap", "--all", f"--output={path.with_suffix(suffix)}"])
        sessions = plural("{n} session", "{n} sessions", context.table.session)
        entries = plural("{n} entry", "{n} entries", context.view().entries)
        # Only now, so that the recaps have no empty session. Its dice have no seed.
        perform(context, ["session", "start", "--", context.view(gm=True).plan().name])
    return [
        Line(dotted(title, games.messages(game).TITLE, sessions, entries), Tone.HEADING),
        Line(f"  {path}  {_('played from {script}', script=script.name)}"),
        Line(f"  {', '.join(str(path.with_suffix(suffix)) for suffix in _RECAPS)}"),
        Line(f"  {scenario}  {_('the next evening, ready to play')}"),
        Line(),
    ]


def _scenario(game: str) -> str:
    return f"{game}-scenario"


def _copy_scenario(game: str, folder: Path) -> Path:
    """Its pictures, and its text in the language spoken, where the script looks for them."""
    text = folder / _scenario(game) / f"scenario.{spoken()}.md"
    with using(text.parent):
        text.parent.mkdir()
        for file in (_EXAMPLES / _scenario(game)).iterdir():
            if file.name == text.name or not file.name.endswith(text.suffix):
                (text.parent / file.name).write_bytes(file.read_bytes())
    return text
