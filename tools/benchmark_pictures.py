"""Measure imports, and play in a campaign full of pictures: python tools/benchmark_pictures.py"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer
from benchmark_client import Screen, first_load, play
from benchmark_kit import GREFFE, Result, build, column, peak_megabytes, ratio, report
from benchmark_serve import ROLLS, Server, in_turns, served
from PIL import Image

from greffe import Campaign
from greffe.replays.importing.pictures import SIDE

SCENES, FRACTION = 50, 5
PHOTOGRAPH = (4000, 3000)
ALBUM_BYTES = 200_000_000
TURNS, QUICK_TURNS, IMPORT_TURNS = 41, 9, 3


def main(
    folder: Annotated[Path | None, typer.Option(help="Build here, or reuse what is here.")] = None,
    quick: Annotated[bool, typer.Option(help="Take few turns.")] = False,
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        campaigns = {game: one for game, (one,) in build(folder or Path(scratch), (1,)).items()}
        report(measure(campaigns, QUICK_TURNS if quick else TURNS))


def measure(campaigns: Mapping[str, Path], turns: int = TURNS) -> list[list[Result]]:
    """A column for each game, from its one-session campaign."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        scenarios = _scenarios(folder)
        return [
            column(game, chain(_importing(path, scenarios), _playing(game, path, folder, turns)))
            for game, path in campaigns.items()
        ]


def _scenarios(folder: Path) -> list[Path]:
    """A fraction of a scenario, then all of it. Each scene has a photograph of its own."""
    photograph, scenes = _grain((800, 600)).resize(PHOTOGRAPH), []
    for n in range(SCENES):
        photograph.paste(_grain((200, 200)))
        photograph.save(folder / f"{n}.jpg", quality=90)
        clues = "".join(f"- Clue {k} of scene {n}\n" for k in range(5))
        scenes.append(f"## Scene {n}\n![]({n}.jpg)\n\n> {'The fog rises. ' * 30}\n\n{clues}")
    paths = {count: folder / f"{count}.md" for count in (SCENES // FRACTION, SCENES)}
    for count, path in paths.items():
        path.write_text("\n".join(scenes[:count]), "utf-8")
    return list(paths.values())


def _grain(size: tuple[int, int]) -> Image.Image:
    return Image.frombytes("RGB", size, os.urandom(3 * size[0] * size[1]))


def _importing(campaign: Path, scenarios: list[Path]) -> Iterator[Result]:
    peaks: dict[Path, float] = {}

    def run(scenario: Path, _turn: int) -> float:
        copy, start = shutil.copy(campaign, scenario.with_suffix(".greffe")), perf_counter()
        peaks[scenario] = peak_megabytes([GREFFE, "-f", str(copy), "import", str(scenario)])
        return perf_counter() - start

    part, whole = in_turns([partial(run, scenario) for scenario in scenarios], IMPORT_TURNS)
    least, most = peaks.values()
    print(f"{campaign.stem}: the import: {min(whole):.1f} s, {most:.0f} MB", file=sys.stderr)
    name = f"Importing {SCENES} scenes and photographs ÷ {SCENES // FRACTION}"
    yield Result(f"{name}, in time", ratio(whole, part), FRACTION)
    yield Result(f"{name}, in peak memory", most / least, FRACTION)


def _playing(game: str, campaign: Path, folder: Path, turns: int) -> Iterator[Result]:
    paths = [Path(shutil.copy(campaign, folder / f"{name}.greffe")) for name in ("full", "bare")]
    _fill(*paths)
    name = f"with {ALBUM_BYTES // 10**6} MB of pictures ÷ without"
    with served(paths[0]) as full, served(paths[1]) as bare:
        sizes = [first_load(server.seat(0)[1]) for server in (full, bare)]
        loads = in_turns([partial(_load, full), partial(_load, bare)], turns)
        with closing(Screen(full.gm)) as one, closing(Screen(bare.gm)) as other:
            taps = in_turns(
                [partial(_tap, game, full, one), partial(_tap, game, bare, other)], turns
            )
        roll = ["roll", full.hero, *ROLLS[game].values()]
    rolls = in_turns([partial(_process, [GREFFE, "-f", str(path), *roll]) for path in paths], turns)
    yield Result(f"A roll as a process, {name}", ratio(*rolls), 1.2)
    yield Result(f"A roll through the server, {name}", ratio(*taps), 1.2)
    yield Result(f"A seat's first load, {name}, in time", ratio(*loads), 1.2)
    yield Result(f"A seat's first load, {name}, in bytes", sizes[0] / sizes[1], 1.2)


def _fill(full: Path, bare: Path) -> None:
    """Both get the same notes, of which one in five is public. Only the first gets the pictures."""
    grain, file, count = _grain((SIDE, SIDE)), full.with_suffix(".jpg"), 0
    wanted = full.stat().st_size + ALBUM_BYTES
    while full.stat().st_size < wanted:
        grain.paste(_grain((200, 200)))
        grain.save(file, quality=85)
        note = ["note", f"Picture {count}", *["--secret"] * bool(count % 5)]
        Campaign(full).record([*note, "--picture", str(file)])
        Campaign(bare).record(note)
        count += 1


def _load(server: Server, turn: int) -> float:
    start = perf_counter()
    first_load(server.seat(turn)[1])
    return perf_counter() - start


def _tap(game: str, server: Server, screen: Screen, turn: int) -> float:
    return play(*server.roll(game, turn), [screen])[1]


def _process(command: list[str], _turn: int) -> float:
    start = perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


if __name__ == "__main__":
    typer.run(main)
