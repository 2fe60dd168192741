"""What the benchmarks share: their campaigns, their ratios and their table of results."""

import subprocess
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import NamedTuple, NoReturn

import typer

from greffe.domain.games import GAMES
from simulation import simulate

GREFFE = str(Path(sys.executable).with_name("greffe"))
# A child's peak starts from its parent's, so a small process stands between.
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=-3);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class Result(NamedTuple):
    measure: str
    value: float
    goal: float
    unit: str = "×"
    at_least: bool = False

    @property
    def holds(self) -> bool:
        return self.value >= self.goal if self.at_least else self.value <= self.goal


def build(folder: Path, sizes: Sequence[int]) -> dict[str, list[Path]]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = {game: [folder / f"{game}-{size}.greffe" for size in sizes] for game in GAMES}
    wanted = {
        path: (game, size) for game in GAMES for path, size in zip(paths[game], sizes, strict=True)
    }
    with ProcessPoolExecutor() as pool:
        for job in [
            pool.submit(simulate, p, *what) for p, what in wanted.items() if not p.exists()
        ]:
            job.result()
    return paths


def ratio(these: Sequence[float], those: Sequence[float]) -> float:
    """Turn by turn, since a machine's speed drifts but is much the same for two runs in a row."""
    return median(this / that for this, that in zip(these, those, strict=True))


def peak_megabytes(command: Sequence[str]) -> float:
    peak = subprocess.check_output([sys.executable, "-c", _PEAK, *command])
    return int(peak) / (1e6 if sys.platform == "darwin" else 1e3)


def column(game: str, results: Iterable[Result]) -> list[Result]:
    """Each figure is told as it comes, since the table may be an hour away."""
    found = []
    for result in results:
        print(f"{game}: {result.measure}: {result.value:.2f} {result.unit}", file=sys.stderr)
        found.append(result)
    return found


def report(columns: Sequence[Sequence[Result]]) -> NoReturn:
    """Print a column for each game, and exit with 1 if a goal is missed."""
    print(f"| Measure | Goal | {' | '.join(game.title() for game in GAMES)} |")
    print("|---|---|" + "---|" * len(GAMES))
    for row in zip(*columns, strict=True):
        goal = f"{'≥' if row[0].at_least else '≤'} {row[0].goal:g} {row[0].unit}"
        cells = (
            f"{r.value:.{2 if r.unit == '×' else 0}f}{'' if r.holds else ' MISSED'}" for r in row
        )
        print(f"| {row[0].measure} | {goal} | {' | '.join(cells)} |")
    raise typer.Exit(not all(result.holds for results in columns for result in results))
