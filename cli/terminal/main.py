"""One command as a process: its file, its language, its output and its exit status."""

import errno
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from greffe.cli.errors import UsageError
from greffe.cli.terminal.completion import COMPLETION_VARIABLE
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.dispatch.runner import perform, refusals_hinted
from greffe.cli.terminal.output import terminal
from greffe.cli.terminal.parsing.words import take_flag, take_option
from greffe.cli.terminal.prompt.secret_input import ask
from greffe.projections.text.language import LANGUAGES, _, speaking
from greffe.replays.errors import GreffeError

_INTERRUPTED = 130


def main(arguments: Sequence[str]) -> int:
    terminal.prepare()
    try:
        with speaking(preferred_language()):
            return _run(list(arguments))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # What is left in the buffer must go somewhere, or Python complains as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _reader_left(error):
            return 0
        with suppress(OSError):
            terminal.complain(
                _(
                    "The command ran, but its output could not be written: {cause}.",
                    cause=error.strerror,
                )
            )
        return 1


def preferred_language() -> str:
    for variable in ("GREFFE_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return _language_of(value)
    if sys.platform == "win32":
        import locale

        return _language_of(locale.getlocale()[0] or "")
    return _language_of(_chosen_on_a_mac()) if sys.platform == "darwin" else LANGUAGES[0]


def _chosen_on_a_mac() -> str:
    """What is started from the Finder has no LANG."""
    import plistlib

    try:
        settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        return str(plistlib.loads(settings.read_bytes())["AppleLanguages"][0])
    except (OSError, ValueError, LookupError):
        return ""


def _reader_left(error: OSError) -> bool:
    """Windows reports a closed pipe as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
    return on_windows or isinstance(error, BrokenPipeError)


def _language_of(locale_name: str) -> str:
    return code if (code := locale_name[:2].lower()) in LANGUAGES else LANGUAGES[0]


def _run(words: list[str]) -> int:
    if instruction := os.environ.get(COMPLETION_VARIABLE):
        from greffe.cli.terminal.completion.shells import answer_shell

        return answer_shell(instruction)
    as_json = take_flag(words, "--json")
    try:
        language = take_option(words, "--lang", "--langue")
        if language is not None and language not in LANGUAGES:
            raise UsageError(_("--lang takes one of: {choices}.", choices=", ".join(LANGUAGES)))
        with speaking(language or preferred_language()):
            file = take_option(words, "--file", "--fichier", "-f")
            path = Path(file) if file else None
            with refusals_hinted(), Context(path, as_json=as_json) as context:
                reply = perform(context, words, ask=ask)
                terminal.answer(reply, as_json)
                return 0 if reply.failure is None else 1
    except GreffeError as error:
        terminal.refuse(error, as_json)
        return 2 if isinstance(error, UsageError) else 1
