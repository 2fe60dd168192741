"""The `greffe` executable."""

import gc
import sys

# A command makes few cycles and ends soon, and collecting during imports costs it a tenth.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


def launch() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    from greffe.cli.main import main

    status = main(sys.argv[1:])
    gc.freeze()  # Spares the interpreter a last pass over everything that was imported.
    sys.exit(status)
