"""Other ways to give commands: the prompt, a script, and a shell that completes them."""

from pathlib import Path
from typing import Annotated

from greffe.cli.errors import UsageError
from greffe.cli.reply import Reply
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.output import terminal
from greffe.cli.terminal.parsing.parameters import argument, flag, one_of
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.cli.terminal.scripts import reading, recording
from greffe.projections.text.language import N_, _
from greffe.projections.text.lines import Line

verbs = Verbs()

_SHELLS = ("bash", "zsh", "fish", "powershell")


@verbs.other("play", N_("Open the prompt for game night."), "play")
def play(context: Context) -> Reply:
    context.application.require_campaign()
    path = context.application.path
    if not terminal.is_interactive():
        raise UsageError(_("play needs a terminal. For commands from a pipe, use: run -"))
    from greffe.cli.terminal.prompt.loop import Prompt

    Prompt(path.absolute(), context.world).run()
    return Reply({"file": path})


@verbs.other(
    "run",
    N_("Record a file of commands, one a line, all or nothing."),
    N_("run evening.txt --dry-run"),
)
def run(
    context: Context,
    script: Annotated[Path, argument("SCRIPT", N_("A text file; - is standard input."))],
    dry_run: Annotated[
        bool, flag("--dry-run", N_("Check the script, and record nothing."))
    ] = False,
) -> Reply:
    context.application.require_campaign()
    context.folder = script.parent
    return recording.record(context, reading.read_path(script), dry_run=dry_run)


@verbs.other(
    "completion",
    N_("Print or install the script by which a shell completes commands and names."),
    "completion bash",
)
def completion(
    context: Context,
    shell: Annotated[str, argument("|".join(_SHELLS))],
    install: Annotated[
        bool,
        flag("--install", N_("Add it to the shell's start-up files. For PowerShell, say how.")),
    ] = False,
) -> Reply:
    from greffe.cli.terminal.completion import shells

    shell = one_of(shell, _SHELLS, "completion", {"pwsh": "powershell"})
    script = shells.script_for(shell)
    if not install:
        return Reply({"script": script}, document=f"{script}\n")
    if shell == "powershell":
        # Whether a profile may run is a security setting, and so is the user's to change.
        advice = _("Nothing was changed. Paste these lines into the file that $PROFILE names.")
        return Reply({"script": script, "file": None}, document=f"# {advice}\n{script}\n")
    path = shells.install_for(shell)
    return Reply(
        {"file": path}, [Line(_("Wrote {path}. Open a new terminal to use it.", path=path))]
    )
