"""The time from starting the download to holding its first page, against pip's install."""

from pathlib import Path
from statistics import median
from time import perf_counter

from bundle.desktop import Desktop, get, unzipped

GOAL = 1.25
TURNS = 21


def holds(zipped: Path, installed: Path) -> bool:
    with unzipped(zipped) as desktop:
        _turn(desktop, installed)  # It fills the system's caches.
        turns = [_turn(desktop, installed) for _ in range(TURNS)]
    # Turn by turn, since a machine's speed drifts but is much the same for two runs in a row.
    ratio = median(download / install for download, install in turns)
    download, install = (median(times) * 1000 for times in zip(*turns, strict=True))
    print(f"To the first page, in {TURNS} turns: download {download:.0f} ms, pip {install:.0f} ms")
    print(f"Ratio {ratio:.2f}, goal at most {GOAL}{'' if ratio <= GOAL else ' MISSED'}")
    return ratio <= GOAL


def _turn(desktop: Desktop, installed: Path) -> tuple[float, float]:
    return _seconds(desktop, desktop.program), _seconds(desktop, installed)


def _seconds(desktop: Desktop, program: Path) -> float:
    start = perf_counter()
    with desktop.serving(program) as link:
        get(link)
        return perf_counter() - start
