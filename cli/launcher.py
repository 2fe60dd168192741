"""The `greffe` executable."""

import gc
import signal
import sys
from types import FrameType

# A command makes few cycles and ends soon, and collecting during imports costs it a tenth.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
_ENDED_BY_SIGNAL = 128


def launch() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    _unwind_when_ended()
    from greffe.cli.terminal.main import main

    status = main(sys.argv[1:])
    gc.freeze()  # Spares the interpreter a last pass over everything that was imported.
    sys.exit(status)


def _unwind_when_ended() -> None:
    """By default these signals end the process on the spot, and leave its drafts behind."""
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
        number = getattr(signal, name, None)
        # One that is ignored, as under nohup, stays so.
        if number and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, _exit)


def _exit(number: int, _frame: FrameType | None) -> None:
    sys.exit(_ENDED_BY_SIGNAL + number)
