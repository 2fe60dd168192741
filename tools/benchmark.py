"""Measure greffe against its speed goals, as ratios within one run: python tools/benchmark.py"""

import compileall
import io
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Annotated
from uuid import UUID

import benchmark_pictures
import benchmark_serve
import typer
from benchmark_kit import GREFFE, Result, build, column, peak_megabytes, ratio, report
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from greffe import cli, domain, projections, replays
from greffe.cli.terminal.prompt.loop import Prompt
from greffe.domain.games import GAMES
from greffe.replays.recording.world import World
from greffe.replays.storage.history import History
from greffe.replays.storage.opening import open_file
from simulation import SESSION_LENGTH, USUAL_SESSIONS

IMPORTS = [sys.executable, "-c", "import msgspec, typer, eventsourcing.sqlite"]
ROLLS = {"hyde": "roll ada mental --dd 9", "dystopie": "roll kade agilite tir --need 2"}
QUICK_RUNS, SLOW_RUNS = 41, 3


class Counter(Aggregate):
    """The least that a stock aggregate can do for each event."""

    def __init__(self) -> None:
        self.total = 0

    @event("Added")
    def add(self, amount: int) -> None:
        self.total += amount


def main(
    largest: Annotated[int, typer.Option(help="The largest campaign, in usual sizes.")] = 100,
    folder: Annotated[Path | None, typer.Option(help="Build here, or reuse what is here.")] = None,
) -> None:
    # An installed package has its bytecode; a checkout may not.
    for layer in (cli, domain, projections, replays):
        compileall.compile_dir(layer.__path__[0], quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        sizes = (1, USUAL_SESSIONS, 10 * USUAL_SESSIONS, largest * USUAL_SESSIONS)
        paths = build(folder or Path(scratch), sizes)
        served = benchmark_serve.measure({game: (paths[game][0], paths[game][2]) for game in GAMES})
        columns = [
            column(game, _measure(game, paths[game], largest, Path(scratch))) for game in GAMES
        ]
        pictured = benchmark_pictures.measure({game: paths[game][0] for game in GAMES})
    report([[*chain(*parts)] for parts in zip(columns, served, pictured, strict=True)])


def _measure(game: str, paths: list[Path], largest: int, scratch: Path) -> Iterator[Result]:
    one, usual, tenfold, huge = paths
    roll = ROLLS[game]
    page = scratch / "recap.html"
    _greffe(usual, f"recap {USUAL_SESSIONS // 2} -o {page}")()
    size = Result(
        f"HTML recap of a {SESSION_LENGTH}-entry session", page.stat().st_size / 1000, 300, "kB"
    )

    for name, small, large in _reads(largest):
        first, second = _times([_greffe(one, small), _greffe(huge, large)], QUICK_RUNS)
        yield Result(
            f"`{name}` at {largest} times the usual size ÷ in one session",
            ratio(second, first),
            1.2,
        )
    pairs = [_greffe(path, command) for command in (roll, "undo") for path in (one, huge)]
    times = _times(pairs, QUICK_RUNS)
    for name, first, second in zip(("roll", "undo"), times[::2], times[1::2], strict=True):
        yield Result(
            f"`{name}` at {largest} times the usual size ÷ in one session",
            ratio(second, first),
            1.2,
        )

    # It finds the first entry of both. The first search of each makes its index.
    searches = [_greffe(path, "search Simulation --gm") for path in (usual, tenfold)]
    _times(searches, 1)
    first, second = _times(searches, QUICK_RUNS)
    yield Result(
        "`search --gm` at 10 times the usual size ÷ at the usual size", ratio(second, first), 2
    )

    runs: list[Callable[[], object]] = [
        partial(_run, IMPORTS),
        _greffe(usual, roll),
        partial(_at_the_prompt, usual, roll),
    ]
    imports, process, prompt = _times(runs, QUICK_RUNS)
    print(
        f"{game}: imports {median(imports):.3f} s, a roll {median(process):.3f} s", file=sys.stderr
    )
    yield Result(
        "A roll as a process ÷ importing the three libraries", ratio(process, imports), 1.5
    )
    yield Result("A roll at the prompt ÷ as a process", ratio(prompt, process), 0.1)
    yield Result(
        "Events a second, rebuilding the sheets ÷ stock eventsourcing",
        _fold_ratio(tenfold, scratch),
        5,
        at_least=True,
    )

    whole = {
        "verify": "verify",
        **{
            f"export --format {form}": f"export --format {form} -o {scratch}/out"
            for form in ("log", "csv", "sqlite")
        },
    }
    whole["recap --all --format html"] = f"recap --all -o {page}"
    for name, command in whole.items():
        first, second = _times([_greffe(usual, command), _greffe(tenfold, command)], SLOW_RUNS)
        if name == "verify":
            yield Result("`verify` at the usual size ÷ a roll", median(first) / median(process), 10)
        yield Result(
            f"`{name}` at 10 times the usual size ÷ at the usual size", ratio(second, first), 12
        )
    for name in ("verify", "export --format log"):
        megabytes = peak_megabytes([GREFFE, "-f", str(huge), *whole[name].split()])
        yield Result(
            f"Peak memory of `{name}` at {largest} times the usual size", megabytes, 100, "MB"
        )
    yield size


def _reads(largest: int) -> list[tuple[str, str, str]]:
    """Each command for the one-session campaign, and for the middle of the largest."""
    session = largest * USUAL_SESSIONS // 2
    middle = SESSION_LENGTH // 2
    return [
        ("status", "status", "status"),
        ("sheet --at", f"sheet --at {middle}", f"sheet --at {session * SESSION_LENGTH + middle}"),
        ("replay", "replay 1", f"replay {session}"),
        ("recap", "recap 1", f"recap {session}"),
    ]


def _fold_ratio(path: Path, scratch: Path) -> float:
    with open_file(path) as source, tempfile.TemporaryDirectory(dir=scratch) as folder:
        log, codec, head = source.history.log, source.history.codec, source.history.head
        events = sum(
            len(codec.facts.decode(line).events)
            for line in source.history.lines(range(1, head + 1))
        )
        settings = {
            "PERSISTENCE_MODULE": "eventsourcing.sqlite",
            "SQLITE_DBNAME": f"{folder}/stock.db",
        }
        stock: Application[UUID] = Application(env=settings)
        counter = Counter()
        for _event in range(events - 1):
            counter.add(1)
        stock.save(counter)
        runs = [lambda: History(log, codec, head).now, lambda: stock.repository.get(counter.id)]
        ours, theirs = _times(runs, SLOW_RUNS)
        stock.close()
    rates = (f"{events / median(times):,.0f}" for times in (ours, theirs))
    print(f"{path.name}: events a second, {' against '.join(rates)}", file=sys.stderr)
    return ratio(theirs, ours)


def _at_the_prompt(path: Path, line: str) -> None:
    """From Enter to the next prompt: the command, then the table that stays in view."""
    prompt = Prompt(path, World())
    with redirect_stdout(io.TextIOWrapper(io.BytesIO())):
        prompt.obey(line)
        prompt.glance()


def _greffe(path: Path, command: str) -> Callable[[], object]:
    return partial(_run, [GREFFE, "-f", str(path), "--lang", "en", *command.split()])


def _run(command: Sequence[str]) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def _times(runs: Sequence[Callable[[], object]], count: int) -> list[list[float]]:
    """The times of each, taken in turns."""
    times: list[list[float]] = [[] for _run in runs]
    for _turn in range(count):
        for run, taken in zip(runs, times, strict=True):
            start = perf_counter()
            run()
            taken.append(perf_counter() - start)
    return times


if __name__ == "__main__":
    typer.run(main)
