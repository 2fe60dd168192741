"""The `greffe` executable."""

import atexit
import gc
import os
import signal
import sys
from types import FrameType

# A command makes few cycles and ends soon, and collecting during imports costs it a tenth.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
_ENDED_BY_SIGNAL = 128


def launch() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    _unwind_when_ended()
    status: int | None = None

    @atexit.register  # The first to be registered runs last, once every thread has ended.
    def spare_taking_the_modules_apart() -> None:
        if status is not None:
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status)

    from greffe.cli.terminal.main import main

    status = main(sys.argv[1:])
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
